"""The class that is open: what it is doing, and whose screens need sending again."""

import json
import sqlite3
import time
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from datetime import date
from functools import cache, lru_cache, partial
from typing import Any, NamedTuple

from markupsafe import Markup

from gameclass import backups
from gameclass.course import Course
from gameclass.people import Unit
from gameclass.store.people import People
from gameclass.store.school import School
from gameclass.store.work import Work
from gamecore.activities import Input, Screen
from gamecore.activities.subjects import TABLELESS
from gamecore.drawing import render
from gamecore.games import GAMES
from gamecore.text import _, language

NUMBERS = 10**9  # a stage's screen numbers stay below this
OF_A_CLASS = "name", "tallies", "epoch"


def plain(html: str, number: int = 0) -> Screen:
    return Screen(number, html, (), None, "", None, None)


@lru_cache(maxsize=4096)
def _drawn(template: str, spoken: str, **facts: object) -> Markup:
    return render(template, **facts)


def snippet(template: str) -> Callable[..., Markup]:
    """For the buttons and cells of which a class has thousands, but few different ones."""
    return partial(_drawn, template, language())


class Period(NamedTuple):
    id: int
    number: int  # 1 for the class's first
    day: str  # as 2026-01-31

    @property
    def date(self) -> str:
        return f"{self.day[8:]}/{self.day[5:7]}"

    @property
    def age(self) -> int:
        """In days. It is negative if the laptop's date has gone back."""
        return (date.today() - date.fromisoformat(self.day)).days

    @property
    def title(self) -> str:
        return _("Tiết {n} ({date})", n=self.number, date=self.date)


class Rescue(NamedTuple):
    """Why the room is only a copy in memory, to export from."""

    cause: str
    fault: str  # the disk is "full", or the file is "short", "missing" or "damaged"
    choices: list[backups.Backup]  # the fullest first, and that is the copy


class Stage(ABC):
    """Something that the whole class does: a lesson, a quiz, or games at tables.

    It is built anew from `setting` and the database after a restart or a failed write, and must
    then give the same screens with the same numbers, so that a press sent twice counts once.
    """

    def __init__(self, room: "Room", setting: Mapping[str, Any]) -> None:
        self.room, self.work, self.setting = room, room.work, setting

    @property
    def tab(self) -> str:
        """The teacher's tab that runs it."""
        return "tables" if "round" in self.setting else str(self.setting.get("kind", "lesson"))

    @abstractmethod
    def screen(self, unit: Unit) -> Screen: ...

    def press(self, unit: Unit, given: Input) -> None:  # noqa: B027
        """Runs in a transaction, which is committed before the pupil is answered."""

    def beat(self, ms: int) -> None:  # noqa: B027
        """Called ten times a second, in a transaction, unless the class is paused."""


class Room:
    def __init__(
        self, db: sqlite3.Connection, course: Course, stages: Mapping[str, type[Stage]]
    ) -> None:
        self.course, self.stages = course, stages
        self.online: Counter[int] = Counter()  # open sockets, by unit
        self.stale: set[int | None] = set()  # units to be sent their screens; None is everyone
        self.news = False  # for the teacher
        self.trouble = ""
        self.folder = backups.folder_of(db)  # of its file, even if this is a copy in memory
        self.addresses: Callable[[], list[str]] = list
        self.chosen_address = ""
        self.rescue: Rescue | None = None
        self.upload = bytearray()  # a backup that the teacher has chosen
        self.loads = 0  # counts the databases that it has had
        self.use(db)

    def use(self, db: sqlite3.Connection) -> None:
        """Take up a database where it left off."""
        self.db, self.school, self.loads = db, School(db), self.loads + 1
        # The clock has no say in this, as it may be wrong. Only the teacher begins a period.
        classes = [row["class"] for row in self.school.classes()]
        last = int(self.school.setting("class") or 0)
        self.undecided = bool(classes)  # until the teacher picks a class, or goes on with this one
        with db:
            self.school.note_editions(self.course.editions)
            self.open(last if last in classes else max(classes, default=None))

    def open(self, class_id: int | None = None) -> None:
        """Go on with a class in its latest period, or start a new class."""
        name = _("Lớp ngày {date}", date=time.strftime("%d/%m/%Y %H:%M"))
        self.school.keep("class", class_id or self.school.add_class(name))
        self.reload()

    def periods(self) -> list[Period]:
        """This class's, in order. The last is `self.period`."""
        return [Period(*row) for row in self.school.periods(self.id)]

    def new_period(self) -> None:
        """The same list and teams, with nobody joined and nobody absent."""
        self.school.add_period(self.id, self.period.number + 1)
        notebook = self.setting.get("notebook")
        self.reload()
        self.begin("lesson", notebook=notebook)

    def reload(self) -> None:
        """Forget all that is not in the database."""
        self.id = int(self.school.setting("class"))
        (row,) = (each for each in self.school.classes() if each["class"] == self.id)
        self.period = Period(row["id"], row["number"], row["day"])
        self.people = People(self.db, self.id)
        self.work = Work(self.people)
        self.listed, self.tallies = str(row["list"]), str(row["tallies"])
        self.name, self.code, self.epoch = str(row["name"]), str(row["code"]), int(row["epoch"])
        self.locked, self.paused = bool(row["locked"]), bool(row["paused"])
        self.setting: dict[str, Any] = json.loads(row["stage"])
        if self.setting.get("game") not in (None, *GAMES, *TABLELESS):
            self.setting = {}  # what was played is kept, for when the game is installed again
        self.stage = self.stages[self.setting.get("kind", "lesson")](self, self.setting)
        self.again = cache(lambda quiz: self.stages["quiz"](self, {"quiz": quiz, "again": True}))
        self.refresh()

    def stage_of(self, unit: Unit) -> tuple[Stage, int]:
        """With what sets its screens' numbers apart. A quiz that is taken again comes first."""
        return (self.again(unit.again), -unit.again - 1) if unit.again else (self.stage, self.epoch)

    def change(self, **columns: object) -> None:
        """Set this class's `name` or `tallies`, or this period's `day`, `locked` or `paused`."""
        for column, value in columns.items():
            where = ("classes", self.id) if column in OF_A_CLASS else ("periods", self.period.id)
            self.school.update(*where, **{column: value})
            setattr(self, column, value)
        self.refresh()

    def begin(self, kind: str, **setting: object) -> None:
        """Put another stage on every screen. Presses meant for the old one are dropped."""
        stage = json.dumps({"kind": kind, **setting})
        self.school.update("periods", self.period.id, stage=stage, paused=False)
        self.change(epoch=self.epoch + 1)
        self.reload()

    def refresh(self, units: Iterable[int | None] = (None,)) -> None:
        self.stale.update(units)
        self.news = True

    @property
    def address(self) -> str:
        """The pupils' way in, without the code. Asked afresh, as the Wi-Fi may come up late."""
        found = self.addresses()
        return self.chosen_address if self.chosen_address in found else next(iter(found), "")

    @property
    def way_in(self) -> str:
        return f"http://{self.address}/?c={self.code}"
