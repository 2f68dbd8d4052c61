"""Past classes: going back to one, and deleting one."""

from gamecore.activities import Input
from gamecore.classroom.panel import Panel
from gamecore.classroom.people import tidy
from gamecore.drawing import render


class Classes(Panel):
    doomed: int | None = None

    def on_name(self, rest: str, given: Input) -> None:
        self.room.change(name=tidy(given.fields.get("name", "")))

    def on_class(self, which: str, given: Input) -> None:
        self.room.open(int(which) or None)

    def on_doom(self, which: str, given: Input) -> None:
        self.doomed = int(which) or None

    def on_delete(self, which: str, given: Input) -> None:
        if int(which) == self.room.id:
            self.room.open()
        self.db.execute("DELETE FROM classes WHERE id = ?", [int(which)])

    def draw(self) -> str:
        query = """SELECT id, name, (SELECT count(*) FROM units
            WHERE class = classes.id AND active AND NOT team) AS pupils
            FROM classes ORDER BY id DESC"""
        classes = self.db.execute(query).fetchall()
        return render("classroom/panels/classes", panel=self, room=self.room, classes=classes)
