"""Setting a quiz, following it, and the question on the projector."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gamecore.activities import STAY, TICK, Input
from gamecore.activities.kit import kit_of
from gamecore.activities.quiz import askable, main_rules
from gamecore.classroom.lesson import LessonStage
from gamecore.classroom.panel import Panel
from gamecore.classroom.panels.teaching import missed_most
from gamecore.classroom.panels.welcome import Welcome
from gamecore.classroom.people import Refusal, Unit
from gamecore.classroom.quiz import Lettered, QuizStage, start
from gamecore.classroom.room import Room
from gamecore.drawing import render
from gamecore.engine import rank
from gamecore.games import with_questions
from gamecore.text import _

MISSED = 5  # rules, in a quiz on those missed most


class TeamStanding(NamedTuple):
    place: int
    team: Unit
    right: int


def standings(teams: Sequence[Unit], right: Mapping[int, int]) -> list[TeamStanding]:
    """Teams with as many right answers share a place."""
    scores = [right.get(team.id, 0) for team in teams]
    rows = map(TeamStanding, rank([(-score,) for score in scores]), teams, scores)
    return sorted(rows, key=lambda row: row.place)


class Quiz(Panel):
    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.picked: dict[str, str] = {}
        self.setting_up = False  # another quiz, while the class has one
        self.shown: tuple[object, Lettered] | None = None

    @property
    def stage(self) -> QuizStage | None:
        return self.room.stage if isinstance(self.room.stage, QuizStage) else None

    # Setting one

    def _game_in_hand(self) -> str:
        if self.stage:
            return str(self.stage.game)
        stage = self.room.stage
        pages = stage.lesson.pages if isinstance(stage, LessonStage) else []
        kits = [getattr(page.activity, "kit", None) for page in pages]
        return max(with_questions(), key=lambda game: kits.count(kit_of(game)))

    def choices(self) -> dict[str, str]:
        kind = "own" if self.room.people.joined() else "together"
        usual = {"game": self._game_in_hand(), "rules": "main", "count": "10", "kind": kind}
        chosen = usual | self.picked
        return chosen if self.rules(chosen["game"], chosen["rules"]) else chosen | {"rules": "main"}

    def rules(self, game: str, which: str) -> list[str]:
        known = askable(game)
        if which == "missed":
            return [each.rule for each in missed_most(self.room, -1) if each.rule in known][:MISSED]
        return list(known) if which == "all" else main_rules(game)

    def on_set(self, choice: str, given: Input) -> str:
        name, value = choice.split()
        self.picked[name] = value
        return STAY

    def on_start(self, rest: str, given: Input) -> None:
        chosen = self.choices()
        if chosen["kind"] == "together" and not self.room.people.teams():
            self.on_teams("make", given)
        rules = self.rules(chosen["game"], chosen["rules"])
        start(self.room, chosen["kind"], chosen["game"], rules, int(chosen["count"]))
        self.setting_up = self.private = False

    def on_teams(self, how: str, given: Input) -> None:
        Welcome(self.room).on_teams(how, given)

    def on_another(self, answer: str, given: Input) -> None:
        self.setting_up, self.private = answer == "yes", False

    def on_resume(self, quiz: str, given: Input) -> None:
        self.room.begin("quiz", quiz=int(quiz))
        self.setting_up = self.private = False

    # Running it. Each press names its quiz and question, as another window may have moved on.

    def _running(self, where: str) -> QuizStage:
        stage = self.stage
        if not stage or where != f"{stage.id}.{stage.state.at}":
            raise Refusal(_("Lớp đã chuyển sang việc khác rồi."))
        return stage

    def on_end(self, where: str, given: Input) -> None:
        self._running(where).end()

    def on_reopen(self, where: str, given: Input) -> None:
        self._running(where).change(ended=False)

    def on_enter(self, answer: str, given: Input) -> str:
        where, team, chosen = answer.split()
        if unit := self.room.people.unit(int(team)):
            self._running(where).enter(unit, int(chosen))
        return STAY  # so that quick presses all count

    def on_reveal(self, where: str, given: Input) -> None:
        stage = self._running(where)
        stage.reveal()
        board = stage.shared(stage.state.at)
        board.reveal(at_once=False)
        self.shown, self.flights = ((stage.id, stage.state.at, True), board), board.flights

    def on_tick(self, rest: str, given: Input) -> None:
        if board := self.board:
            self.flights = board.press(TICK).flights

    def on_next(self, where: str, given: Input) -> None:
        self._running(where).advance()

    @property
    def board(self) -> Lettered | None:
        """The question on the projector."""
        stage = self.stage
        if self.setting_up or not stage or not stage.together or (state := stage.state).ended:
            return None
        key = stage.id, state.at, state.revealed
        if not self.shown or self.shown[0] != key:
            self.shown = key, stage.shared(state.at)
            if state.revealed:
                self.shown[1].reveal(at_once=True)
        return self.shown[1]

    def timer(self) -> int | None:
        return board.timer() if (board := self.board) else None

    def _draw_choices(self) -> str:
        query = """SELECT *, (SELECT count(DISTINCT unit) FROM answers WHERE quiz = id) AS units
            FROM quizzes WHERE class = ? AND kind != 'home' ORDER BY id"""
        rows = self.db.execute(query, [self.room.id])
        return render(
            "classroom/panels/quiz-choices",
            panel=self,
            people=self.room.people,
            chosen=self.choices(),
            games={game: kit_of(game).TITLE for game in with_questions()},
            earlier=[{**row, "count": len(json.loads(row["rules"]))} for row in rows],
        )

    def draw(self) -> str:
        stage, people = self.stage, self.room.people
        if self.setting_up or not stage:
            return self._draw_choices()
        state, answers, teams = stage.state, stage.answers(), people.teams()
        right = Counter(answer.unit for answer in answers if answer.correct)
        context = {"panel": self, "stage": stage, "state": state, "people": people, "right": right}
        context |= {"where": f"{stage.id}.{state.at}", "standings": standings(teams, right)}
        if board := self.board:
            now = {answer.unit: answer for answer in answers if answer.question == state.at}
            # A team that is still thinking at its device could copy from the projector.
            secret = any(self.room.online[team.id] and team.id not in now for team in teams)
            more = {"board": board, "teams": teams, "now": now, "secret": secret}
            return render("classroom/panels/quiz-question", **more, **context)
        given = Counter(answer.unit for answer in answers)
        joined = {unit.id for unit in people.joined()}
        units = [u for u in teams + people.pupils() if u.id in given or u.id in joined]
        more = {"answers": answers, "given": given, "units": units}
        return render("classroom/panels/quiz", title=kit_of(stage.game).TITLE, **more, **context)
