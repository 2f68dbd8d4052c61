"""From a worked problem and its usual mistakes to a question with four options."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random
from typing import NamedTuple

from gamecore.drawing.ask import Ask, Option

WRONG = 3  # options


class Problem(NamedTuple):
    task: str
    figure: str
    key: Fraction | int | str
    explain: str
    mistakes: Sequence[tuple[Fraction | int | str, str]]  # what each leads to, and its name
    chance: bool = True  # the answer is a probability


Builder = Callable[[Random], Problem]


def generate(rule: str, build: Builder, rng: Random) -> Ask:
    """Draws again until three mistakes lead to three answers, none of them the key."""
    while True:
        problem = build(rng)
        wrong: dict[Fraction | int | str, str] = {}
        for value, why in problem.mistakes:
            absurd = problem.chance and not isinstance(value, str) and not 0 <= value <= 1
            if value != problem.key and not absurd:
                wrong.setdefault(value, why)
        if len(wrong) >= WRONG:
            break
    picked = rng.sample(list(wrong), WRONG)
    options = [Option(str(value), False, wrong[value]) for value in picked]
    options.insert(rng.randrange(WRONG + 1), Option(str(problem.key), True))
    return Ask(rule, problem.task, options, problem.explain, figure=problem.figure)


def ratio(part: int, whole: int) -> str:
    """Such as "4/12 = 1/3"."""
    written, lowest = f"{part}/{whole}", str(Fraction(part, whole))
    return written if written == lowest else f"{written} = {lowest}"
