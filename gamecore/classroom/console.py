"""The teacher's page: its tabs, and what is on all of them."""

from markupsafe import Markup

from gamecore.activities import STAY, Activity, Input
from gamecore.classroom.panel import CONFIRMED, AskFirst, Panel
from gamecore.classroom.panels.classes import Classes
from gamecore.classroom.panels.pupils import Pupils
from gamecore.classroom.panels.quiz import Quiz
from gamecore.classroom.panels.results import Results
from gamecore.classroom.panels.tables import Tables
from gamecore.classroom.panels.tallies import Tallies
from gamecore.classroom.panels.teaching import Teaching
from gamecore.classroom.panels.welcome import Welcome
from gamecore.classroom.room import Room
from gamecore.drawing import render

PANELS: dict[str, type[Panel]] = {
    "welcome": Welcome,
    "lesson": Teaching,
    "quiz": Quiz,
    "tables": Tables,
    "tallies": Tallies,
    "pupils": Pupils,
    "results": Results,
    "classes": Classes,
}


class Console(Activity):
    def __init__(self, room: Room) -> None:
        self.room = room
        self.reset()

    def reset(self) -> None:
        self.tab, self.class_id = "welcome", self.room.id
        self.asked: tuple[AskFirst, Input] | None = None
        self.panels = {name: kind(self.room) for name, kind in PANELS.items()}

    @property
    def panel(self) -> Panel:
        if self.class_id != self.room.id:
            self.reset()
        return self.panels[self.tab]

    inner = panel

    def act(self, given: Input) -> object:
        asked, self.asked = self.asked, None
        if asked and given.press == "sure yes":
            given = asked[1]._replace(fields={**asked[1].fields, CONFIRMED: "yes"})
        try:
            result = super().act(given)
        except AskFirst as question:
            self.asked, result = (question, given), None
            self.number += 1
        return result

    def timer(self) -> int | None:
        return None if self.asked else super().timer()

    def on_sure(self, answer: str, given: Input) -> None:
        """The teacher said no, and `act` has dropped the question."""

    def on_tab(self, name: str, given: Input) -> None:
        self.panel.private, self.tab = False, name

    def on_private(self, answer: str, given: Input) -> str:
        self.panel.private = answer == "yes"
        return STAY

    def on_paused(self, answer: str, given: Input) -> None:
        self.room.change(paused=answer == "yes")

    def on_noted(self, rest: str, given: Input) -> str:
        self.room.trouble = ""
        return STAY

    def draw(self) -> str:
        panel = self.panel
        body = render("classroom/asking", asked=self.asked[0]) if self.asked else panel.draw()
        return render("classroom/console", console=self, room=self.room, body=Markup(body))
