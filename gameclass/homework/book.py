"""A class's homeworks, and the hand-in codes that it takes. Callers commit.

A homework is a quiz of the kind "home" that has rules, and its seed is its code's `draw`.
"""

import json
import random
from collections import Counter, defaultdict
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from gameclass.homework.chat import Sighting
from gameclass.people import Unit
from gameclass.room import Room
from gamecore.activities import quiz as questions
from gamecore.activities.homework.codes import DRAWS, Assignment, HandIn


class SetWork(NamedTuple):
    quiz: int
    class_id: int
    class_name: str
    number: int  # 1 for its class's first
    assignment: Assignment
    numbers: dict[str, int]  # who had each when it was set


class Outcome(NamedTuple):
    found: Sighting
    # taken, repeat, second (a pupil's other code), left (the class), nobody, elsewhere,
    # unknown or mistyped
    kind: str
    work: SetWork | None = None
    pupil: Unit | None = None


def all_set(room: Room) -> dict[str, SetWork]:
    """Every class's homeworks by their tags, oldest first."""
    names = {row["class"]: row["name"] for row in room.school.classes()}
    found, count = {}, Counter[int]()
    for quiz in room.work.homeworks():
        count[key := quiz.class_id] += 1
        made = Assignment(quiz.game, frozenset(quiz.rules), len(quiz.rules), quiz.seed)
        found[made.tag] = SetWork(quiz.id, key, names[key], count[key], made, quiz.numbers)
    return found


def set_work(room: Room, subject: str, topics: Collection[str], size: int) -> int:
    """With more topics than questions, some are drawn."""
    used, drawn = all_set(room), random.sample(sorted(topics), min(len(topics), size))
    draws = random.sample(range(DRAWS), DRAWS)
    options = (Assignment(subject, frozenset(drawn), size, draw) for draw in draws)
    made = next(each for each in options if each.tag not in used)
    return room.work.set_quiz("home", subject, made.rules, made.draw)


@lru_cache(maxsize=20_000)
def keys(subject: str, rule: str, seed: int, settings: str = "null") -> tuple[bool, ...]:
    """Whether each option is right. It is remembered, so that it can be worked out ahead."""
    asked = questions.ask(subject, rule, seed, json.loads(settings))
    return tuple(option.right for option in asked.options)


def marked(assignment: Assignment, hand_in: HandIn) -> list[tuple[int, str, int, int, bool]] | None:
    """The answered questions, as rows of `answers`. None if they can't be this homework's."""
    if len(hand_in.answers) != assignment.size:
        return None
    rows = []
    for index, (rule, seed) in enumerate(assignment.variant(hand_in.number, hand_in.attempt)):
        if (chosen := hand_in.answers[index]) is not None:
            if chosen >= len(options := keys(assignment.subject, rule, seed)):
                return None
            rows.append((index, rule, seed, chosen, options[chosen]))
    return rows


def take(room: Room, works: dict[str, SetWork], found: Sighting, replace: bool = False) -> Outcome:
    """A number means whoever had it when the homework was set, or else whoever has it now.

    A pupil's first code stands, unless the teacher has it replaced. No code is taken twice, even
    if the teacher has moved or voided it.
    """
    if not (hand_in := found.hand_in):
        return Outcome(found, "mistyped")
    people, work = room.people, works.get(hand_in.tag)
    if work and work.class_id != room.id:
        return Outcome(found, "elsewhere", work)
    if not work or not (rows := marked(work.assignment, hand_in)):
        return Outcome(found, "unknown")
    then = work.numbers.get(str(hand_in.number))
    now = next((each for each in people.pupils() if each.number == hand_in.number), None)
    if not (pupil := people.unit(people.real(then or 0)) or now):
        return Outcome(found, "nobody", work)
    left = then and pupil.id != people.real(then)
    filed, theirs = defaultdict(list), set()
    for each in room.work.filed("quiz", work.quiz):
        filed[each.piece, each.unit].append((each.item, each.rule, each.seed, each.chosen))
        theirs |= {each.piece} if people.real(each.unit) == pupil.id else set()
    same = [unit for (_piece, unit), its in filed.items() if its == [row[:4] for row in rows]]
    if not replace and (same or theirs or left):
        repeat = same and (any(same) or not theirs)
        return Outcome(found, "repeat" if repeat else "left" if left else "second", work, pupil)
    for piece in theirs:
        people.edit("pieces", piece, unit=None)
    room.work.hand_in(then if then and not left else pupil.id, work.quiz, rows)
    return Outcome(found, "taken", work, pupil)
