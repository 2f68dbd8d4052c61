"""The teacher's page: its tabs, and what is on all of them."""

from markupsafe import Markup

from gamecore.activities import STAY, Activity, Input
from gamecore.classroom import undo
from gamecore.classroom.joining import Joining
from gamecore.classroom.panel import CONFIRMED, AskFirst, Panel
from gamecore.classroom.panels.backups import Backups
from gamecore.classroom.panels.classes import Classes
from gamecore.classroom.panels.homework import Homeworks
from gamecore.classroom.panels.pupils import Pupils
from gamecore.classroom.panels.questions import OwnQuestions
from gamecore.classroom.panels.quiz import Quiz
from gamecore.classroom.panels.results import Results
from gamecore.classroom.panels.tables import Tables
from gamecore.classroom.panels.tallies import Tallies
from gamecore.classroom.panels.teaching import Teaching
from gamecore.classroom.panels.welcome import Welcome
from gamecore.classroom.room import Room
from gamecore.classroom.takeovers import Takeovers
from gamecore.drawing import render

PANELS: dict[str, type[Panel]] = {
    "welcome": Welcome,
    "lesson": Teaching,
    "quiz": Quiz,
    "questions": OwnQuestions,
    "tables": Tables,
    "tallies": Tallies,
    "homework": Homeworks,
    "pupils": Pupils,
    "results": Results,
    "classes": Classes,
    "backups": Backups,
}


class Console(Activity):
    def __init__(self, room: Room) -> None:
        self.room = room
        self.reset()

    def reset(self) -> None:
        room = self.room
        self.tab = "backups" if room.rescue else "classes" if room.undecided else "welcome"
        self.made_for = room.loads, room.period.id
        self.deed: undo.Deed | None = None  # what this page has just done, and offers to take back
        self.asked: tuple[AskFirst, Input] | None = None
        self.panels = {name: kind(self.room) for name, kind in PANELS.items()}

    @property
    def panel(self) -> Panel:
        if self.made_for != (self.room.loads, self.room.period.id):
            self.reset()
        return self.panels[self.tab]

    inner = panel

    def act(self, given: Input) -> object:
        room, panel = self.room, self.panel
        asked, self.asked = self.asked, None
        if asked and given.press == "sure yes":
            given = asked[1]._replace(fields={**asked[1].fields, CONFIRMED: "yes"})
        panel.leads_to, panel.deed = "", None
        try:
            result = super().act(given)
        except AskFirst as question:
            self.asked, self.number = (question, given), self.number + 1
            return None
        if self.panel is panel and panel.deed:
            self.deed = panel.deed
        if panel.leads_to:
            self.on_tab(panel.leads_to, given)
        if self.tab not in ("classes", "backups"):
            room.undecided = False
        return result

    def timer(self) -> int | None:
        return None if self.asked else super().timer()

    def on_sure(self, answer: str, given: Input) -> None:
        """The teacher said no, and `act` has dropped the question."""

    def on_tab(self, name: str, given: Input) -> None:
        self.panel.private, self.tab, self.deed = False, name, None

    on_go = on_tab  # from a button within a tab

    def on_undo(self, deed: str, given: Input) -> None:
        undo.undo(self.room, int(deed))
        self.deed = None

    def on_private(self, answer: str, given: Input) -> str:
        self.panel.private, self.deed = answer == "yes", None
        return STAY

    def on_paused(self, answer: str, given: Input) -> None:
        self.room.change(paused=answer == "yes")

    def on_noted(self, rest: str, given: Input) -> str:
        self.room.trouble = ""
        return STAY

    def draw(self) -> str:
        panel = self.panel
        body = render("classroom/asking", asked=self.asked[0]) if self.asked else panel.draw()
        waiting = len(Joining(self.room).waiting()) + len(Takeovers(self.room).units())
        context = {"console": self, "room": self.room, "waiting": waiting}
        return render("classroom/console", body=Markup(body), **context)
