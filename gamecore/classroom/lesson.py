"""The class takes a lesson: each unit has its own copy of every step."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from markupsafe import Markup

from gamecore.activities import Activity, Input, Screen
from gamecore.activities.step import STATUSES, Step
from gamecore.classroom import responses, trail
from gamecore.classroom.course import Lesson, Page
from gamecore.classroom.people import OURS, Unit
from gamecore.classroom.room import Room, Stage, plain
from gamecore.drawing import render
from gamecore.text import language

PER_PAGE = 10**6  # screen numbers
END = ".end"  # the finishing screen; no page's id starts with a dot
INPUT_LIMIT = 5000  # then the board starts again, as each restart has to replay them
STUCK_SLIPS, STUCK_SECONDS = 2, 180


class StepMark(NamedTuple):
    status: str = ""
    slips: int = 0
    star: bool = False


class Working(NamedTuple):
    page: Page
    board: Activity
    stored: list[Any]  # its presses, as a trail
    presses: int


def replay(activity: Activity, inputs: Sequence[Sequence[Any]]) -> Activity:
    """A fresh copy, brought to where these presses led."""
    board = activity.fresh()
    for press, ms, fields in inputs:
        board.press(Input(press, board.number, ms, fields))
    board.flights = ()
    return board


@lru_cache(maxsize=2048)
def _step_button(language: str, **facts: object) -> Markup:
    return render("classroom/step-button", **facts)


def show_page(
    lesson: Lesson,
    index: int,
    board: Activity | None,
    marks: Sequence[str],
    free: bool,
    stars: Sequence[str] = (),
    pupil: bool = False,
) -> Screen:
    """A `pupil` also has the finishing screen, whose index is one past the last page's."""
    screen, button = board.screen if board else plain(""), partial(_step_button, language())
    pages = lesson.pages
    stops = {
        n: button(
            id=page.id,
            title=page.title,
            n=n + 1,
            status=mark,
            current=n == index,
            free=free,
            star=page.id in stars,
        )
        for n, (page, mark) in enumerate(zip(pages, marks, strict=True))
        if free or n == index
    }
    page = pages[index] if index < len(pages) else None
    order = [each.id for each in pages]
    if pupil and lesson.main:  # it also follows the later part
        order.insert(lesson.main, END)
        order += [END] if lesson.main < len(pages) else []
    at = order.index(page.id if page else END)
    # Nobody records that a page without a board was read, so it is never left to do.
    left = [n for n in range(lesson.main) if pages[n].activity and marks[n] != "done"]
    html = render(
        "classroom/page",
        lesson=lesson,
        page=page,
        index=index,
        marks=marks,
        free=free,
        pupil=pupil,
        back=order[at - 1] if at else None,
        onward=order[at + 1] if at + 1 < len(order) else None,
        left=[] if page else [stops[n] for n in left],
        strip=Markup().join(stops.values()),
        body=Markup(screen.html),
    )
    return screen._replace(number=index * PER_PAGE + screen.number, html=html, save=None)


