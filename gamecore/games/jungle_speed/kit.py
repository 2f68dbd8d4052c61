"""The drawing and words of Jungle Speed; see `gamecore.box.kit`."""

from collections.abc import Collection, Sequence

from gamecore.engine import Move
from gamecore.games.jungle_speed.rules import DECK, GRABS, PLAYERS, JungleSpeed, JungleView, parse
from gamecore.games.jungle_speed.table import art, draw, flights, picture
from gamecore.games.jungle_speed.words import (
    card_name,
    describe,
    how_to_move,
    move_name,
    refuse,
    tell,
)
from gamecore.text import _

TITLE = "Jungle Speed"
RULES = tuple(f"J{number}" for number in range(1, 22))


def complete(notation: str, view: JungleView, picked: Collection[int]) -> str:
    return notation


def presses(move: Move, view: JungleView) -> list[str]:
    return [f"move {move}"]


def stand_in(game: JungleSpeed, learner: int, patient: bool = True) -> Move | None:
    """Grab by right, flip in turn. A patient table lets the learner grab first."""
    mine = game.view(learner).legal_moves()
    if game.is_over or (patient and game.may_grab(learner)):
        return None
    for seat in game.still_in:
        if seat != learner and game.may_grab(seat):
            return GRABS[seat]
    first = game.legal_moves()[0]
    return None if first in mine else first


def set_up(game: JungleSpeed, names: Sequence[str]) -> list[str]:
    spare = _("Còn dư {n} lá: lật ngửa và đặt dưới cây Totem.", n=len(game.pot))
    return [
        _("Dựng cây Totem ở giữa bàn, chỗ ai cũng với tới."),
        _(
            "Trộn {cards} lá bài, chia úp cho mỗi người {n} lá. Không ai được xem bài.",
            cards=sum(DECK.values()),
            n=game.draw_sizes[0],
        ),
        spare if game.pot else _("Chia vừa hết, nên dưới cây Totem chưa có lá nào."),
        _("Chọn một người lật trước, rồi đi theo chiều kim đồng hồ."),
    ]
