"""The register of games. Each is a folder here, and declares itself in a `Box`."""

from collections.abc import Mapping
from typing import Any

from gamecore.box import LEVELS as LEVELS
from gamecore.box import Box
from gamecore.engine import InvalidPosition, fields
from gamecore.games.jungle_speed.box import BOX as JUNGLE_SPEED
from gamecore.games.tropichaos.box import BOX as TROPICHAOS

GAMES = {box.name: box for box in (TROPICHAOS, JUNGLE_SPEED)}


def box_of(game: object) -> Box:
    return GAMES[fields.word("game", game, GAMES)]


def with_questions() -> list[str]:
    return [box.name for box in GAMES.values() if box.questions]


def new_game(game: str, players: int = 2, seed: int | None = None, **settings: Any) -> Any:
    """Deal a game. Tropichaos takes `track=[...]`, Jungle Speed `rules="quick"`."""
    box = box_of(game)
    for name in settings.keys() - box.settings.keys():
        raise InvalidPosition(name, f"is not a setting of {game}")
    return box.new_game(players, seed, **settings)


def from_dict(data: Mapping[str, Any]) -> Any:
    """The position that `to_dict` wrote, or one written by hand."""
    if not isinstance(data, Mapping):
        raise InvalidPosition("game", f"a position is a dictionary, not {type(data).__name__}")
    return box_of(data.get("game")).from_dict(data)


def make_bot(game: str, level: str = "medium", seed: int | None = None) -> Any:
    """A player: `bot(view)` gives its move. A Jungle Speed bot gives None while it only watches."""
    box = box_of(game)
    return box.need(box.make_bot, "bots")(fields.word("level", level, box.levels), seed)
