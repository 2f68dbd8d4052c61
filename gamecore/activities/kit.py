"""Short ways to the parts of a game's box that many screens use."""

from collections.abc import Mapping
from functools import cache
from types import ModuleType

from gamecore.box.kit import Kit
from gamecore.games import GAMES, box_of
from gamecore.text import language


def game_name(game: ModuleType | str) -> str:
    return game if isinstance(game, str) else game.__name__.rpartition(".")[2]


def kit_of(game: str) -> Kit:
    return box_of(game).kit()


def rule_titles(*games: str) -> Mapping[str, str]:
    """In the rulebooks' order. With no game named, every game's."""
    return _rule_titles(games or tuple(GAMES), language())


@cache
def _rule_titles(games: tuple[str, ...], language: str) -> Mapping[str, str]:
    return {entry.rule: entry.title for game in games for entry in box_of(game).entries()}
