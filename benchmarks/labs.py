"""How long each simulation of labs 1 and 2 keeps a pupil waiting, at its default size.

Run `python benchmarks/labs.py`. "wait" is the CPU time of a first run, its plot included, plus the
board's pauses between chunks. "chunk" is the longest that it holds up a class server.
"""

import time

from gamecore.activities import TICK
from gamecore.labs.simulations import PAUSE, Simulation
from gamecore.lessons.shelf import Shelf

LABS = ("vi/07-chiec-tui.ipynb", "vi/08-ban-hay-cho.ipynb")


def seconds(action, *arguments):
    start = time.process_time()
    action(*arguments)
    return time.process_time() - start


def main():
    print("| step | trials | wait, s | chunk, s | next pupil's CPU, s |\n|---|---|---|---|---|")
    for cell, step in (found for name in LABS for found in Shelf().open(name).run()):
        if isinstance(step, Simulation):
            presses = ["run", *[TICK] * step.chunks]
            first, second = (
                [seconds(board.press, press) for press in presses]
                for board in (step.fresh(), step.fresh())
            )
            wait = sum(first) + step.chunks * PAUSE / 1000
            times = f"{wait:.2f} | {max(first):.2f} | {sum(second):.3f}"
            print(f"| `{cell.id}` | {step.size(step.value)} | {times} |")


if __name__ == "__main__":
    main()
