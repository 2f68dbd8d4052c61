"""What practice, quizzes and the drill need of a game."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple, Protocol

from gamecore.drawing.ask import Ask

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
