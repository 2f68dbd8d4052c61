"""What a step's presses will lead to, worked out before they are made."""

import copy
import io
from collections import OrderedDict, deque
from collections.abc import Hashable
from contextlib import redirect_stdout, suppress
from typing import TypeVar

from gamecore.activities import Activity, Input
from gamecore.activities.exercise import Exercise, Race
from gamecore.activities.layout import Layout
from gamecore.activities.question import Question
from gamecore.activities.sitting import History
from gamecore.activities.step import Step

T = TypeVar("T")


def goes_by_presses(step: Activity) -> bool:
    """Another kind may keep its state anywhere, or take what is typed."""
    ours = type(step).__module__.startswith("gamecore.activities.")
    return ours and (step.FINITE or isinstance(step, Exercise | Question | Layout))


def copied(thing: T) -> T:
    """Positions never change, so only what holds them needs copying."""
    twin = copy.copy(thing)
    for name, value in vars(twin).items():
        if isinstance(value, History):
            vars(twin)[name] = copied(value)
        elif isinstance(value, list | deque):
            vars(twin)[name] = copy.copy(value)
    return twin


def outcomes(step: Activity) -> dict[str, Activity]:
    """A copy of the step after each press that it offers, where that may be told beforehand."""
    marked = isinstance(step, Step) and (step.checked or step.once)
    if marked or not goes_by_presses(step):
        return {}
    found = {}
    for press in sorted(step.offers()):
        given = Input(press, step.number)
        if isinstance(step, Race) and given.verb == "move":
            continue  # it matters how soon it comes
        # What an author's function prints or raises is left to the real press.
        with suppress(Exception), redirect_stdout(io.StringIO()):
            after = copied(step)
            after.press(given)
            found[press] = after
    return found


class SharedOutcomes:
    """Keeps the latest `outcomes`, as many pupils come to the same point of a step."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.known: OrderedDict[Hashable, dict[str, Activity]] = OrderedDict()

    def of(self, name: Hashable, step: Activity) -> dict[str, Activity]:
        """Copies of one step have the same `name`. Don't press what this gives."""
        screen = step.screen
        point = (name, screen.number, screen.html, screen.status, repr(screen.save))
        if point not in self.known:
            self.known[point] = outcomes(step)
        self.known.move_to_end(point)
        if len(self.known) > self.size:
            self.known.popitem(last=False)
        return self.known[point]
