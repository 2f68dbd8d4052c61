"""The rules of Tropichaos, T1–T15."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations
from typing import Any, ClassVar, TypeVar

from gamecore.engine import Event, IllegalMove, MalformedMove, Move, fields, rank, split_move

Cards = tuple[str, ...]
Sales = tuple[Cards, ...]  # one pile for each of SEASONS
T = TypeVar("T")

PLAYERS = range(2, 6)  # T1
FRUIT = ("kiwi", "mango", "pomegranate")
DECK = {**dict.fromkeys(FRUIT, 16), "season": 12}  # T1
SEASONS = ("spring", "summer", "autumn")
PRICES = {"kiwi": (2, 1, 1), "mango": (1, 2, 1), "pomegranate": (0, 0, 3)}  # T9
HAND_LIMIT = 5  # T5
# Our assumption: the rulebook shows the track only in a picture.
TRACK = ("spring", "spring", "spring", "summer", "autumn", "autumn") * 2
TAKES = tuple(Move("take", (slot,)) for slot in "012")


def price(fruit: str, season: str) -> int:
    """What one fruit earns in a season (T9)."""
    return PRICES[fruit][SEASONS.index(season)]


def earnings(cards: Iterable[str], season: str) -> int:
    stripe = SEASONS.index(season)
    return sum([PRICES[fruit][stripe] for fruit in cards])


def valid_market(cards: Sequence[str]) -> bool:
    """Three fruit of at least two kinds (T2)."""
    return len(cards) == 3 and "season" not in cards and len(set(cards)) > 1


def starting_cards(players: int) -> tuple[int, ...]:
    """The last two seats start with one fruit; of two players, only the second (T3)."""
    return tuple(int(seat >= max(1, players - 2)) for seat in range(players))


def sale_sizes(held: int) -> set[int]:
    """An odd hand sells whole (T10); an even one whole or by half (T11)."""
    return {held} if held % 2 else {held, held // 2} - {0}


def score(sold: Sales, penalties: int) -> int:
    """Sales at the price of their season, minus penalties (T12, T14)."""
    return sum(map(earnings, sold, SEASONS)) - penalties


def parse(move: object) -> Move:
    verb, words = parsed = split_move(move)
    fruit = bool(words) and all(word in FRUIT for word in words)
    if parsed in TAKES or (verb == "swap" and fruit and len(words) == 1):
        return parsed
    if verb == "sell" and fruit:
        return Move(verb, tuple(sorted(words)))
    raise MalformedMove(f"{move!r} is not like 'take 0', 'swap mango' or 'sell kiwi mango'")


@cache
def hand_moves(hand: Cards, overstock: str | None) -> tuple[Move, ...]:
    if overstock:
        return tuple(Move("swap", (kind,)) for kind in FRUIT if kind in hand and kind != overstock)
    sales = {s for size in sale_sizes(len(hand)) for s in combinations(sorted(hand), size)}
    takes = TAKES if len(hand) < HAND_LIMIT else ()
    return (*takes, *(Move("sell", sale) for sale in sorted(sales)))


def _with(row: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    changed = list(row)
    changed[index] = value
    return tuple(changed)


def without(hand: Cards, cards: Iterable[str]) -> Cards:
    rest = list(hand)
    for card in cards:
        rest.remove(card)
    return tuple(rest)


@dataclass(frozen=True, slots=True)
class TropichaosTable:
    """What lies open for everyone to see."""

    track: tuple[str, ...]
    marker: int
    turn: int
    market: Cards  # two cards once the game is over, since the last slot is not refilled
    penalties: tuple[int, ...]
    slot: int | None  # the slot that awaits a swap, or that stayed empty at the end

    @property
    def players(self) -> int:
        return len(self.penalties)

    @property
    def is_over(self) -> bool:
        return self.marker == len(self.track) or len(self.market) < 3

    @property
    def season(self) -> str | None:
        """None on the blue space."""
        return self.track[self.marker] if self.marker < len(self.track) else None

    @property
    def overstock(self) -> str | None:
        """The fruit that fills the market while a swap is awaited (T8)."""
        return None if self.slot is None or self.is_over else self.market[0]


@dataclass(frozen=True, slots=True)
class TropichaosView(TropichaosTable):
    """Of other seats' hands and piles, only the sizes (T12)."""

    seat: int
    hand: Cards
    sold: Sales
    bag_size: int
    hand_sizes: tuple[int, ...]
    sold_sizes: tuple[tuple[int, ...], ...]
    final_sold: tuple[Sales, ...] | None  # the piles are turned over for scoring

    def legal_moves(self) -> tuple[Move, ...]:
        if self.is_over or self.seat != self.turn:
            return ()
        return hand_moves(self.hand, self.overstock)


def standings(sold: Sequence[Sales], penalties: Sequence[int]) -> list[tuple[int, ...]]:
    """Best is lowest: most points, most fruit sold, fewest penalties, latest seat (T15)."""
    return [
        (-score(piles, fine), -sum(map(len, piles)), fine, -seat)
        for seat, (piles, fine) in enumerate(zip(sold, penalties, strict=True))
    ]


