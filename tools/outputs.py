"""Runs the notebooks and stores each output's text and HTML alone, which is what nbval compares.

A stored widget would show "model not found" in a notebook that has not been run.
Each notebook's fingerprint is recorded too, by which teachers' untouched copies are known.
"""

import json
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from gamecore.lessons.notebook import Notebook
from gamecore.lessons.shelf import PUBLISHED, RECORD, fingerprint

STORED = ("text/plain", "text/html")
NOTEBOOKS = Path(__file__).parent.parent / "notebooks"


def rewrite(path: Path) -> None:
    notebook = nbformat.read(path, 4)
    client = NotebookClient(notebook, record_timing=False, store_widget_state=False)
    client.execute(cwd=str(path.parent))
    notebook.metadata.language_info = {"name": "python"}
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            if "data" in output:
                kept = {kind: data for kind, data in output.data.items() if kind in STORED}
                output.data, output.metadata = kept, {}
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def record(path: Path) -> None:
    name = path.resolve().relative_to(NOTEBOOKS.resolve()).as_posix()
    known, found = PUBLISHED.setdefault(name, []), fingerprint(Notebook(name, path))
    known += [] if found in known else [found]
    lines = (f" {json.dumps(name)}: {json.dumps(PUBLISHED[name])}" for name in sorted(PUBLISHED))
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8", newline="\n")


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or NOTEBOOKS.glob("*/*.ipynb")):
        rewrite(path)
        record(path)
        print("rewrote", path.name)
