"""The class takes a quiz: each unit on its own positions, or the teams on one projected question.

All that it knows is read from the database, so a restart or a failed write changes nothing.
"""

import math
import random
import secrets
from collections import Counter
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from string import ascii_uppercase
from typing import Any, NamedTuple

from gameclass import Refusal
from gameclass.marks import counted, marking
from gameclass.people import Unit
from gameclass.questions.asking import question
from gameclass.room import Room, Stage, plain
from gameclass.store.work import Done, SetQuiz, Where
from gamecore.activities import TICK, Input, Screen
from gamecore.activities.question import Question
from gamecore.activities.quiz import SEEDS, ask, looks
from gamecore.activities.step import Response
from gamecore.activities.subjects import rule_titles
from gamecore.drawing import Line, render
from gamecore.labs.answer import Answer
from gamecore.text import _, language

PER_QUESTION, PER_TRY = 100_000, 100  # screen numbers
EVERYONE = 0  # in place of a unit, for the questions that all share
ALIKE = 0.8  # the share of their letters that two tellings of one misreading have in common


class Bar(NamedTuple):
    label: str
    right: bool
    teams: int


def unfinished(room: Room) -> int | None:
    """This period's latest quiz, unless it was ended."""
    found = [quiz for quiz in room.work.quizzes(this_period=True) if quiz.kind != "home"]
    return found[-1].id if found and not found[-1].ended else None


def start(
    room: Room, kind: str, game: str, rules: Sequence[str], count: int, own: Sequence[int] = ()
) -> None:
    """No rule is asked again until all have been. `own` has the ids of a teacher's questions."""
    seed = secrets.randbits(62)
    order = random.Random(seed).sample(rules, len(rules))
    asked = [order[index % len(order)] for index in range(count)]
    room.begin("quiz", quiz=room.work.set_quiz(kind, game, asked, seed, own))


def judge(board: Answer, typed: str) -> Response:
    """A team's number, which is marked before its board may show the key."""
    value, right, why = board.mark(text := typed.strip())
    if value is None:
        raise Refusal(why)
    return Response(text, right, str(value))


def closest(text: str, known: Sequence[str]) -> str:
    """An earlier telling of this misreading, with other numbers, names or cards; or else itself."""
    return next(iter(get_close_matches(text, known, 1, ALIKE)), text)


