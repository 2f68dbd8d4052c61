"""The class list, and what a teacher can do about some pupils."""

import re

from gameclass import Refusal, roster
from gameclass.joining import Joining
from gameclass.panel import ask_first
from gameclass.panels.corrections import Corrections, named
from gameclass.people import Unit, alike, bare, doubles, match, spelling, tidy
from gameclass.roster.draft import Draft
from gameclass.roster.files import file_sheets, text_sheets
from gameclass.roster.model import Sheets
from gamecore.activities import STAY, Input
from gamecore.text import _, listing


class Pupils(Corrections):
    preview: Draft | None = None
    picking = False  # whether the preview shows the file's columns, which may hold private things
    ticked: frozenset[int] = frozenset()
    added = 0

    def hide(self) -> None:
        super().hide()
        self.ticked = frozenset()

    @property
    def is_unnamed(self) -> bool:
        """Whether the class is still called after the moment when it was opened."""
        return bool(re.search(r"\d\d/\d\d/\d{4} \d\d:\d\d$", self.room.name))

    def _read(self, sheets: Sheets) -> None:
        self.preview = Draft(sheets)
        self.picking = not self.preview.pupils

    def on_open(self, rest: str, given: Input) -> str:
        size, content = given.upload()
        if size > roster.SIZE_LIMIT:
            raise Refusal(_("Tệp lớn hơn 5 MB. Hãy chép riêng danh sách lớp sang một tệp mới."))
        self._read(file_sheets(content))
        return STAY

    def on_paste(self, rest: str, given: Input) -> None:
        self._read(text_sheets(given.fields.get("list", "")))

    def on_read(self, how: str, given: Input) -> str:
        """The teacher corrects how the list in the preview is read."""
        assert self.preview
        what, _space, which = how.partition(" ")
        if what == "sheet":
            self.preview.open([*self.preview.sheets][int(which)])
        elif what == "columns":
            self.preview.pick({c: given.fields.get(f"column{c}", "") for c in self.preview.columns})
        elif what in ("keep", "skip"):
            self.preview.keep(int(which), what == "keep")
        self.picking |= what == "again" or not self.preview.pupils
        return STAY

    def on_list(self, answer: str, given: Input) -> None:
        room, listed = self.room, self.preview.pupils if self.preview else []
        name = given.fields.get("class", "").strip()
        if listed and answer == "new":
            room.open()
            room.change(name=tidy(name or room.name))
            room.people.use_list(listed)
            self.console.on_tab("welcome", given)
        elif listed and answer == "use":
            if room.people.is_other_class(listed):
                question = _(
                    "Danh sách này có vẻ của lớp khác. Dùng cho {name} thì {n} em của lớp sẽ bị "
                    "xóa khỏi danh sách hoặc mất số thứ tự.",
                    name=room.name,
                    n=self.changes()["left"],
                )
                ask_first(given, question, _("Vẫn dùng cho lớp này"))
            elif name and self.is_unnamed:
                room.change(name=tidy(name))
            with self.undoable(_("Đã nhập danh sách {n} học sinh.", n=len(listed))):
                room.people.use_list(listed)
        self.preview = None

    def changes(self) -> dict[str, int]:
        """What the list in the preview would do to this class."""
        people, listed = self.room.people, self.preview.pupils if self.preview else []
        same = len(match(listed, people.pupils()))
        return {"same": same, "new": len(listed) - same, "left": len(people.pupils()) - same}

    def on_add(self, rest: str, given: Input) -> None:
        """One who was removed, or who typed her own name, is not added twice."""
        people, name = self.room.people, tidy(given.fields.get("new", ""))
        typed = [pupil for pupil in people.pupils() if pupil.number is None]
        pupil = next(iter(alike(typed + people.removed(), name)), None)
        if not pupil and (same := alike(people.pupils(), name)):
            question = _("Lớp đã có {who}. Thêm một em nữa trùng tên?", who=same[0].label)
            ask_first(given, question, _("Vẫn thêm"))
        pupil = pupil or people.add(name, active=False)
        if pupil.number is None or people.shares_number(pupil):
            people.give_number(pupil.id)
        number = people.known[pupil.id].number
        with self.undoable(_("Đã thêm {name}, số {n}.", name=pupil.name, n=number)):
            people.set_active(pupil.id, True)
        self.added += 1

    def on_back(self, unit: str, given: Input) -> None:
        self.room.people.set_active(int(unit), True)
        self.room.refresh()

    def on_door(self, verdict: str, given: Input) -> None:
        """It names the devices, so that one that came after this screen was drawn still waits."""
        (answer, *keys), joining = verdict.split(), Joining(self.room)
        devices = [device for device in joining.waiting() if str(device.id) in keys]
        if answer == "yes" and devices:
            names = (each.wants.label if each.wants else each.typed for each in devices)
            with self.undoable(_("Đã cho {who} vào lớp.", who=listing(names))):
                for device in devices:
                    joining.let_in(device, by_teacher=True)
        for device in devices if answer == "no" else ():
            joining.turn_back(device)
        self.room.refresh()

    # Those who are ticked

    def on_edit(self, unit: str, given: Input) -> str:
        if unit == "typed":
            self.ticked = frozenset(p.id for p in self.room.people.pupils() if p.number is None)
        else:
            self.ticked = self.ticked ^ {int(unit)} if int(unit) else frozenset()
        return STAY

    def chosen(self) -> list[Unit]:
        people = self.room.people
        return [unit for unit in people.teams() + people.pupils() if unit.id in self.ticked]

    def on_pupil(self, what: str, given: Input) -> None:
        people, units = self.room.people, self.chosen()
        if what == "rename" and units:
            with self.undoable(_("Đã đổi tên {who}.", who=named(units))):
                people.rename(units[0].id, given.fields.get("rename", ""))
        elif what == "remove":
            with self.undoable(_("Đã xóa {who} khỏi lớp.", who=named(units))):
                for unit in units:
                    people.set_active(unit.id, False)
        elif what == "release":
            for unit in units:
                people.release(unit.id)
        else:
            for unit in units:
                self._mark(unit, what == "absent", people.period)
        self.ticked = frozenset()
        self.room.refresh()

    def _mark(self, pupil: Unit, absent: bool, period: int) -> None:
        people, work = self.room.people, self.room.work
        home = {("quiz", quiz.id) for quiz in work.quizzes() if quiz.kind == "home"}
        hers = (p for p in work.pieces(period=period) if people.real(p.unit or 0) == pupil.id)
        if absent and any(p.kind != "round" and (p.kind, p.about) not in home for p in hers):
            raise Refusal(_("{who} có bài làm trong tiết đó, nên không vắng.", who=pupil.label))
        people.set_absent(pupil.id, absent, period)

    def on_away(self, which: str, given: Input) -> None:
        answer, period = which.split()
        for pupil in self.chosen():
            self._mark(pupil, answer == "yes", int(period))
        self.room.refresh()

    def on_team(self, team: str, given: Input) -> None:
        with self.undoable(_("Đã chuyển nhóm cho {who}.", who=named(self.chosen()))):
            for pupil in self.chosen():
                self.room.people.move(pupil.id, int(team))
        self.ticked = frozenset()

    def on_merge(self, keys: str, given: Input) -> None:
        people = self.room.people
        pair = [pupil for pupil in people.pupils() if str(pupil.id) in keys.split()]
        if len(pair) == 2:
            # The name from the list is kept, or else the one with accents.
            pair.sort(key=lambda each: (not each.number, spelling(each.name) == bare(each.name)))
            kept, gone = pair
            what = _("Đã gộp {gone} vào {kept}.", gone=gone.label, kept=kept.label)
            with self.undoable(what, marks=True):
                people.merge(kept, gone)
        self.ticked = frozenset()

    def draw(self) -> str:
        if self.whose or self.moving:
            return super().draw()
        pupils = self.room.people.pupils()
        return self.render(
            "list-preview" if self.preview else "pupils",
            pupils=pupils,
            doubles=doubles(pupils),
            joining=Joining(self.room),
            limit=roster.SIZE_LIMIT,
        )
