"""Positions from made-up games in which the planner finds one move clearly the best."""

from collections.abc import Iterator
from random import Random

from gamecore.box.study import Posed
from gamecore.engine import Move
from gamecore.games.tropichaos import coach, planner
from gamecore.games.tropichaos.positions import new_game
from gamecore.games.tropichaos.rules import TAKES, Tropichaos

CLEAR = 1.0  # the points by which the best move beats every other
SINCE = 6  # the second year has every season, and half the track is planned in half the time
TAKE_RATE = 0.75


def pose(chance: Random) -> Posed:
    # The kind is drawn first, or most answers would be to sell everything.
    wanted = chance.choice(("take", "take", "sell all", "sell half"))
    for game in _positions(chance):
        view = game.view(0)
        values = planner.values(view, SINCE)
        best = max(values, key=values.__getitem__)
        costs = {move: values[best] - value for move, value in values.items()}
        others = [move for move in costs if _cards(game, move) != _cards(game, best)]
        if _kind(game, best) == wanted and all(costs[move] >= CLEAR for move in others):
            break
    return Posed(game, costs, coach.reasons(view, best))


def _positions(chance: Random) -> Iterator[Tropichaos]:
    """Endless turns of seat 0, on each of which it may take or sell."""
    while True:
        game = new_game(2, chance.randrange(10**9))
        while not game.is_over:
            moves = game.legal_moves()
            takes = [move for move in moves if move in TAKES]
            if game.turn == 0 and game.marker >= SINCE and takes and len(game.hands[0]) > 1:
                yield game
            game = game.play(
                chance.choice(takes if takes and chance.random() < TAKE_RATE else moves)
            )


def _cards(game: Tropichaos, move: Move) -> object:
    """Taking one kiwi or the other is the same move."""
    return game.market[int(move.words[0])] if move in TAKES else move.words


def _kind(game: Tropichaos, move: Move) -> str:
    if move in TAKES:
        return "take"
    return "sell all" if len(move.words) == len(game.hands[0]) else "sell half"
