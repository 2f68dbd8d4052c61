"""A yardstick for the bots: a player that solves its own hand and the marker by value iteration.

It maximises its own score. Its model has the opening bag's odds throughout, a market dealt afresh
each turn, and rivals who take on three turns in four. It plays the real market by those values,
and counts the risk of overstock.
"""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product

from gamecore.engine import Move
from gamecore.games.tropichaos.rules import (
    DECK,
    FRUIT,
    HAND_LIMIT,
    Cards,
    TropichaosView,
    earnings,
    hand_moves,
    valid_market,
    without,
)

Values = dict[tuple[Cards, int], float]  # by hand and marker; 0 from the blue space on

SEASON = DECK["season"] / (sum(DECK.values()) - 3)
TAKE_RATE = 0.75
HANDS = [h for n in range(HAND_LIMIT + 1) for h in combinations_with_replacement(FRUIT, n)]
MARKETS = Counter(tuple(sorted(m)) for m in product(FRUIT, repeat=3) if valid_market(m))


def plus(hand: Cards, card: str) -> Cards:
    return tuple(sorted((*hand, card)))


def drawn(values: Values, hand: Cards, marker: int) -> float:
    """The mean value once a take's season cards have moved the marker."""
    if (hand, marker) not in values:
        return 0
    return (1 - SEASON) * values[hand, marker] + SEASON * drawn(values, hand, marker + 1)


def worth(
    move: Move, hand: Cards, market: Cards, track: Cards, marker: int, after: Values
) -> float:
    if move.verb == "sell":
        return earnings(move.words, track[marker]) + after[without(hand, move.words), marker]
    if move.verb == "swap":
        return after[plus(without(hand, move.words), market[0]), marker]
    card = market[int(move.words[0])]
    first, second = without(market, [card])
    return drawn(after, plus(hand, card), marker) - (first == second) / len(FRUIT)


@cache
def solve(track: Cards, players: int) -> Values:
    """The value of each hand and marker just after one's own turn."""
    after: Values = dict.fromkeys(product(HANDS, range(len(track))), 0.0)
    while True:
        new = {
            (hand, marker): sum(
                ways
                * max(worth(m, hand, market, track, marker, after) for m in hand_moves(hand, None))
                for market, ways in MARKETS.items()
            )
            / MARKETS.total()
            for hand, marker in after
        }
        for _ in range(players - 1):
            new = {at: TAKE_RATE * drawn(new, *at) + (1 - TAKE_RATE) * new[at] for at in new}
        if max(abs(new[at] - after[at]) for at in new) < 1e-4:
            return new
        after = new


def play(view: TropichaosView) -> Move:
    after, hand = solve(view.track, view.players), tuple(sorted(view.hand))
    return max(
        view.legal_moves(),
        key=lambda move: worth(move, hand, view.market, view.track, view.marker, after),
    )
