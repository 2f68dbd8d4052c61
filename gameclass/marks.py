"""From what was filed, and whom it counts for, to marks. Every screen and export reads this."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from gameclass.questions.asking import corrected
from gameclass.room import Room
from gameclass.store.work import Done, SetQuiz, members_of

ENDED = "done", "shown"


class Marking(NamedTuple):
    asked: list[int]  # the questions that count
    answers: list[Done]

    @property
    def out_of(self) -> int:
        return len(self.asked)

    def right(self) -> Counter[int]:
        """It has every unit that answered."""
        found = Counter[int]()
        for answer in self.answers:
            found[answer.unit] += answer.correct
        return found


def counted(room: Room, kind: str, about: object = None, unit: int | None = None) -> list[Done]:
    """What counts in a quiz, a lesson or the rounds: one for each unit and item, by today's keys.

    The first answer to a question stands. A step adds up over the pieces that went on with it.
    """
    people, found = room.people, dict[tuple[int, Any], Done]()
    rows = room.work.filed(kind, about, **({"unit": people.names(unit)} if unit else {}))
    for row in corrected(room.db, rows):
        if row.unit in people.merged:
            row = row._replace(unit=people.real(row.unit))
        key = row.unit, row.item
        if row.unit and (first := found.setdefault(key, row)) is not row and kind == "lesson":
            found[key] = _added(first, row)
    return list(found.values())


def _added(first: Done, then: Done) -> Done:
    """It keeps the period and the members of when its status was earned."""
    board = max(then, first, key=lambda each: each.screen)
    return (first if first.status in ENDED or not then.status else then)._replace(
        slips=first.slips + then.slips * (first.status != "done"),
        star=first.star or then.star,
        screen=board.screen,
        inputs=board.inputs,
    )


def asked_in(room: Room, quiz: SetQuiz) -> list[int]:
    """The questions that count."""
    count = len(quiz.rules)
    if quiz.kind == "together":  # as far as any team got
        answered = {each.item for each in room.work.filed("quiz", quiz.id)}
        count = 1 + max(filter(quiz.counts, answered), default=-1)
    return [index for index in range(count) if quiz.counts(index)]


def marking(room: Room, quiz: SetQuiz, unit: int | None = None) -> Marking:
    """A quiz's totals: one unit's, or everyone's."""
    answers = counted(room, "quiz", quiz.id, unit)
    return Marking(asked_in(room, quiz), [each for each in answers if quiz.counts(each.item)])


def shared(room: Room, rows: Iterable[Done], at_home: bool = False) -> dict[int, list[Done]]:
    """Each unit's, one for each item: its own, or else its earliest team's. None while absent."""
    people, away = room.people, dict[int, set[int]]()
    found: dict[int, dict[Any, Done]] = defaultdict(dict)
    for row in sorted(rows, key=lambda row: (row.members == "[]", -row.unit)):
        if row.period not in away:
            away[row.period] = set() if at_home else people.absent(row.period)
        for name in (row.unit, *members_of(row.members)):
            # The team of a name that was merged yields to that of the name that was kept.
            if (unit := people.real(name)) not in away[row.period]:
                found[unit][row.item] = row if unit == name else found[unit].get(row.item, row)
    return {unit: list(items.values()) for unit, items in found.items()}
