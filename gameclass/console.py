"""The teacher's page: the period's track, its next action, and the open tab."""

import json
import sqlite3
from contextlib import suppress

from markupsafe import Markup

from gameclass.joining import Joining
from gameclass.next_action import WRAP_UP, next_action, reached
from gameclass.panel import CONFIRMED, AskFirst, Panel
from gameclass.panels.backups import Backups
from gameclass.panels.classes import Classes
from gameclass.panels.free_board import FreeBoard
from gameclass.panels.homework import Homeworks
from gameclass.panels.pupils import Pupils
from gameclass.panels.questions import OwnQuestions
from gameclass.panels.quiz import Quiz
from gameclass.panels.results import Results
from gameclass.panels.tables import Tables
from gameclass.panels.tallies import Tallies, has_draws
from gameclass.panels.teaching import Teaching
from gameclass.panels.welcome import Welcome
from gameclass.room import Room
from gameclass.store.deeds import Deed
from gamecore.activities import STAY, Activity, Input, Mode, Screen
from gamecore.drawing import render
from gamecore.drawing.faces import face

PANELS: dict[str, type[Panel]] = {
    "welcome": Welcome,
    "lesson": Teaching,
    "quiz": Quiz,
    "questions": OwnQuestions,
    "tables": Tables,
    "board": FreeBoard,
    "tallies": Tallies,
    "homework": Homeworks,
    "pupils": Pupils,
    "results": Results,
    "classes": Classes,
    "backups": Backups,
}
PARTS = ("welcome",), ("lesson", "quiz", "tables", "board", "tallies"), WRAP_UP  # of a period
MAIN = ' gc-main"'  # ends a main button's classes; in a teacher's own text the quote is escaped


class Console(Activity):
    ANYTIME = "close", "private", "paused", "tab"  # whatever a live table has done meanwhile

    def __init__(self, room: Room, page: str = "") -> None:
        """A `page` that was open before a restart goes on, and its waiting presses still count."""
        self.room, self.bookmark = room, f"page {page}"
        self.reset()
        period, *place = json.loads(room.school.setting(self.bookmark) or "[0]")
        if period == room.period.id and not (room.period.age or room.rescue):
            self.tab, self.number, on_show = place
            self.panel.go_to(on_show)

    def keep_place(self) -> None:
        """Outside the press's transaction, since tabs must still turn when the disk is full."""
        place = self.panel.place()
        with suppress(sqlite3.OperationalError), self.room.db:
            kept = [self.room.period.id, self.tab, self.number, place]
            self.room.school.keep(self.bookmark, json.dumps(kept))

    def reset(self) -> None:
        room = self.room
        self.tab = "backups" if room.rescue else "classes" if room.undecided else "welcome"
        self.made_for = room.loads, room.period.id
        self.seen: list[str] = []  # the period's tabs that this page has shown, the latest last
        self.deed: Deed | None = None  # what this page has just done, and offers to take back
        self.asked: tuple[AskFirst, Input] | None = None
        self.private = False  # it takes a press of its own, and lapses on leaving the tab
        self.panels = {name: kind(self) for name, kind in PANELS.items()}

    @property
    def panel(self) -> Panel:
        if self.made_for != (self.room.loads, self.room.period.id):
            self.reset()
        return self.panels[self.tab]

    inner = panel

    def act(self, given: Input) -> object:
        asked, self.asked, epoch = self.asked, None, self.room.epoch
        if asked and given.press == "sure yes":
            given = asked[1]._replace(fields={**asked[1].fields, CONFIRMED: "yes"})
        try:
            result = super().act(given)
        except AskFirst as question:
            self.asked, self.number = (question, given), self.number + 1
            return None
        if self.room.epoch != epoch:
            self.deed = None
        self.room.undecided &= self.tab in ("classes", "backups")
        return result

    def timer(self) -> int | None:
        return None if self.asked else super().timer()

    def redraw(self) -> Screen:
        panel = self.panel  # a live table's cards fly only on a new screen
        if isinstance(panel, Tables) and (flights := panel.showing.moved()) is not None:
            self.number, self._ticks, self.flights = self.number + 1, self._ticks + 1, flights
        return super().redraw()

    def on_sure(self, answer: str, given: Input) -> None:
        """The teacher said no, and `act` has dropped the question."""

    def on_tab(self, name: str, given: Input) -> None:
        self.on_private("no", given)
        self.tab = name

    def on_go(self, where: str, given: Input) -> None:
        """Turn to a tab, and make there the press that may follow its name."""
        name, _space, press = where.partition(" ")
        if name != self.tab or not press:
            self.on_tab(name, given)
        if press:
            Mode.act(self, given._replace(press=press))

    def on_undo(self, deed: str, given: Input) -> None:
        if not deed:  # a free board's own
            self.panel.act(given)
            return
        self.room.people.undo(int(deed))
        self.room.reload()
        self.deed = None

    def on_private(self, answer: str, given: Input) -> str:
        self.panel.hide()
        self.private, self.deed = answer == "yes", None
        return STAY

    def on_paused(self, answer: str, given: Input) -> None:
        self.room.change(paused=answer == "yes")

    def on_noted(self, rest: str, given: Input) -> str:
        self.room.trouble = ""
        return STAY

    def draw(self) -> str:
        room, panel, tab = self.room, self.panel, self.tab
        if any(tab in part for part in PARTS):
            self.seen = [*(each for each in self.seen if each != tab), tab]
        body = render("gameclass/asking", asked=self.asked[0]) if self.asked else panel.draw()
        waiting = len(Joining(room).waiting())
        # A question to the teacher is the next action, and what is projected needs the room.
        quiet = self.asked or room.rescue or panel.projects
        hidden = "" if tab == "tallies" or has_draws(room) else "tallies"
        return render(
            "gameclass/console",
            console=self,
            room=room,
            body=Markup(body),
            parts=[[name for name in part if name != hidden] for part in PARTS],
            reached=reached(room, self.seen),
            action=None if quiet else next_action(panel, waiting, has_main=MAIN in body),
            badge=waiting + len(room.people.doubts()),
            face=face,
        )
