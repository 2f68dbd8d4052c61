"""What is chosen before a deal, and who sits with whom."""

import math
import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import Any

from gamecore.activities.play.setup import MINUTES
from gamecore.box import Box
from gamecore.games import box_of

TRIES = 200  # swaps, for each unit


@dataclass
class Choice:
    """A teacher's, or a host's."""

    game: str = "tropichaos"
    settings: dict[str, Mapping[str, Any]] = field(default_factory=dict)  # by game
    bots: int = 0
    level: str = "easy"
    minutes: int | None = MINUTES
    first_time: bool = False

    @property
    def box(self) -> Box:
        return box_of(self.game)

    @property
    def rules(self) -> Mapping[str, Any]:
        return self.settings.get(self.game, self.box.settings)

    @property
    def bot(self) -> str:
        """A game may have levels of its own."""
        return self.level if self.level in self.box.levels else self.box.levels[0]

    def change(self, verb: str, rest: str) -> None:
        match verb:
            case "game" | "level":
                setattr(self, verb, rest)
            case "bots":
                self.bots = int(rest)
            case "minutes":
                self.minutes = int(rest) or None
            case "first":
                self.first_time = rest == "yes"
            case "set":
                self.settings[self.game] = self.box.playing().change(self.rules, rest)


def share_out(
    units: Sequence[int], size: int, earlier: Iterable[Sequence[int | None]], seed: int
) -> list[list[int]]:
    """Even tables of at most `size`, with few of the pairs that shared an `earlier` one."""
    met = Counter(pair for table in earlier for pair in permutations(table, 2))
    chance, count = random.Random(seed), math.ceil(len(units) / size)
    order = chance.sample(units, len(units))  # place n is at table n % count

    def repeats(place: int) -> int:
        return sum(met[order[place], other] for other in order[place % count :: count])

    for _try in range(TRIES * len(order) if count > 1 else 0):
        a = chance.randrange(len(order))
        if own := repeats(a):
            b = chance.randrange(len(order))
            before = own + repeats(b)
            order[a], order[b] = order[b], order[a]
            if repeats(a) + repeats(b) > before:
                order[a], order[b] = order[b], order[a]
    return [order[index::count] for index in range(count)]
