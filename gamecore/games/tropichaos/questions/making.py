"""What the kinds of question share: positions from real games, and rows of options."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple, TypeVar

from gamecore.drawing import seat_names
from gamecore.drawing.ask import Ask, Option
from gamecore.engine import Move
from gamecore.games.tropichaos.positions import new_game
from gamecore.games.tropichaos.rules import (
    PLAYERS,
    TAKES,
    TRACK,
    Cards,
    Tropichaos,
    earnings,
    without,
)
from gamecore.games.tropichaos.words import card_name, price_sum
from gamecore.text import _, sentence

T = TypeVar("T")
GAMES = 5000  # a bound only: even on a track of one space, a kind needs far fewer


class Draft(NamedTuple):
    task: str
    options: Sequence[Option]
    explain: str
    position: Tropichaos | None = None
    moves: Sequence[Move] = ()


Builder = Callable[[Random, Tropichaos], Draft | None]


def generate(rule: str, build: Builder, rng: Random, track: Sequence[str] = TRACK) -> Ask:
    """Offer `build` the positions of random games until one suits it and gives it options."""
    for _game in range(GAMES):
        positions = _played(rng, track)
        rng.shuffle(positions)
        for game in positions:
            if (draft := build(rng, game)) and draft.options:
                task, options, explain, position, moves = draft
                seat = position.turn if position else 0
                return Ask(rule, task, options, explain, position, tuple(map(str, moves)), seat)
    raise RuntimeError(f"no position suits {build.__name__}")


def _played(rng: Random, track: Sequence[str]) -> list[Tropichaos]:
    """Every position of one game between casual players, who like a good price."""
    game = new_game(rng.choice(PLAYERS), rng.getrandbits(32), track)
    positions = [game]
    while moves := game.legal_moves():
        season = game.track[game.marker]
        good = [m for m in moves if m.verb == "sell" and earnings(m.words, season) > len(m.words)]
        keen = good if good and rng.random() < 0.4 else moves[: len(TAKES)]
        game = game.play(rng.choice(keen if rng.random() < 0.9 else moves))
        positions.append(game)
    return positions


def choices(
    rng: Random,
    right: T,
    misreadings: Iterable[tuple[T, str]],
    label: Callable[[T], str],
) -> list[Option]:
    return [
        Option(sentence(label(answer)), answer == right, why)
        for answer, why in _answers(rng, right, misreadings)
    ]


def rows(rng: Random, right: Cards, misreadings: Iterable[tuple[Cards, str]]) -> list[Option]:
    """Options drawn as cards. The same cards in another order are the same answer."""
    first = {tuple(sorted(right)): right}
    wrong = [(first.setdefault(tuple(sorted(row)), row), why) for row, why in misreadings]
    return [
        Option(sentence(in_order(row)), row == right, why, row)
        for row, why in _answers(rng, right, wrong)
    ]


def _answers(rng: Random, right: T, misreadings: Iterable[tuple[T, str]]) -> list[tuple[T, str]]:
    """The key and two or three wrong answers, shuffled; nothing if too few of them differ.

    Answers are compared as values, never as text. Of misreadings that agree, the first is named.
    The first wrong answer is the likeliest slip, so it is always offered.
    """
    wrong: dict[T, str] = {}
    for answer, why in misreadings:
        if answer != right:
            wrong.setdefault(answer, sentence(why))
    if len(wrong) < 2:
        return []
    likeliest, *rest = wrong.items()
    answers = [(right, ""), likeliest, *rng.sample(rest, min(2, len(rest)))]
    rng.shuffle(answers)
    return answers


def in_order(cards: Iterable[str]) -> str:
    return ", ".join(map(card_name, cards))


def added(cards: Sequence[str], season: str) -> str:
    return price_sum(sorted(cards), season)


def names_at(game: Tropichaos) -> tuple[str, ...]:
    """The learner sits in the seat to move."""
    return seat_names(game.players, game.turn)


def at_rest(game: Tropichaos) -> bool:
    """A turn is about to begin."""
    return not (game.is_over or game.overstock)


def may_take(game: Tropichaos) -> bool:
    return TAKES[0] in game.legal_moves()


def sales(game: Tropichaos) -> list[Move]:
    return [move for move in game.legal_moves() if move.verb == "sell"]


def stacked(game: Tropichaos, draws: Cards) -> Tropichaos | None:
    """The position with `draws` on top of the bag, if the bag holds them."""
    if any(game.bag.count(card) < draws.count(card) for card in draws):
        return None
    return replace(game, bag=draws + without(game.bag, draws))


def stated(game: Tropichaos, slot: int, draws: Cards) -> str:
    """The sentence that states a take and its hidden draws."""
    fruit = card_name(game.market[slot])
    if len(draws) == 1:
        text = _("Bạn lấy 1 {fruit} ở Chợ, rồi rút từ túi ra 1 {draws}.")
    else:
        text = _("Bạn lấy 1 {fruit} ở Chợ, và các thẻ sắp ra khỏi túi lần lượt là: {draws}.")
    return text.format(fruit=fruit, draws=in_order(draws))
