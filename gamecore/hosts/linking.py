"""Where a notebook's links lead in the app."""

from pathlib import Path
from urllib.parse import quote

from gamecore.lessons.notebook import Notebook
from gamecore.lessons.prose import Prose

LINKED: dict[str, Path] = {}  # what the pages so far link to: all that `files/` serves


def prose(notebook: Notebook) -> Prose:
    def address(name: str) -> str:
        home = "../" * (notebook.name.count("/") + 1)
        return home + ("open/" if name.endswith(".ipynb") else "files/") + quote(name)

    reader = Prose(notebook, address)
    reader.linked = LINKED
    return reader
