"""The lesson: how far the class is, what it gets wrong, and a board for the projector."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from markupsafe import Markup

from gameclass import Refusal, responses
from gameclass.course import Lesson
from gameclass.lesson import END, LessonStage, draw_page, replay, show_page
from gameclass.panel import Panel
from gameclass.questions.asking import question
from gameclass.quiz import unfinished
from gameclass.room import Room, snippet
from gameclass.store.work import Where
from gamecore.activities import Activity, Input
from gamecore.activities.step import Step
from gamecore.activities.subjects import rule_titles
from gamecore.text import _


class Missed(NamedTuple):
    rule: str
    title: str
    units: int
    what: str  # the commonest wrong move
    slip: int  # a row that shows it


def missed_most(room: Room, count: int | None = 5) -> list[Missed]:
    found = []
    for rule, units, *_rest in room.work.slips("rule")[:count]:
        what, _units, slip, _kind = room.work.slips("what", rule)[0]
        found.append(Missed(rule, rule_titles().get(rule, _("Câu hỏi khác")), units, what, slip))
    return found


class Teaching(Panel):
    index: int | None = None  # the step on the projector
    last = ""  # the id of the one that was there last
    board: Activity | None = None
    slip: str | None = None  # or else the wrong move on it
    answered = "no"  # or the class's responses are on show, "plain" or "marked"
    # As last drawn, for the next action: the devices, and how many are in each state by step.
    devices = 0
    totals: Sequence[Counter[str]] = ()

    def reset(self) -> None:
        self.helped = Counter[int]()  # by step, how many were stuck when it was last projected

    @property
    def stage(self) -> LessonStage | None:
        return self.room.stage if isinstance(self.room.stage, LessonStage) else None

    @property
    def projects(self) -> bool:
        return (self.slip is not None and self.board is not None) or self._step() is not None

    def _step(self) -> int | None:
        """The projected step, unless another page has put the class on something else."""
        stage, index = self.stage, self.index
        return index if stage and index is not None and index < len(stage.lesson.pages) else None

    def place(self) -> Any:
        stage, index = self.stage, self._step()
        if not stage or index is None:
            return None
        return stage.lesson.pages[index].id, self.board and self.board.save(), self.answered

    def go_to(self, place: Any) -> None:
        if place and self.stage and place[0] in self.stage.indexes:
            self._project(self.stage, place[0])
            self.answered = place[2]
            if self.board:
                self.board.restore(place[1])

    def _project(self, stage: LessonStage, step: str) -> None:
        self.index, self.last, self.slip = stage.indexes[step], step, None
        self.console.private = False
        activity = stage.lesson.pages[self.index].activity
        self.board = activity.fresh() if activity else None

    def on_lesson(self, name: str, given: Input) -> None:
        self.on_back("", given)
        self.helped.clear()
        self.last = ""
        self.room.begin("lesson", notebook=name)

    def _places(self) -> dict[int, int]:
        """The step that each unit has turned to by itself."""
        assert self.stage
        return {unit.id: self.stage.places.get(unit.id, 0) for unit in self.room.people.joined()}

    def _hold(self, lesson: Lesson, index: int | None) -> None:
        held = {} if index is None else {"held": lesson.pages[index].id}
        if self.stage and self.stage.held is not None and index is None:
            # Let go, pupils carry on from where the class is, unless they had got further.
            step = lesson.pages[self.stage.held].id
            behind = [u for u, place in self._places().items() if place < self.stage.held]
            for unit in behind:
                self.room.work.set_place(unit, lesson.name, step)
        paused = self.room.paused
        self.room.begin("lesson", notebook=lesson.name, **held)
        self.room.change(paused=paused)

    def on_hold(self, answer: str, given: Input) -> None:
        assert self.stage
        if answer == "yes" and self.index is None:  # at a step that all have reached
            held, slowest = self.stage.held, min(self._places().values(), default=0)
            self.on_page(self.stage.lesson.pages[slowest if held is None else held].id, given)
        self._hold(self.stage.lesson, self.index if answer == "yes" else None)

    def on_page(self, step: str, given: Input) -> None:
        stage = self.stage
        assert stage
        if step == END:  # the next action says what follows
            self.on_back("", given)
            return
        self._project(stage, step)
        self.answered = "no"
        if stage.held not in (None, self.index):
            self._hold(stage.lesson, self.index)

    def on_slip(self, row: str, given: Input) -> None:
        what, source, presses = self.room.work.slip(int(row))
        activity: Activity | None = None
        if "seed" in source:
            activity = question(self.room.db, **source)
        elif source["notebook"] in self.room.course.lessons:
            lesson = self.room.course.spoken(source["notebook"])
            activity = next((p.activity for p in lesson.pages if p.id == source["cell"]), None)
        if not activity:
            raise Refusal(_("Bước này không còn trong bài học nữa."))
        self.board, self.slip, self.console.private = replay(activity, presses), what, False

    def on_responses(self, how: str, given: Input) -> None:
        self.answered = how

    def _draw_responses(self, lesson: Lesson, index: int) -> str:
        page = lesson.pages[index]
        where = Where(lesson.name, page.id, self.room.course.editions[lesson.name][page.id])
        return self.render(
            "answered",
            task=getattr(page.activity, "task", page.title),
            groups=responses.grouped(self.room.work.responses(where)),
            # A guess is neither right nor wrong.
            verdicts=self.answered == "marked" if isinstance(page.activity, Step) else None,
        )

    def on_back(self, rest: str, given: Input) -> None:
        self.index, self.board, self.slip = None, None, None

    @property
    def inner(self) -> Activity | None:
        return self.board

    def draw(self) -> str:
        room, stage = self.room, self.stage
        units = room.people.joined()
        pages = stage.lesson.pages if stage else []
        states = [stage.states(unit.id) for unit in units] if stage else []
        totals = [Counter([row[index] for row in states]) for index in range(len(pages))]
        self.devices, self.totals = len(units), totals
        render = partial(self.render, stage=stage, units=units, totals=totals)
        if self.slip is not None and self.board:
            return render("projecting", body=Markup(self.board.screen.html))
        if stage and (index := self._step()) is not None:
            self.helped[index] = totals[index]["stuck"]
            if self.answered != "no":
                return self._draw_responses(stage.lesson, index)
            around = draw_page(stage.lesson, index, marks=[""] * len(pages), free=True)
            return render("projecting", body=Markup(show_page(around, index, self.board).html))
        cells, missed = snippet("gameclass/panels/cells"), missed_most(room)
        return render("teaching", states=states, cells=cells, missed=missed, quiz=unfinished(room))