class QuizStage(Stage):
    """Its setting has the `quiz`, and `again` for those who take it apart from the class."""

    def __init__(self, room: Room, setting: Mapping[str, Any]) -> None:
        super().__init__(room, setting)
        self.state: SetQuiz = self.work.quiz(setting["quiz"])
        self.id, self.game, self.rules = self.state.id, self.state.game, self.state.rules
        self.together, self.again = self.state.kind == "together", "again" in setting
        self.name = f"/quiz/{self.id}"  # in `places`; no notebook is called this
        self.places = self.work.places(self.name)
        # Whoever starts again has seen keys, and so gets other positions.
        pieces = self.work.pieces(kind="quiz", about=self.id)
        self.tries = Counter(piece.name for piece in pieces if piece.unit != piece.name)
        self.misreadings: dict[str, list[str]] = {}  # by rule
        self.boards: dict[int, tuple[object, Question | Answer]] = {}  # each unit's current one
        self.left: int | None = None  # ms on the countdown, which a restart takes away

    @property
    def titles(self) -> Mapping[str, str]:
        return rule_titles(self.game)

    def change(self, **changes: Any) -> None:
        self.work.update("quizzes", self.id, **changes)
        self.state = self.state._replace(**changes)
        self.room.refresh()

    def answers(self, unit: int) -> dict[int, Done]:
        """By question."""
        return {each.item: each for each in counted(self.room, "quiz", self.id, unit)}

    def projected(self) -> dict[int, Done]:
        """The answers to the question on the projector, by team."""
        answers = counted(self.room, "quiz", self.id)
        return {each.unit: each for each in answers if each.item == self.state.at}

    def seed(self, unit: int, index: int) -> int:
        """A rule that comes up again gets a position that this unit hasn't had, if there is one."""
        if self.state.questions:
            return self.state.questions[index]
        who = EVERYONE if self.together else f"{unit}{'+' * self.tries[unit]}"
        rule, seen, seed = self.rules[index], [], 0
        for number in (n for n in range(index + 1) if self.rules[n] == rule):
            chance = random.Random(f"{self.state.seed} {who} {number}")
            for seed in chance.sample(range(SEEDS), 10):
                if (made := looks(ask(self.game, rule, seed))) not in seen:
                    break
            seen.append(made)
        return seed

    def shared(self, index: int) -> Question | Answer:
        """The question on the projector, and on the teams' devices."""
        board = question(self.room.db, self.game, self.rules[index], self.seed(EVERYONE, index))
        if isinstance(board, Question):
            board.letters = ascii_uppercase
        return board

    def heading(self, index: int) -> str:
        return _("Câu {n} trong {total}", n=index + 1, total=len(self.rules))

    def _note_slip(self, piece: int, index: int, seed: int, chosen: int) -> None:
        rule = self.rules[index]
        board = question(self.room.db, self.game, rule, seed)
        board.settle(chosen)
        why = board.options[chosen].why if isinstance(board, Question) else ""
        if rule not in self.misreadings:
            rows = self.work.slips("what", rule)
            self.misreadings[rule] = [row["what"] for row in rows if row["kind"] == "quiz"]
        known = self.misreadings[rule]
        what = closest(why, known) if why else board.slips[0].text
        known += [what] * (what not in known)
        inputs = [[press, 0, {}] for press in (f"choose {chosen}", *[TICK] * (board.number - 1))]
        source = {"game": self.game, "rule": rule, "seed": seed}
        self.work.note_slip(piece, Where(), Line(what, rule), source, inputs)

    def _index(self, unit: int, answers: Mapping[int, Done]) -> int:
        """The question that it has just answered, or else the first that it has yet to."""
        if self.state.ended and not self.again:
            return len(self.rules)
        if self.together:
            return self.state.at
        if (place := int(self.places.get(unit, 0))) in answers:
            return place
        return self._first_left(answers)

    def _first_left(self, answers: Mapping[int, Done]) -> int:
        done = {*answers, *self.state.dropped}
        return next(n for n in range(len(self.rules) + 1) if n not in done)

    def _turn_to(self, unit: int, index: int) -> None:
        if self.places.get(unit, "0") != str(index):
            self.work.set_place(unit, self.name, index)
            self.places[unit] = str(index)

    def screen(self, unit: Unit) -> Screen:
        answers = self.answers(unit.id)
        if (index := self._index(unit.id, answers)) == len(self.rules):
            asked, mine = marking(self.room, self.state, unit.id)
            shown = {"answers": {each.item: each for each in mine}, "asked": asked}
            screen = plain(render("gameclass/result", stage=self, **shown))
        elif self.together:
            screen = self._team_screen(unit, answers.get(index))
        else:
            board, onward = self._board(unit.id, index, answers.get(index)), ""
            if board.verdict:
                last = self._first_left(answers) == len(self.rules)
                onward = render("gameclass/onward", last=last)
            html = board.draw(heading=self.heading(index), onward=onward)
            screen = plain(html, board.number)._replace(flights=board.flights, timer=board.timer())
        return screen._replace(number=index * PER_QUESTION + screen.number)

    def press(self, unit: Unit, given: Input) -> None:
        answers = self.answers(unit.id)
        if given.screen // PER_QUESTION != (index := self._index(unit.id, answers)):
            return
        if index == len(self.rules):
            if self.again and given.press == "done":
                self.room.people.edit("units", unit.id, again=None)
        elif not self.together:
            self._play(unit.id, index, answers, given._replace(screen=given.screen % PER_QUESTION))
        elif self._may_answer(unit, answers.get(index)):
            answer = given.fields.get("answer", "") if given.verb == "check" else given.rest
            if given.press in self.shared(index).offers():
                self._answer(unit, answer, by_device=True)

    # Each on their own

    def _board(self, unit: int, index: int, answer: Done | None) -> Question | Answer:
        if self.boards.get(unit, (None,))[0] != (index, language()):
            seed = answer.seed if answer else self.seed(unit, index)
            board = question(self.room.db, self.game, self.rules[index], seed)
            board.number = PER_TRY * self.tries[unit]
            if answer:
                board.settle(answer.chosen)
                board.flights = ()
            self.boards[unit] = (index, language()), board
        return self.boards[unit][1]

    def _play(self, unit: int, index: int, answers: Mapping[int, Done], given: Input) -> None:
        board = self._board(unit, index, answers.get(index))
        if given.press == "next" and given.screen == board.number and board.verdict:
            self._turn_to(unit, self._first_left(answers))
        elif board.takes(given):
            del self.boards[unit]  # should this raise, it is built again from what is stored
            board.press(given)
            if given.press != TICK and board.chosen:
                piece, seed = self.work.piece(unit, "quiz", self.id, True), self.seed(unit, index)
                chosen, typed = board.chosen[0], getattr(board, "text", "")
                row = index, self.rules[index], seed, chosen, not board.slips, typed
                self.work.note_answer(piece, *row)
                self._turn_to(unit, index)
                if board.slips:
                    self._note_slip(piece, index, seed, chosen)
            self.boards[unit] = (index, language()), board

    # All together

    def _may_answer(self, unit: Unit, answer: Done | None) -> bool:
        return bool(unit.team) and not (self.state.revealed or self.state.late or answer)

    def _answer(self, team: Unit, answer: str, by_device: bool) -> None:
        """`answer` is an option's index, or the number that was typed."""
        index = self.state.at
        if isinstance(board := self.shared(index), Answer):
            typed, right, _value = judge(board, answer)
            given = int(not right), right, typed
        else:
            given = int(answer), board.options[int(answer)].right, ""
        piece = self.work.piece(team.id, "quiz", self.id, True, by_device)
        self.work.note_answer(piece, index, self.rules[index], self.seed(EVERYONE, index), *given)

    def bars(self) -> list[Bar]:
        """How many teams gave each option, or the key and each of the commonest wrong numbers."""
        answers = self.projected().values()
        if isinstance(board := self.shared(self.state.at), Answer):
            given = [judge(board, each.typed) for each in answers if each.typed]
            wrong = Counter(each.value for each in given if not each.right)
            texts = {each.value: each.text for each in given}
            key = Bar(board.written, True, len(given) - wrong.total())
            return [key, *(Bar(texts[value], False, n) for value, n in wrong.most_common(3))]
        votes = Counter(answer.chosen for answer in answers)
        return [Bar(board.letters[n], one.right, votes[n]) for n, one in enumerate(board.options)]

    def _team_screen(self, unit: Unit, answer: Done | None) -> Screen:
        state, board = self.state, self.shared(self.state.at)
        chosen, typed = (answer.chosen, answer.typed) if answer else (None, "")
        prompt = "" if unit.team else _("Bạn hãy trả lời cùng nhóm của mình nhé.")
        if not state.revealed and chosen is not None:
            sent = typed or ascii_uppercase[chosen]
            prompt = _("Nhóm đã chọn {answer}. Chờ thầy cô mở đáp án nhé.", answer=sent)
        elif not state.revealed and state.late:
            prompt = _("Hết giờ rồi. Chờ thầy cô mở đáp án nhé.")
        elif state.revealed and chosen is not None:
            board.settle(chosen)
            prompt = _("Nhóm đã trả lời {answer}.", answer=typed) if typed else prompt
        elif state.revealed:
            board.reveal(at_once=True)
            prompt = _("Nhóm chưa trả lời câu này.") if unit.team else ""
        active = self._may_answer(unit, answer)
        html = board.draw(active, chosen, heading=self.heading(state.at), prompt=prompt)
        return plain(html, 2 if state.revealed else int(chosen is not None))

    def enter(self, team: Unit, answer: str) -> None:
        """The teacher may mend a slip of their own hand, but not an answer from a device."""
        earlier = self.answers(team.id).get(self.state.at)
        if team.team and not self.state.revealed and not (earlier and earlier.stint):
            if earlier:  # a draft, until the key is out
                self.work.delete("answers", earlier.id)
            self._answer(team, answer, by_device=False)
            self.room.refresh([team.id])

    def count_down(self, seconds: int) -> None:
        """When it runs out, devices can't answer. The teacher still can, or may give more time."""
        self.left = seconds * 1000 or None
        self.change(late=False)

    @property
    def seconds(self) -> int | None:
        return None if self.left is None else math.ceil(self.left / 1000)

    def beat(self, ms: int) -> None:
        if self.left is None:
            return
        shown, self.left = self.seconds, self.left - ms
        if self.left <= 0:
            self.left = None
            self.change(late=True)
        self.room.news |= self.seconds != shown

    def reveal(self) -> None:
        """Slips wait until now, since the lesson's tab would give the key away."""
        for each in self.projected().values():
            if not each.correct:
                self._note_slip(each.piece, each.item, each.seed, each.chosen)
        self.left = None
        self.change(revealed=True, counted=self.state.at + 1)

    def advance(self) -> None:
        if (index := self.state.at + 1) < len(self.rules):
            self.change(at=index, revealed=False, late=False)
        else:
            self.end()

    def end(self) -> None:
        state, self.left = self.state, None
        self.change(ended=True, counted=state.at + state.revealed)
