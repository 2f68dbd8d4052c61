"""Sets homework, shows its code and link, and takes the codes that pupils hand in."""

from collections.abc import Iterator, Sequence

from gameclass import Refusal
from gameclass.addresses import qr_code
from gameclass.homework import book, chat, site
from gameclass.marks import marking
from gameclass.panel import Panel, ask_first
from gameclass.panels.quiz_choices import usual_grade
from gamecore.activities import STAY, Input, quiz
from gamecore.activities.homework import codes
from gamecore.activities.subjects import kit_of, rule_titles, subject_of
from gamecore.probability import PROBABILITY, syllabus
from gamecore.text import _

CODE_LIMIT = 1000  # in one paste


class Homeworks(Panel):
    KEPT = "shown", "setting", "subject", "size", "picked"
    shown = 0  # a quiz, or else the latest
    setting = False  # the form is open
    subject, size = codes.SUBJECTS[0][0], 10
    picked: list[str] | None = None  # until the teacher changes the topics
    searched: tuple[str, list[chat.Sighting]] = "", []
    sent: Sequence[book.Outcome] = ()
    pastes = 0
    just_set = False  # so nobody has a code to hand in yet

    def groups(self) -> dict[str, list[str]]:
        """The subject's topics, under headings."""
        if self.subject == PROBABILITY.name:
            return {_("Toán {n}", n=grade): syllabus.select(grade) for grade in syllabus.GRADES}
        main = quiz.main_rules(self.subject)
        finer = [rule for rule in quiz.askable(self.subject) if rule not in main]
        return {_("Luật chính"): main, _("Luật ít gặp"): finer}

    @property
    def topics(self) -> set[str]:
        """At first a game's main rules, or the maths of the grade in the class's name."""
        if self.picked is not None:
            return set(self.picked)
        if self.subject == PROBABILITY.name:
            return set(syllabus.select(usual_grade(self.room)))
        return set(quiz.main_rules(self.subject))

    def on_new(self, answer: str, given: Input) -> None:
        self.setting = answer == "yes"

    def on_subject(self, name: str, given: Input) -> None:
        if name != self.subject:
            self.subject, self.picked = subject_of(name).name, None

    def on_size(self, size: str, given: Input) -> str:
        self.size = int(size)
        return STAY

    def on_add(self, rules: str, given: Input) -> str:
        self.picked = sorted(self.topics | set(rules.split()))
        return STAY

    def on_drop(self, rules: str, given: Input) -> str:
        self.picked = sorted(self.topics - set(rules.split()))
        return STAY

    def on_assign(self, rest: str, given: Input) -> None:
        if not self.topics:
            raise Refusal(_("Hãy chọn ít nhất một chủ đề."))
        self.shown = book.set_work(self.room, self.subject, self.topics, self.size)
        self.setting, self.sent, self.just_set = False, [], True

    def on_look(self, which: str, given: Input) -> None:
        self.shown, self.just_set = int(which), False

    def on_site(self, rest: str, given: Input) -> None:
        self.room.school.keep("site", site.address(given.fields.get("site", "")))

    def prepare(self, given: Input) -> Iterator[object]:
        text, found = given.fields.get("chat", ""), list[chat.Sighting]()
        if given.verb != "collect" or len(text) > chat.SIZE_LIMIT:
            return
        works = book.all_set(self.room)
        for each in chat.search(text, works):
            found += [each] if each else []
            if len(found) > CODE_LIMIT:
                break
            hand_in = each.hand_in if each else None
            work = works.get(hand_in.tag) if hand_in else None
            yield hand_in and work and book.marked(work.assignment, hand_in)
        self.searched = text, found

    def on_collect(self, rest: str, given: Input) -> None:
        if len(text := given.fields.get("chat", "")) > (most := chat.SIZE_LIMIT):
            raise Refusal(_("Đoạn này dài quá {n} ký tự. Hãy dán từng phần một.", n=most))
        if self.searched[0] != text:
            list(self.prepare(given))
        found, self.searched = self.searched[1], ("", [])
        if len(found) > CODE_LIMIT:
            raise Refusal(_("Đoạn này có hơn {n} mã. Hãy dán từng phần một.", n=CODE_LIMIT))
        if not found:
            raise Refusal(_("Không thấy mã nộp bài nào. Mã nộp bài bắt đầu bằng chữ F hoặc N."))
        with self.room.db:  # no line may say that a code is in before it is
            works = book.all_set(self.room)
            sent = [book.take(self.room, works, each) for each in found]
        self.sent, self.pastes, self.just_set = sent, self.pastes + 1, False

    def on_replace(self, index: str, given: Input) -> None:
        found = self.sent[int(index)].found
        assert found.hand_in
        question = _("Bài đang tính của số {n} sẽ bị thay bằng mã {code}.")
        ask_first(given, question.format(n=found.hand_in.number, code=found.text), _("Thay"))
        with self.room.db:
            now = book.take(self.room, book.all_set(self.room), found, replace=True)
        sent = list(self.sent)
        for at, other in enumerate(sent):
            if (other.work, other.pupil) == (now.work, now.pupil):
                kind = "repeat" if other.found.text == found.text else "second"
                sent[at] = now if at == int(index) else other._replace(kind=kind)
        self.sent = sent

    def draw(self) -> str:
        works = [each for each in book.all_set(self.room).values() if each.class_id == self.room.id]
        pupils = [each for each in self.room.people.pupils() if each.number is not None]
        titles = {name: kit_of(name).TITLE for name, _letter in codes.SUBJECTS}
        about = {"works": works, "pupils": pupils, "titles": titles, "topics": rule_titles()}
        if self.setting or not works:
            return self.render("homework-form", codes=codes, **about)
        work = next((each for each in works if each.quiz == self.shown), works[-1])
        code, address = codes.grouped(work.assignment.code), self.room.school.setting("site")
        link = address and site.link(address, code)
        return self.render(
            "homework",
            work=work,
            marks=marking(self.room, self.room.work.quiz(work.quiz)),
            code=code,
            address=address,
            link=link,
            qr=link and qr_code(link),
            **about,
        )
