"""The teacher's own questions: writing or pasting them, and looking after their sets."""

from gameclass import Refusal
from gameclass.panel import Panel, ask_first
from gameclass.panels.keys import correct_key
from gameclass.questions import reading
from gameclass.questions.model import LETTERS, OwnQuestion, Reading, in_lines, key_among
from gameclass.store.bank import Bank
from gamecore.activities import STAY, Input
from gamecore.drawing import render
from gamecore.text import _, one_line

TITLE_LIMIT = 60
BLANK = OwnQuestion("", (), "")


class OwnQuestions(Panel):
    view = "sets"  # or "set", "form", "paste" or "preview"
    title = said = problem = pasted = ""
    reading = Reading([], [])
    draft, number = BLANK, 0  # the form's question, and the row that it replaces
    mending: int | None = None  # the place of the previewed question that is in the form

    def reset(self) -> None:
        self.bank = Bank(self.room.db)
        self.mended: dict[str, OwnQuestion] = {}  # by what was pasted, to outlast another preview

    def act(self, given: Input) -> object:
        self.said = self.problem = ""
        self.pasted = given.fields.get("pasted", self.pasted)
        self.title = one_line(given.fields.get("title", self.title))[:TITLE_LIMIT]
        try:
            return super().act(given)
        except Refusal as error:  # said beside the form, which keeps what was typed
            self.problem = str(error)
            return STAY

    def on_sets(self, rest: str, given: Input) -> None:
        self.view, self.title = "sets", ""

    def on_open(self, title: str, given: Input) -> None:
        self.view, self.title = "set", title or self.title

    def on_paste(self, rest: str, given: Input) -> None:
        self.view = "paste"

    def _named(self) -> str:
        """The set's title. One that was left blank gets the first free number."""
        taken = self.bank.sets()
        names = (_("Bộ câu hỏi {n}", n=n) for n in range(1, len(taken) + 2))
        return self.title or next(name for name in names if name not in taken)

    def on_preview(self, rest: str, given: Input) -> None:
        self.reading = reading.read(self.pasted)
        for index, each in enumerate(found := self.reading.found):
            if mended := self.mended.get(each.source):
                found[index] = each._replace(question=mended, problem="")
        self.view, self.title, self.mending = "preview", self._named(), None

    def on_mend(self, index: str, given: Input) -> None:
        self.mending = int(index) if index else None
        self.draft = BLANK if self.mending is None else self.reading.found[self.mending].question

    def on_keep(self, rest: str, given: Input) -> None:
        good = [each.question for each in self.reading.found if not each.problem]
        if left := len(self.reading.found) - len(good):
            ask_first(given, _("Còn {n} câu chưa sửa sẽ không được lưu.", n=left), _("Vẫn lưu"))
        new = self.bank.add(self.title, good)
        self.said = _("Đã lưu {n} câu.", n=new)
        if new < len(good):
            self.said += " " + _("{n} câu đã có sẵn trong bộ.", n=len(good) - new)
        self.view, self.pasted = "set", self.pasted if left else ""

    def on_write(self, number: str, given: Input) -> None:
        self.view, self.number = "form", int(number or 0)
        self.draft = self.bank.get(self.number).question if self.number else BLANK

    def on_save(self, rest: str, given: Input) -> None:
        task, key, explain = (given.fields.get(name, "") for name in ("task", "key", "explain"))
        options = [one_line(given.fields.get(letter, "")) for letter in LETTERS]
        while options and not options[-1]:
            options.pop()
        key = one_line(key)
        key = key.upper() if key.upper() in list(LETTERS) else key_among(key, options)
        self.draft = draft = OwnQuestion(in_lines(task), tuple(options), key, one_line(explain))
        if problem := draft.problem():
            raise Refusal(problem)
        if self.view == "preview" and self.mending is not None:
            found = self.reading.found[self.mending]._replace(question=draft, problem="")
            self.reading.found[self.mending], self.mended[found.source] = found, draft
            later = (n for n, each in enumerate(self.reading.found) if each.problem)
            self.on_mend(str(next(later, "")), given)
            return
        was = self.bank.get(self.number).question if self.number else BLANK
        if was[:2] == draft[:2] and was.key != draft.key:  # the same question, with another key
            correct_key(self, self.number, draft.key, draft)
        elif self.number:
            self.bank.replace(self.number, draft)
            self.said = _("Đã lưu. Các bài đã giao giữ nguyên câu cũ và điểm.")
        else:
            self.title = self._named()
            self.bank.add(self.title, [draft])
        self.view = "set"

    def on_remove(self, number: str, given: Input) -> None:
        whole = [kept.id for kept in self.bank.sets().get(self.title, ())]
        self.bank.remove(whole if number == "all" else [int(number)])
        self.said = _("Đã xóa. Muốn lấy lại, hãy bấm Khôi phục ở cuối trang.")

    def on_restore(self, removal: str, given: Input) -> None:
        if int(removal) not in self.bank.removals():
            raise Refusal(_("Câu này đã được khôi phục rồi."))
        self.bank.restore(int(removal))

    def draw(self) -> str:
        sets = self.bank.sets()
        view = "sets" if self.view == "set" and self.title not in sets else self.view
        return render(
            f"gameclass/questions/{view}",
            panel=self,
            sets=sets,
            removals=self.bank.removals(),
            letters=LETTERS,
            longest=TITLE_LIMIT,
        )
