"""The Tropichaos bots against each other. Run `python benchmarks/bots.py [--games N]`."""

import argparse
import math
import statistics
import time
from collections.abc import Callable

import value_iteration

from gamecore.engine import Move
from gamecore.games.tropichaos import bots, planner
from gamecore.games.tropichaos.positions import new_game
from gamecore.games.tropichaos.rules import PLAYERS, TRACK, TropichaosView

YARDSTICK = "value iteration"
MATCHES = (  # the player, its rivals, and the number of seats
    ("hard", "medium", 2),
    ("hard", YARDSTICK, 2),
    (YARDSTICK, "medium", 2),
    ("medium", "easy", 2),
    ("hard", YARDSTICK, 4),
)


def player(name: str, seed: int) -> Callable[[TropichaosView], Move]:
    return value_iteration.play if name == YARDSTICK else bots.make_bot(name, seed)


def play(
    name: str, rival: str, players: int, deal: int, seat: int
) -> tuple[bool, float, list[float]]:
    """One game: whether `name` won, its lead over the rivals' mean, and its moves' seconds."""
    game, times = new_game(players, deal), []
    seats = [player(name if s == seat else rival, deal * players + s) for s in range(players)]
    while not game.is_over:
        view, start = game.view(game.turn), time.process_time()
        move = seats[game.turn](view)
        if game.turn == seat:
            times.append(time.process_time() - start)
        game = game.play(move)
    scores = list(game.scores())
    return game.places()[seat] == 1, scores.pop(seat) - statistics.mean(scores), times


def interval(sample: list[float]) -> str:
    margin = 1.96 * statistics.stdev(sample) / math.sqrt(len(sample))
    return f"{statistics.mean(sample):.1f} ± {margin:.1f}"


def match(name: str, rival: str, players: int, games: int) -> str:
    """Each deal is played from every seat. Those games are related, so a deal is one sample."""
    planner.solve(TRACK, players)  # set-up is timed apart
    if name == YARDSTICK:
        value_iteration.solve(TRACK, players)
    wins, leads, times = [], [], []
    for deal in range(games // players):
        won, lead, moves = zip(
            *(play(name, rival, players, deal, s) for s in range(players)), strict=True
        )
        wins.append(100 * statistics.mean(won))
        leads.append(statistics.mean(lead))
        times += [seconds for game in moves for seconds in game]
    cells = (name, rival, players, len(wins) * players, interval(wins), interval(leads))
    return f"| {' | '.join(map(str, cells))} | {1000 * statistics.mean(times):.2f} |"


def set_up(players: int) -> float:
    planner.solve.cache_clear()
    start = time.process_time()
    planner.solve(TRACK, players)
    return time.process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000, help="for each match (default 2000)")
    games, least = parser.parse_args().games, 2 * max(seats for *_, seats in MATCHES)
    if games < least:
        parser.error(f"--games must be at least {least}, for an interval")
    print("| player | against | seats | games | wins, % | lead, points | ms a move |")
    print("|---|---|---|---|---|---|---|")
    for name, rival, players in MATCHES:
        print(match(name, rival, players, games), flush=True)
    seconds = ", ".join(f"{set_up(players):.2f} s for {players}" for players in PLAYERS)
    print(f"\nSet-up of hard, on a track of {len(TRACK)}: {seconds} players.")


if __name__ == "__main__":
    main()
