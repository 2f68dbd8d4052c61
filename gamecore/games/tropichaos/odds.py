"""The exact chances of a take, from what one seat can see.

The seat remembers nobody else's takes, so each fruit that it cannot see is as likely as any other
to be in the bag. Season cards are never hidden anywhere but there.
"""

from fractions import Fraction
from typing import NamedTuple

from gamecore.games.tropichaos.rules import DECK, FRUIT, Cards, TropichaosView, valid_market


class Unseen(NamedTuple):
    """The cards that a seat cannot see."""

    fruit: dict[str, int]  # by kind: in the bag, or in the others' hands and piles
    seasons: int  # season cards in the bag
    bag: int  # all cards in the bag
    exact: bool  # false with a part of the deck, where the counts are estimates

    @property
    def total_fruit(self) -> int:
        return sum(self.fruit.values())

    def share(self, kind: str) -> Fraction:
        """The chance that a fruit from the bag is of this kind."""
        return Fraction(self.fruit[kind], self.total_fruit or 1)


class Refill(NamedTuple):
    """How a take ends: where the marker stops, and the fruit drawn, or None if the game ends."""

    marker: int
    fruit: str | None


def unseen(view: TropichaosView) -> Unseen:
    """Count what the seat cannot see. A lesson's short bag is taken for a sample of a full one."""
    seen = view.market + view.hand + sum(view.sold, ())
    fruit = {kind: DECK[kind] - seen.count(kind) for kind in FRUIT}
    seasons = DECK["season"] - view.marker
    dealt = len(view.market) + sum(view.hand_sizes) + sum(map(sum, view.sold_sizes))
    full_bag = sum(DECK.values()) - view.marker - dealt
    if view.bag_size < full_bag:
        seasons = round(Fraction(seasons * view.bag_size, full_bag))
    else:  # a position may leave in the bag the season cards that its marker has passed
        seasons += view.bag_size - full_bag
    return Unseen(fruit, seasons, view.bag_size, view.bag_size == full_bag)


def season_card(view: TropichaosView) -> Fraction:
    """The chance that the next draw is a season card."""
    cards = unseen(view)
    return Fraction(cards.seasons, cards.bag or 1)


def refills(view: TropichaosView) -> dict[Refill, Fraction]:
    """Every way that one take can end, with its chance. They are the same for all slots."""
    cards = unseen(view)
    seasons, bag, marker, reach = cards.seasons, cards.bag, view.marker, Fraction(1)
    chances = {}
    while reach and bag and marker < len(view.track):  # T7, T13
        again = Fraction(seasons, bag)
        for kind in FRUIT:
            chances[Refill(marker, kind)] = reach * (1 - again) * cards.share(kind)
        seasons, bag, marker, reach = seasons - 1, bag - 1, marker + 1, reach * again
    chances[Refill(marker, None)] = reach
    return {refill: chance for refill, chance in chances.items() if chance}


def season_change(view: TropichaosView) -> Fraction:
    """The chance that play goes on in another season after one take. The end is `game_end`."""
    ends = refills(view).items()
    return Fraction(sum(p for (at, fruit), p in ends if fruit and view.track[at] != view.season))


def game_end(view: TropichaosView) -> Fraction:
    """The chance that one take ends the game (T13)."""
    return Fraction(sum(p for refill, p in refills(view).items() if refill.fruit is None))


def glut(left: Cards) -> str | None:
    """The fruit, if any, that would cause overstock beside the two cards left by a take (T8)."""
    return next((kind for kind in FRUIT if not valid_market((*left, kind))), None)


def feared(view: TropichaosView, slot: int) -> str | None:
    """The fruit, if any, that must not refill this slot."""
    return None if view.is_over else glut(view.market[:slot] + view.market[slot + 1 :])


def overstock(view: TropichaosView, slot: int) -> Fraction:
    """The chance that taking from this slot causes overstock (T8)."""
    kind = feared(view, slot)
    if kind is None:
        return Fraction(0)
    return Fraction(sum(p for refill, p in refills(view).items() if refill.fruit == kind))
