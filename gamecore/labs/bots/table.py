"""What a pupil's bot is given, and how its answer becomes a move."""

import difflib
import re
import reprlib
import sys

from gamecore.engine import IllegalMove, MalformedMove, Move
from gamecore.games.tropichaos import kit, odds
from gamecore.games.tropichaos.rules import FRUIT, SEASONS, Tropichaos, earnings, price
from gamecore.text import _, unaccented

# What a table offers, each as it is used.
USES = {name: f"table.{name}" for name in ("market", "hand", "season", "spaces_left")}
USES |= {"price": "table.price(fruit)", "points": "table.points()", "risk": "table.risk(fruit)"}
# The game's words, by themselves and by their Vietnamese without its accents.
WORDS = {word: word for word in ("sell", *FRUIT, *SEASONS)}
WORDS |= {"ban": "sell", "xoai": "mango", "luu": "pomegranate"}
WORDS |= dict(zip(("xuan", "he", "thu"), SEASONS, strict=True))


class Misuse(ValueError):
    """A pupil's mistake, already in their words."""

    def __init__(self, text: str, rule: str = "") -> None:
        super().__init__(text)
        self.rule = rule

    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback through our own files."""
        return [str(self)]


class Table:
    """What the seat to move can see, as plain lists, strings and numbers."""

    def __init__(self, position: Tropichaos) -> None:
        if not isinstance(position, Tropichaos):
            text = _("Table cần một thế bài, như Table(position), chứ không phải {value}.")
            raise Misuse(text.format(value=shown(position)))
        self._view = view = position.view(position.turn)
        self.market, self.hand, self.season = list(view.market), list(view.hand), view.season
        self.spaces_left = len(view.track) - view.marker
        self._risks: dict[str, float] = {}

    def price(self, fruit: str, ahead: int = 0) -> int:
        """The fruit's price when the marker is `ahead` spaces on; 0 once the game has ended."""
        fruit, season = _fruit(fruit), self._season(ahead)
        return price(fruit, season) if season else 0

    def points(self, ahead: int = 0) -> int:
        """What the whole hand would sell for."""
        season = self._season(ahead)
        return earnings(self._view.hand, season) if season else 0

    def risk(self, fruit: str) -> float:
        """The chance that taking this fruit causes overstock; 0 if it is not in the market."""
        market = self._view.market
        if _fruit(fruit) not in market:
            return 0
        if fruit not in self._risks:
            tracer = sys.gettrace()
            sys.settrace(None)  # exact odds make thousands of calls, and the guard slows each
            try:
                self._risks[fruit] = float(odds.overstock(self._view, market.index(fruit)))
            finally:
                sys.settrace(tracer)
        return self._risks[fruit]

    def _season(self, ahead: object) -> str | None:
        if not isinstance(ahead, int) or ahead < 0:
            text = _("Số ô nhìn trước phải là 0, 1, 2, …, chứ không phải {value}.")
            raise Misuse(text.format(value=shown(ahead)))
        return next(iter(self._view.track[self._view.marker + ahead :]), None)

    def __repr__(self) -> str:
        return f"Table(season={self.season!r}, market={self.market}, hand={self.hand})"


def shown(value: object) -> str:
    """Short, and with no memory address."""
    return str(getattr(value, "__name__", None) or reprlib.repr(value))


def spelling_of(typed: object, guess: bool = True) -> str:
    """The game's word for "Xoài", "mùa thu" or, with `guess`, "pomegranat"; or nothing."""
    bare = unaccented(typed).strip() if isinstance(typed, str) else ""
    bare = re.sub(r"^(qua|trai|mua)[ _]", "", bare)
    near = difflib.get_close_matches(bare, WORDS, 1, 0.8 if guess else 1)
    return WORDS[near[0]] if near else ""


def _fruit(value: object) -> str:
    if isinstance(value, str) and value in FRUIT:
        return value
    text = _('Tên quả là "kiwi", "mango" hoặc "pomegranate", chứ không phải {value}.')
    said = [text.format(value=shown(value))]
    if (word := spelling_of(value)) in FRUIT:
        said.append(_('Hãy viết "{word}".', word=word))
    elif value in ("fruit", "best"):
        said.append(_("Hãy bỏ dấu nháy quanh {name}.", name=value))
    elif type(value) is int:
        said.append(_("Tên quả đứng trước, như table.price(table.market[0], 1)."))
    raise Misuse(" ".join(said))


def move_of(answer: object, game: Tropichaos) -> Move:
    """A fruit's name takes it, and "sell" sells the hand. The game's notation is read too."""
    view = game.view(game.turn)
    notation = answer.strip().lower() if isinstance(answer, str) else ""
    if notation in FRUIT:
        if notation not in view.market:
            text = _("Bot muốn lấy {fruit}, nhưng Chợ không có. Hãy chọn trong table.market.")
            raise Misuse(text.format(fruit=kit.card_name(notation)), "T6")
        notation = f"take {view.market.index(notation)}"
    try:
        move = kit.parse(kit.complete(notation, view, range(len(view.hand))))
        game.play(move)
    except MalformedMove:
        if (word := spelling_of(answer)) in ("sell", *FRUIT):
            text = _('Bot trả về {value}. Hãy viết "{word}".', value=shown(answer), word=word)
            raise Misuse(text) from None
        text = _('Bot trả về {value}. Bot cần trả về "sell", hoặc tên một quả ở Chợ như "{fruit}".')
        raise Misuse(text.format(value=shown(answer), fruit=view.market[0])) from None
    except IllegalMove as error:
        text = _("Bot trả về {value}, nhưng luật không cho. {why}")
        why = kit.refuse(error, view, ())
        raise Misuse(text.format(value=shown(answer), why=why), error.rule) from None
    return move


def swap(game: Tropichaos) -> Move:
    """After overstock a bot is not asked: it gives up its cheapest card."""
    return min(game.legal_moves(), key=lambda move: price(move.words[0], game.track[game.marker]))