class LessonStage(Stage):
    """Its setting has the `notebook` and, while pupils are held to a step, that step as `held`."""

    def __init__(self, room: Room, setting: Mapping[str, Any]) -> None:
        super().__init__(room, setting)
        names = list(room.course.lessons)
        self.notebook = setting["notebook"] if setting.get("notebook") in names else names[0]
        self.indexes = {page.id: index for index, page in enumerate(self.lesson.pages)}
        self.held = self.indexes.get(setting.get("held", ""))
        self.boards: dict[int, Working] = {}  # each unit's current one
        self.clock = 0.0  # seconds, which stand still while the class is paused
        self.arrived: dict[int, float] = {}
        self.finished: set[int] = set()  # on the finishing screen; their place stays as it was
        ours = f"notebook = ? AND {OURS}"
        keys = [self.lesson.name, room.id]
        rows = self.db.execute(f"SELECT unit, step FROM places WHERE {ours}", keys)
        self.places = {unit: self.indexes.get(step, 0) for unit, step in rows}
        query = f"SELECT unit, cell, status, slips, star FROM current_progress WHERE {ours}"
        rows = self.db.execute(query, keys)
        self.marks = {(unit, cell): StepMark(*mark) for unit, cell, *mark in rows}

    @property
    def lesson(self) -> Lesson:
        return self.room.course.spoken(self.notebook)

    def place(self, unit: int) -> int:
        return self.places.get(unit, 0) if self.held is None else self.held

    def state(self, unit: int, index: int) -> str:
        """For the teacher: "done", "shown", "stuck", "tried", "here" or nothing yet."""
        page = self.lesson.pages[index]
        status, slips, _star = self.marks.get((unit, page.id), StepMark())
        here = index == self.place(unit)
        if status in ("done", "shown"):
            return status
        waited = self.clock - self.arrived.get(unit, self.clock)
        if page.activity and (slips >= STUCK_SLIPS or (here and waited > STUCK_SECONDS)):
            return "stuck"
        return "here" if here else status

    def beat(self, now: float) -> None:
        self.clock += self.since_last_beat(now) / 1000

    def _attempt(self, unit: int, page: Page) -> Working | None:
        if not page.activity:
            return None
        if self.boards.get(unit, (None,))[0] is not page:
            query = "SELECT * FROM current_progress WHERE unit = ? AND notebook = ? AND cell = ?"
            row = self.db.execute(query, [unit, self.lesson.name, page.id]).fetchone()
            stored = json.loads(row["inputs"]) if row else []
            inputs = trail.whole(self.db, stored)
            board = replay(page.activity, inputs)
            board.number = row["screen"] if row else 0
            board.redraw()
            self.boards[unit] = Working(page, board, stored, len(inputs))
        return self.boards[unit]

    def screen(self, unit: Unit) -> Screen:
        index, pages = self.place(unit.id), self.lesson.pages
        self.arrived.setdefault(unit.id, self.clock)
        marks = [self.marks.get((unit.id, page.id), StepMark()).status for page in pages]
        stars = [page.id for page in pages if self.marks.get((unit.id, page.id), StepMark()).star]
        if unit.id in self.finished:
            return show_page(self.lesson, len(pages), None, marks, True, stars, pupil=True)
        attempt = self._attempt(unit.id, pages[index])
        board = attempt.board if attempt else None
        screen = show_page(self.lesson, index, board, marks, self.held is None, stars, pupil=True)
        return screen._replace(status=marks[index])

    def press(self, unit: Unit, given: Input) -> None:
        pages = self.lesson.pages
        index = len(pages) if unit.id in self.finished else self.place(unit.id)
        if given.screen // PER_PAGE != index:
            return
        step = given.rest
        if given.verb != "page":
            if index < len(pages):
                self._play(unit, pages[index], given._replace(screen=given.screen % PER_PAGE))
        elif self.held is None and step == END and self.lesson.main:
            self.finished.add(unit.id)
        elif self.held is None and step in self.indexes:
            self.finished.discard(unit.id)
            self.db.execute(
                "REPLACE INTO places VALUES (?, ?, ?)", [unit.id, self.lesson.name, step]
            )
            self.places[unit.id], self.arrived[unit.id] = self.indexes[step], self.clock

    def _play(self, unit: Unit, page: Page, given: Input) -> None:
        attempt = self._attempt(unit.id, page)
        if not attempt or not attempt.board.takes(given):
            return
        board = attempt.board
        del self.boards[unit.id]  # should the step raise, it is built again from what is stored
        known, responded = len(board.slips), len(getattr(board, "responses", ()))
        board.press(given)
        aided, won = (board.aided, board.star) if isinstance(board, Step) else (False, False)
        # The presses that lost a star are kept, or turning the page would bring it back.
        presses = 0 if given.press == "retry" and not aided else attempt.presses + 1
        latest = [given.press, given.ms, given.fields]
        inputs = trail.extended(self.room, attempt.stored, [latest]) if presses else []
        source = {"notebook": self.lesson.name, "cell": page.id}
        edition = self.room.course.editions[self.lesson.name][page.id]
        for slip in board.slips[known:]:
            self.room.note_slip(unit, slip, source, inputs, edition)
        where = responses.Where(self.lesson.name, page.id, edition)
        responses.note(self.db, unit.id, where, getattr(board, "responses", ())[responded:])
        status, slips, star = self.marks.get((unit.id, page.id), StepMark())
        # Copying an answer that was shown is still "was shown the answer".
        best = status if status == "shown" else max(status, board.status, key=STATUSES.index)
        # Trying other answers after the right one costs no mark.
        slips += 0 if status == "done" else len(board.slips) - known
        mark = StepMark(best, slips, star or won)
        if presses > INPUT_LIMIT:
            board.go_back(None)
            inputs, presses = [], 0
        row = [unit.id, self.lesson.name, page.id, *mark, board.number, json.dumps(inputs), edition]
        columns = "unit, notebook, cell, status, slips, star, screen, inputs, edition"
        # Not REPLACE: the row keeps the period and the members of when its status was earned.
        self.db.execute(
            f"""INSERT INTO progress ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (unit, notebook, cell, edition)
            DO UPDATE SET (status, slips, star, screen, inputs) = (?, ?, ?, ?, ?)""",
            [*row, *row[3:8]],
        )
        self.marks[unit.id, page.id], self.boards[unit.id] = (
            mark,
            Working(page, board, inputs, presses),
        )
