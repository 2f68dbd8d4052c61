"""A question as plain data, for a board, a class quiz or paper."""

from collections.abc import Sequence
from typing import NamedTuple

from gamecore.engine import Game


class Option(NamedTuple):
    label: str
    right: bool
    why: str = ""  # said when it is chosen
    cards: tuple[str, ...] = ()  # drawn in place of the label


class Ask(NamedTuple):
    rule: str
    task: str
    options: Sequence[Option]
    explain: str
    position: Game | None = None
    moves: Sequence[str] = ()  # played out on the table once an answer is given
    seat: int = 0
    names: Sequence[str] | None = None
    figure: str = ""  # HTML, drawn where there is no table
