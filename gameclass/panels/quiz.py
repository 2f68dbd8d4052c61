"""Setting a quiz, following it, and the question on the projector."""

from collections import Counter
from collections.abc import Mapping
from functools import partial

from gameclass import Refusal
from gameclass.marks import marking
from gameclass.panel import ask_first
from gameclass.panels.quiz_choices import QuizChoices
from gameclass.panels.welcome import Teams
from gameclass.people import Unit
from gameclass.quiz import QuizStage, start
from gameclass.standings import ranked
from gamecore.activities import STAY, TICK, Input
from gamecore.activities.question import Question
from gamecore.activities.subjects import OWN, kit_of, subjects
from gamecore.labs.answer import Answer
from gamecore.probability import PROBABILITY
from gamecore.text import _


class Quiz(Teams):
    KEPT = "picked", "setting_up", "showing_teams"
    picked: Mapping[str, str] = {}
    setting_up = False  # another quiz, while the class has one
    showing_teams = False  # who is in each, in place of the question
    shown: tuple[object, Question | Answer] | None = None
    finished = 0, 0  # as last drawn: the devices that have, and all of them

    @property
    def stage(self) -> QuizStage | None:
        return self.room.stage if isinstance(self.room.stage, QuizStage) else None

    @property
    def projects(self) -> bool:
        return self.board is not None

    # Setting one

    def on_set(self, choice: str, given: Input) -> str:
        name, value = choice.split(maxsplit=1)
        self.picked = {**self.picked, name: value}
        return STAY

    def on_start(self, rest: str, given: Input) -> None:
        choices = QuizChoices(self.room, self.picked)
        chosen, own = choices.chosen, choices.own()
        if not (rules := choices.rules()):
            raise Refusal(_("Bộ này không còn câu nào để hỏi."))
        together = chosen["kind"] == "together"
        if together and not self.room.people.teams():
            self.on_teams("make", given)
        elif together and self.room.people.teamless():  # such as last week's absentee
            self.on_place("", given)
        self.showing_teams = together and bool(self.room.people.pupils())
        count = len(own) or int(chosen["count"])
        start(self.room, chosen["kind"], chosen["game"], rules, count, own)
        self.on_another("no", given)

    def on_members(self, answer: str, given: Input) -> None:
        self.showing_teams = answer == "yes"

    def on_another(self, answer: str, given: Input) -> None:
        self.setting_up, self.console.private = answer == "yes", False

    def on_resume(self, quiz: str, given: Input) -> None:
        self.room.begin("quiz", quiz=int(quiz))
        self.on_another("no", given)

    # Running it. Each press names its quiz and question, as another window may have moved on.

    def _running(self, where: str) -> QuizStage:
        stage = self.stage
        if not stage or where != f"{stage.id}.{stage.state.at}":
            raise Refusal(_("Lớp đã chuyển sang việc khác rồi."))
        return stage

    def on_end(self, where: str, given: Input) -> None:
        self._running(where).end()

    def on_collect(self, where: str, given: Input) -> None:
        """The next action, which can come under the teacher's finger as pupils finish."""
        stage, (done, devices) = self._running(where), self.finished
        if done < devices:
            question = _("Còn {n} máy chưa làm xong. Câu bỏ trống sẽ tính là sai.")
            ask_first(given, question.format(n=devices - done), _("Vẫn thu bài"))
        stage.end()

    def on_reopen(self, where: str, given: Input) -> None:
        self._running(where).change(ended=False)

    def on_enter(self, answer: str, given: Input) -> str:
        where, team, chosen = answer.split()
        if chosen == "typed":
            chosen = given.fields.get(f"number{team}", "")
        if unit := self.room.people.unit(int(team)):
            self._running(where).enter(unit, chosen)
        return STAY  # so that quick presses all count

    def on_count(self, how: str, given: Input) -> str:
        where, seconds = how.split()
        self._running(where).count_down(int(seconds))
        return STAY

    def on_reveal(self, where: str, given: Input) -> None:
        stage = self._running(where)
        if not stage.projected():
            question = _("Chưa nhóm nào trả lời. Mở đáp án rồi thì câu này không trả lời được nữa.")
            ask_first(given, question, _("Vẫn mở đáp án"))
        stage.reveal()
        board = stage.shared(stage.state.at)
        board.reveal(at_once=False)
        self.shown, self.flights = ((stage, stage.state.at, True), board), board.flights

    def on_tick(self, rest: str, given: Input) -> None:
        if board := self.board:
            self.flights = board.press(TICK).flights

    def on_next(self, where: str, given: Input) -> None:
        self._running(where).advance()

    @property
    def board(self) -> Question | Answer | None:
        """The question on the projector."""
        stage = self.stage
        if self.setting_up or not stage or not stage.together or (state := stage.state).ended:
            return None
        key = stage, state.at, state.revealed
        if not self.shown or self.shown[0] != key:
            self.shown = key, stage.shared(state.at)
            if state.revealed:
                self.shown[1].reveal(at_once=True)
        return self.shown[1]

    def timer(self) -> int | None:
        return board.timer() if (board := self.board) else None

    def _draw_choices(self) -> str:
        work = self.room.work
        takers = {(piece.about, piece.unit) for piece in work.pieces(kind="quiz") if piece.unit}
        done = Counter(quiz for quiz, _unit in takers)
        games = {game: kit_of(game).TITLE for game in (*subjects(), OWN.name)}
        earlier = [(quiz, done[quiz.id]) for quiz in work.quizzes() if quiz.kind != "home"]
        choices = QuizChoices(self.room, self.picked)
        return self.render("quiz-choices", choices=choices, games=games, earlier=earlier)

    def _teams(self, stage: QuizStage, answered: Counter[int]) -> list[Unit]:
        """Those that took part, even if the class has other teams by now."""
        people = self.room.people
        now = [team for team in people.teams() if not team.absent]
        former = [u for u in people.known.values() if u.team and u.id in answered and not u.active]
        if former and stage.state.ended:
            now = [team for team in now if team.id in answered]
        names = {team.name for team in now}
        return now + [
            team._replace(name=_("{team} (cũ)", team=team.name)) if team.name in names else team
            for team in former
        ]

    def draw(self) -> str:
        stage, people = self.stage, self.room.people
        if self.setting_up or not stage:
            return self._draw_choices()
        state, marks = stage.state, marking(self.room, stage.state)
        right, given = marks.right(), Counter(answer.unit for answer in marks.answers)
        joined = {unit.id for unit in people.joined()}
        units = [u for u in people.teams() + people.pupils() if u.id in given or u.id in joined]
        rivals = self._teams(stage, given) if stage.together else units
        standings, where = ranked({u: right[u.id] for u in rivals}), f"{stage.id}.{state.at}"
        render = partial(self.render, stage=stage, state=state, where=where, standings=standings)
        if board := self.board:
            teams = [team for team in people.teams() if not team.absent]
            if self.showing_teams:
                return render("quiz-teams", teams=teams)
            now = stage.projected()
            # A team that is still thinking at its device could copy from the projector.
            secret = any(self.room.online[team.id] and team.id not in now for team in teams)
            return render("quiz-question", board=board, teams=teams, now=now, secret=secret)
        self.finished = sum(given[unit.id] == marks.out_of for unit in units), len(units)
        rules = [stage.rules[index] for index in marks.asked]
        about = {"title": kit_of(stage.game).TITLE, "maths": stage.game == PROBABILITY.name}
        return render("quiz", marks=marks, given=given, units=units, rules=rules, **about)
