"""A game's drawing and words: all that a lesson's steps need besides the rules."""

from collections.abc import Collection, Iterable, Sequence
from types import SimpleNamespace
from typing import Any, Protocol, cast

from markupsafe import Markup

from gamecore.drawing import Flight, Line, Scene
from gamecore.engine import Event, IllegalMove, Move

Names = Sequence[str]


class Kit(Protocol):
    TITLE: str
    PLAYERS: range
    RULES: tuple[str, ...]

    def parse(self, move: object) -> Move: ...

    def art(self, macro: str, *args: object) -> Markup:
        """A macro of the game's `art.html`, which has at least `cover`."""

    def draw(self, scene: Scene) -> Markup:
        """The table. Its buttons press `move NOTATION`, `pick INDEX` or `drop INDEX`."""

    def picture(self, cards: Sequence[str], marked: bool = False) -> Markup: ...
    def flights(self, events: Sequence[Event]) -> Iterable[Flight]: ...

    def complete(self, notation: str, view: Any, picked: Collection[int]) -> str:
        """A button's notation, with the picked cards filled in."""

    def presses(self, move: Move, view: Any) -> list[str]:
        """What a learner presses on the table to make this move."""

    def stand_in(self, game: Any, learner: int, patient: bool = True) -> Move | None:
        """A plain move for the other seats, or None while the table waits for the learner."""

    def card_name(self, card: str) -> str: ...
    def move_name(self, move: Move, view: Any) -> str: ...
    def describe(self, view: Any) -> str: ...
    def tell(
        self, events: Sequence[Event], before: Any, view: Any, names: Names
    ) -> Iterable[Line]: ...
    def refuse(self, error: IllegalMove, view: Any, names: Names) -> str: ...
    def how_to_move(self) -> str: ...

    def set_up(self, game: Any, names: Names) -> list[str]:
        """How to lay out the real box as this game was dealt."""


def tableless(title: str, rules: Iterable[str]) -> Kit:
    """For a subject that is no game. A question with no table uses no more of a kit than this."""
    return cast(Kit, SimpleNamespace(TITLE=title, RULES=tuple(rules)))
