"""The class list, and what a teacher can do about one pupil."""

from collections.abc import Callable

from gamecore.activities import STAY, Input
from gamecore.classroom import roster
from gamecore.classroom.panel import Panel
from gamecore.classroom.people import Refusal, tidy
from gamecore.drawing import render
from gamecore.text import _


class Pupils(Panel):
    preview: roster.Roster | None = None
    editing: int | None = None

    def _read(self, read: Callable[[], roster.Roster]) -> None:
        try:
            self.preview = read()
        except roster.BadRoster as error:
            self.preview = None
            raise Refusal(str(error)) from None

    def on_open(self, rest: str, given: Input) -> str:
        size, content = given.upload()
        if size > roster.SIZE_LIMIT:
            raise Refusal(_("Tệp lớn hơn 5 MB. Hãy chép riêng danh sách lớp sang một tệp mới."))
        self._read(lambda: roster.read_file(content))
        return STAY

    def on_paste(self, rest: str, given: Input) -> None:
        self._read(lambda: roster.read_text(given.fields.get("list", "")))

    def on_list(self, answer: str, given: Input) -> None:
        if self.preview and answer == "use":
            self.room.people.use_list(self.preview.pupils)
            self.room.refresh()
        self.preview = None

    def on_edit(self, unit: str, given: Input) -> None:
        self.editing = int(unit) or None

    def on_add(self, rest: str, given: Input) -> None:
        self.room.people.add(tidy(given.fields.get("new", "")))
        self.room.refresh()

    def on_pupil(self, what: str, given: Input) -> None:
        people, unit = self.room.people, self.editing or 0
        if what == "rename":
            people.rename(unit, given.fields.get("rename", ""))
        elif what in ("absent", "present"):
            people.set_absent(unit, what == "absent")
        else:
            (people.remove if what == "remove" else people.release)(unit)
        self.editing = None
        self.room.refresh()

    def draw(self) -> str:
        people = self.room.people
        teams = people.teams()
        return render(
            "classroom/panels/pupils",
            panel=self,
            room=self.room,
            pupils=people.pupils(),
            teams=teams,
            team_of={member.id: team.name for team in teams for member in people.members(team.id)},
            joined={unit.id for unit in people.joined()},
            limit=roster.SIZE_LIMIT,
        )
