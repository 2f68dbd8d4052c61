"""What practice, quizzes, the drill and the puzzle need of a game."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol

from gamecore.drawing import Line
from gamecore.drawing.ask import Ask
from gamecore.engine import Game, Move

Kinds = Mapping[str, Sequence[Callable[[Random], Ask]]]  # each rule's kinds of question


class Questions(NamedTuple):
    kinds: Kinds
    kinds_for: Callable[..., Kinds] | None = None  # takes settings, if the questions follow them


class Lookalikes(Protocol):
    """Two cards that are identical or only alike. A pair is any key for their shapes."""

    def deal(self, chance: Random, weights: Mapping[Any, float]) -> tuple[str, str]: ...
    def pair_of(self, cards: Sequence[str]) -> Any: ...
    def example(self, pair: Any) -> tuple[str, str]: ...
    def is_match(self, cards: Sequence[str]) -> bool: ...
    def compare(self, cards: Sequence[str]) -> str: ...


class Posed(NamedTuple):
    """A position in which one move is clearly the best for the seat to move."""

    position: Game
    costs: Mapping[Move, float]  # the points that each legal move loses against the best
    reasons: Sequence[Line]  # for the best move, the main one first


Poser = Callable[[Random], Posed]
