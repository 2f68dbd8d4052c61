"""Scores a game that was played with the real box; see `gamecore.box.at_table`."""

from collections.abc import Sequence
from dataclasses import replace

from gamecore.box.at_table import Countable, Counts
from gamecore.drawing.entry import Figure
from gamecore.games.tropichaos import positions, rules, words
from gamecore.games.tropichaos.rules import DECK, FRUIT, SEASONS
from gamecore.games.tropichaos.table import art
from gamecore.text import _

PENALTY = "penalty"


def columns() -> list[Figure]:
    return [Figure(name, art("season_icon", s), s) for s, name in words.stripes().items()]


def tallies() -> list[Countable]:
    sales = [
        Countable(
            f"{fruit}-{season}",
            _(
                "{fruit} bán vào {season}",
                fruit=words.card_name(fruit),
                season=words.season_name(season),
            ),
            art("fruit", fruit),
            season,
        )
        for fruit in FRUIT
        for season in SEASONS
    ]
    return [*sales, Countable(PENALTY, _("Thẻ trừ điểm"), art("penalty"))]


def _sales(counts: Counts) -> rules.Sales:
    return tuple(
        tuple(fruit for fruit in FRUIT for _card in range(counts.get(f"{fruit}-{season}", 0)))
        for season in SEASONS
    )


def _ended(seats: Sequence[Counts]) -> rules.Tropichaos:
    game = positions.new_game(len(seats), seed=1)
    penalties = tuple(counts.get(PENALTY, 0) for counts in seats)
    return replace(
        game, marker=len(game.track), sold=tuple(map(_sales, seats)), penalties=penalties
    )


def impossible(seats: Sequence[Counts]) -> str:
    sold = [card for counts in seats for pile in _sales(counts) for card in pile]
    for fruit in FRUIT:
        if sold.count(fruit) > DECK[fruit]:
            text = _("Cả hộp chỉ có {n} thẻ {fruit}. Bạn đếm lại nhé.")
            return text.format(n=DECK[fruit], fruit=words.card_name(fruit))
    return ""


def points(counts: Counts) -> int:
    return rules.score(_sales(counts), counts.get(PENALTY, 0))


def places(seats: Sequence[Counts]) -> Sequence[int]:
    return _ended(seats).places()


def tie_break(seats: Sequence[Counts], names: Sequence[str]) -> str:
    line = words.tie_break(_ended(seats).view(0), names)
    return line.text if line else ""