@dataclass(frozen=True, slots=True)
class Tropichaos(TropichaosTable):
    name: ClassVar[str] = "tropichaos"

    bag: Cards
    hands: tuple[Cards, ...]
    sold: tuple[Sales, ...]
    events: tuple[Event, ...] = field(default=(), compare=False, repr=False)

    def legal_moves(self) -> tuple[Move, ...]:
        return () if self.is_over else hand_moves(self.hands[self.turn], self.overstock)

    def play(self, move: Move | str) -> "Tropichaos":
        legal = self.legal_moves()
        if not (isinstance(move, Move) and move in legal):
            move = parse(move)
            if move not in legal:
                raise self._refusal(move)
        if move.verb == "take":
            return self._take(int(move.words[0]))
        return self._sell(move.words) if move.verb == "sell" else self._swap(move.words[0])

    def scores(self) -> tuple[int, ...]:
        return tuple(map(score, self.sold, self.penalties))

    def places(self) -> tuple[int, ...]:
        return rank(standings(self.sold, self.penalties))

    def view(self, seat: int) -> TropichaosView:
        fields.number("seat", seat, 0, self.players - 1)
        return TropichaosView(
            self.track,
            self.marker,
            self.turn,
            self.market,
            self.penalties,
            self.slot,
            seat=seat,
            hand=self.hands[seat],
            sold=self.sold[seat],
            bag_size=len(self.bag),
            hand_sizes=tuple(map(len, self.hands)),
            sold_sizes=tuple(tuple(map(len, piles)) for piles in self.sold),
            final_sold=self.sold if self.is_over else None,
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.name,
            "version": fields.VERSION,
            "track": list(self.track),
            "marker": self.marker,
            "turn": self.turn,
            "market": list(self.market),
            "bag": list(self.bag),
            "hands": [list(hand) for hand in self.hands],
            "penalties": list(self.penalties),
            "sold": [dict(zip(SEASONS, map(list, piles), strict=True)) for piles in self.sold],
            "slot": self.slot,
        }

    @property
    def _next_seat(self) -> int:
        return (self.turn + 1) % len(self.hands)  # T4

    def _refusal(self, move: Move) -> IllegalMove:
        hand = self.hands[self.turn]
        if self.is_over:
            return IllegalMove("T13", "the game is over")
        if self.overstock:
            if move.verb != "swap":
                return IllegalMove("T8", "swap first")
            same = move.words[0] == self.overstock
            return IllegalMove("T8", "swap another kind" if same else "not in the hand")
        if move.verb == "swap":
            return IllegalMove("T8", "no overstock")
        if move.verb == "take":
            return IllegalMove("T5", "a full hand must sell")
        if not hand:
            return IllegalMove("T4", "an empty hand must take")
        rule = "T10" if len(hand) % 2 else "T11"
        if len(move.words) in sale_sizes(len(hand)):
            return IllegalMove(rule, "not in the hand")
        return IllegalMove(rule, "sell all" if rule == "T10" else "sell all or half")

    def _take(self, slot: int) -> "Tropichaos":
        seat, card, marker, bag = self.turn, self.market[slot], self.marker, self.bag
        place, end = f"market-{slot}", len(self.track)
        events = [Event("take", "T6", seat, (card,), place, f"hand-{seat}")]
        while bag and bag[0] == "season" and marker < end:
            bag, marker = bag[1:], marker + 1
            events.append(Event("season", "T7", seat, ("season",), "bag", "aside", marker))
        turn, penalties, open_slot = seat, self.penalties, None
        if marker == end or not bag:
            market, open_slot = self.market[:slot] + self.market[slot + 1 :], slot
            events.append(Event("end" if marker == end else "empty", "T13", seat))
        else:
            events.append(Event("refill", "T6", seat, bag[:1], "bag", place))
            market, bag = _with(self.market, slot, bag[0]), bag[1:]
            if valid_market(market):
                turn = self._next_seat
            else:
                penalties, open_slot = _with(penalties, seat, penalties[seat] + 1), slot
                events.append(Event("overstock", "T8", seat, market))
        hands = _with(self.hands, seat, (*self.hands[seat], card))
        table = (self.track, marker, turn, market, penalties, open_slot)
        return Tropichaos(*table, bag, hands, self.sold, tuple(events))

    def _swap(self, card: str) -> "Tropichaos":
        assert self.slot is not None
        seat, got = self.turn, self.market[self.slot]
        hand, place = f"hand-{seat}", f"market-{self.slot}"
        return replace(
            self,
            turn=self._next_seat,
            market=_with(self.market, self.slot, card),
            hands=_with(self.hands, seat, (*without(self.hands[seat], [card]), got)),
            slot=None,
            events=(
                Event("swap-out", "T8", seat, (card,), hand, place),
                Event("swap-in", "T8", seat, (got,), place, hand),
            ),
        )

    def _sell(self, cards: Cards) -> "Tropichaos":
        seat, season = self.turn, self.track[self.marker]
        stripe, piles = SEASONS.index(season), self.sold[seat]
        rule = "T10" if len(self.hands[seat]) % 2 else "T11"
        path = (f"hand-{seat}", f"sold-{seat}-{season}")
        event = Event("sell", rule, seat, cards, *path, earnings(cards, season), True)
        hands = _with(self.hands, seat, without(self.hands[seat], cards))
        sold = _with(self.sold, seat, _with(piles, stripe, cards + piles[stripe]))
        table = (self.track, self.marker, self._next_seat, self.market, self.penalties, None)
        return Tropichaos(*table, self.bag, hands, sold, (event,))
