"""The class takes a lesson: each unit has its own copy of every step."""

import json
import secrets
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from markupsafe import Markup

from gameclass.course import Lesson, Page
from gameclass.marks import ENDED, counted
from gameclass.people import Unit
from gameclass.room import Room, Stage, plain, snippet
from gameclass.store.work import Done, Where
from gamecore.activities import Activity, Input, Screen
from gamecore.activities.step import Step
from gamecore.drawing import render
from gamecore.text import language

PER_PAGE = 10**6  # screen numbers
END = ".end"  # the finishing screen; no page's id starts with a dot
INPUT_LIMIT = 5000  # then the board starts again, as each restart has to replay them
STUCK_SLIPS, STUCK_SECONDS = 2, 180
BOARD = secrets.token_hex(16)  # marks the board's place in a page; no notebook can hold it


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


def neighbours(lesson: Lesson, index: int) -> tuple[str | None, str | None]:
    """The pages before and after. The finishing screen is one past the last."""
    order = [each.id for each in lesson.pages]
    here = order[index] if index < len(order) else END
    if lesson.main:  # it also follows the later part
        order.insert(lesson.main, END)
        order += [END] if lesson.main < len(lesson.pages) else []
    at = order.index(here)
    return order[at - 1] if at else None, order[at + 1] if at + 1 < len(order) else None


def draw_page(
    lesson: Lesson, index: int, marks: Sequence[str], free: bool, stars: Collection[str] = ()
) -> Markup:
    """All but the board."""
    pages, button = lesson.pages, partial(snippet("gameclass/step-button"), free=free)
    stops = {
        n: button(stop=page[:2], n=n + 1, status=mark, current=n == index, star=page.id in stars)
        for n, (page, mark) in enumerate(zip(pages, marks, strict=True))
        if free or n == index
    }
    page = pages[index] if index < len(pages) else None
    back, onward = neighbours(lesson, index)
    # Nobody records that a page without a board was read, so it is never left to do.
    left = [n for n in range(lesson.main) if pages[n].activity and marks[n] != "done"]
    return render(
        "gameclass/page",
        lesson=lesson,
        page=page,
        index=index,
        marks=marks,
        free=free,
        back=back,
        onward=onward,
        left=[] if page else [stops[n] for n in left],
        strip=Markup().join(stops.values()),
        body=BOARD,
    )


def show_page(page: Markup, index: int, board: Activity | None) -> Screen:
    screen = board.screen if board else plain("")
    html = page.replace(BOARD, Markup(screen.html))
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
        places = self.work.places(self.notebook).items()
        self.places = {unit: self.indexes.get(step, 0) for unit, step in places}
        self.marks: dict[int, dict[int, Done]] = defaultdict(dict)  # by unit and page
        self._read_marks()
        # Most presses change only the board, and many pupils are equally far.
        self._page = lru_cache(maxsize=512)(self._draw_page)

    @property
    def lesson(self) -> Lesson:
        return self.room.course.spoken(self.notebook)

    def _read_marks(self, unit: int | None = None) -> None:
        for step in counted(self.room, "lesson", self.notebook, unit):
            if step.item in self.indexes:
                self.marks[step.unit][self.indexes[step.item]] = step

    def place(self, unit: int) -> int:
        return self.places.get(unit, 0) if self.held is None else self.held

    def states(self, unit: int) -> tuple[str, ...]:
        """For the teacher, by page: "done", "shown", "stuck", "tried", "here" or nothing yet."""
        pages, here = self.lesson.pages, self.place(unit)
        states = [""] * len(pages)
        for index, step in self.marks[unit].items():
            stuck = step.slips >= STUCK_SLIPS and step.status not in ENDED
            states[index] = "stuck" if stuck else step.status
        if states[here] in ("", "tried"):
            waited = self.clock - self.arrived.get(unit, self.clock)
            states[here] = "stuck" if pages[here].activity and waited > STUCK_SECONDS else "here"
        return tuple(states)

    def beat(self, ms: int) -> None:
        self.clock += ms / 1000

    def _attempt(self, unit: int, page: Page) -> Working | None:
        if not page.activity:
            return None
        if self.boards.get(unit, (None,))[0] is not page:
            step = self.marks[unit].get(self.indexes[page.id])
            stored = json.loads(step.inputs) if step else []
            board = replay(page.activity, inputs := self.work.whole(stored))
            board.number = step.screen if step else 0
            board.redraw()
            self.boards[unit] = Working(page, board, stored, len(inputs))
        return self.boards[unit]

    def _draw_page(
        self, language: str, index: int, marks: tuple[str, ...], stars: frozenset[str]
    ) -> Markup:
        return draw_page(self.lesson, index, marks, self.held is None, stars)

    def _showing(self, unit: int) -> int:
        return len(self.lesson.pages) if unit in self.finished else self.place(unit)

    def screen(self, unit: Unit) -> Screen:
        pages, mine, index = self.lesson.pages, self.marks[unit.id], self._showing(unit.id)
        self.arrived.setdefault(unit.id, self.clock)
        marks = tuple(mine[n].status if n in mine else "" for n in range(len(pages)))
        stars = frozenset(pages[n].id for n, mark in mine.items() if mark.star)
        page = self._page(language(), index, marks, stars)
        if unit.id in self.finished:
            return show_page(page, index, None)
        attempt = self._attempt(unit.id, pages[index])
        return show_page(page, index, attempt and attempt.board)._replace(status=marks[index])

    def press(self, unit: Unit, given: Input) -> None:
        pages, index = self.lesson.pages, self._showing(unit.id)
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
            self.work.set_place(unit.id, self.notebook, step)
            self.places[unit.id], self.arrived[unit.id] = self.indexes[step], self.clock

    def _play(self, unit: Unit, page: Page, given: Input) -> None:
        attempt = self._attempt(unit.id, page)
        if not attempt or not attempt.board.takes(given):
            return
        board = attempt.board
        del self.boards[unit.id]  # should the step raise, it is built again from what is stored
        known, responded = len(board.slips), len(getattr(board, "responses", ()))
        board.press(given)
        aided = isinstance(board, Step) and board.aided
        # The presses that lost a star are kept, or turning the page would bring it back.
        presses = 0 if given.press == "retry" and not aided else attempt.presses + 1
        latest = [given.press, given.ms, given.fields]
        inputs = self.work.extended(attempt.stored, [latest]) if presses else []
        had = getattr(self.marks[unit.id].get(self.indexes[page.id]), "status", "")
        # Copying an answer that was shown is still "was shown the answer".
        status = "" if had in (*ENDED, board.status) else board.status
        marked = bool(status) and getattr(board, "checked", False)
        piece = self.work.piece(unit.id, "lesson", self.notebook, marked)
        where = Where(self.notebook, page.id, self.room.course.editions[self.notebook][page.id])
        for slip in board.slips[known:]:
            source = {"notebook": self.notebook, "cell": page.id}
            self.work.note_slip(piece, where, slip, source, inputs)
        self.work.note_responses(piece, where, getattr(board, "responses", ())[responded:])
        slips = 0 if had == "done" else len(board.slips) - known  # other answers may then be tried
        gained = status, slips, isinstance(board, Step) and board.star
        if presses > INPUT_LIMIT:
            board.go_back(None)
            inputs, presses = [], 0
        self.work.note_step(piece, where, gained, board.number, inputs)
        self._read_marks(unit.id)
        self.boards[unit.id] = Working(page, board, inputs, presses)
