"""Finds the cells that never end, by running them first in a process that can be given up."""

import faulthandler
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Sequence

from gamecore.drawing import PACKAGE
from gamecore.lessons.notebook import Notebook
from gamecore.lessons.running import Runner
from gamecore.text import _

LIMIT = 30  # seconds for a cell
UNLIMITED = "slow"  # a cell with this tag takes as long as it needs
START = f"import sys; sys.path.append({str(PACKAGE.parent)!r}); import {__name__} as r; r._run()"


def too_long(limit: float) -> str:
    return _(
        "Ô này chạy quá {n} giây chưa xong. Nếu ô cần chạy lâu, hãy gắn thẻ (tag) “{tag}”.",
        n=limit,
        tag=UNLIMITED,
    )


def rehearse(notebooks: Sequence[Notebook], limit: float = LIMIT) -> dict[str, dict[str, str]]:
    """By notebook, what to give `Notebook.run` to skip."""
    skip: dict[str, dict[str, str]] = {notebook.name: {} for notebook in notebooks}
    while notebooks:
        job = pickle.dumps((notebooks, skip, limit))
        command = [sys.executable, "-P", "-c", START]
        report = subprocess.run(command, input=job, stdout=subprocess.PIPE, check=False).stdout
        if not report or report.endswith(b"done"):
            break
        book, number, since = report.split()[-3:]
        notebooks = notebooks[int(book) :]
        why = _("Ô này làm Python dừng đột ngột.")
        if time.time() - float(since) >= 0.9 * limit:
            why = too_long(limit)
        skip[notebooks[0].name][notebooks[0].code[int(number)].id] = why
    return skip


def _run() -> None:
    """Name each cell before it runs. The watchdog needs neither a signal nor Python's lock."""
    notebooks, skip, limit = pickle.load(sys.stdin.buffer)
    report, nowhere = os.dup(1), os.open(os.devnull, os.O_WRONLY)
    for stream in (1, 2):
        os.dup2(nowhere, stream)
    for book, notebook in enumerate(notebooks):
        runner = Runner(notebook.path, notebook.language)
        for number, cell in enumerate(notebook.code):
            if cell.id not in skip[notebook.name]:
                os.write(report, f"{book} {number} {time.time()} ".encode())
                if UNLIMITED not in cell.tags:
                    faulthandler.dump_traceback_later(limit, exit=True, file=nowhere)
                runner.run(cell.source)
                faulthandler.cancel_dump_traceback_later()
    os.write(report, b"done")
    os._exit(0)  # a thread that a cell started is not waited for
