"""A kernel's outputs as the parts that a lesson's page puts in a cell, in their order."""

import logging
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from gamecore.lessons.display import PRINTED
from gamecore.lessons.outputs import output, reason_for
from gamecore.lessons.prose import Prose
from gamecore.text import speaking

BOARD = "application/vnd.gamecore.board+json"
log = logging.getLogger("gamecore")


def parts(prose: Prose, cell: Any) -> list[dict[str, Any]]:
    """Each is a `board`, some `html`, a `widget` for Voila to show, or why the cell `failed`."""
    notebook = prose.notebook
    seen = any(each.id == cell.id for section in notebook.sections for each in section.cells)
    outputs = [each for each in cell.outputs if seen or "data" not in each]
    with speaking(notebook.language):
        return [part for part in _parts(prose, outputs) if seen or "failed" in part]


def _parts(prose: Prose, outputs: list[Any]) -> Iterator[dict[str, Any]]:
    for stream, group in groupby(outputs, lambda each: each.get("name")):
        if stream:
            text = "".join(each.text for each in group)  # a kernel sends it in pieces
            if stream == "stdout":
                yield {"html": output({PRINTED: text}, prose)}
            elif text.startswith("UsageError: "):  # how IPython refuses a % line
                yield {"failed": reason_for(*text.strip().split(": ", 1))}
            else:
                log.warning("%s: %.2000s", prose.notebook.name, text.strip())
            continue
        for each in group:
            if each.output_type == "error":
                yield {"failed": reason_for(each.ename, each.evalue)}
            elif BOARD in each.data:
                yield {"board": each.data[BOARD]}
            elif (html := output(each.data, prose, each.metadata)) is not None:
                yield {"html": html}
            else:
                yield {"widget": {**each, "trusted": True}}
