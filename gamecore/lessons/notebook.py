"""One notebook, read as plain JSON: its title, sections and steps."""

import ast
import hashlib
import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from gamecore.text import LANGUAGES, SOURCE, _, speaking

HEADING = re.compile(r"\s*(#{1,2})[ \t]+([^\n]+)\n?")


class UnreadableNotebook(ValueError):
    pass


class Cell(NamedTuple):
    id: str
    kind: str
    source: str
    tags: tuple[str, ...]
    attachments: dict[str, Any]


@dataclass
class Section:
    """What the app shows at once: from one `#` or `##` heading to the next."""

    id: str
    title: str
    chapter: bool
    tags: tuple[str, ...]
    cells: list[Cell] = field(default_factory=list)


class Notebook:
    def __init__(self, name: str, path: Path) -> None:
        self.name, self.path = name, path
        try:
            data = json.loads(path.read_bytes())  # bytes, so that a BOM or UTF-16 does no harm
            self.metadata: dict[str, Any] = dict(data.get("metadata", {}))
            self.about: dict[str, Any] = dict(self.metadata.get("gamecore", {}))
            self.cells = list(_cells(data["cells"]))
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            text = _("Không đọc được “{name}”: tệp bị hỏng hoặc không phải là notebook.", name=name)
            raise UnreadableNotebook(text) from error

    @property
    def language(self) -> str:
        """By its folder. A teacher's own notebook, in no such folder, is in Vietnamese."""
        folder = self.name.partition("/")[0]
        return folder if folder in LANGUAGES else SOURCE

    @property
    def key(self) -> str:
        """What progress is filed under. Twins in two languages share it."""
        return self.name.removeprefix(f"{self.language}/").removesuffix(".ipynb")

    @property
    def title(self) -> str:
        prose = "\n".join(cell.source for cell in self.cells if cell.kind == "markdown")
        heading = re.search(r"^\s*#+[ \t]+(.+)", prose, re.MULTILINE)
        return heading[1].strip() if heading else self.path.stem

    @cached_property
    def sections(self) -> list[Section]:
        """Cells tagged `notebook-only` are left out, and so is a heading with nothing under it."""
        sections = [Section("start", self.title, False, ())]
        for cell in self.cells:
            if cell.kind == "raw" or "notebook-only" in cell.tags:
                continue
            if cell.kind == "markdown" and (heading := HEADING.match(cell.source)):
                chapter = heading[1] == "#" and any(section.cells for section in sections)
                sections.append(Section(cell.id, heading[2].strip(), chapter, cell.tags))
                cell = cell._replace(source=cell.source[heading.end() :])
            if cell.source.strip() and not _only_imports(cell):
                sections[-1].cells.append(cell)
        return [section for section in sections if section.cells]

    def run(self) -> Iterator[tuple[Cell, object]]:
        """Run the code without a kernel, and give what each cell shows, or what it raised."""
        names: dict[str, Any] = {"__name__": "__notebook__", "input": None}  # nobody would answer
        for cell in self.cells:
            if cell.kind != "code":
                continue
            try:
                with speaking(self.language):
                    value = _shown_by(ast.parse(cell.source, self.name), self.name, names)
            except (Exception, SystemExit) as error:
                value = error
            if value is not None:
                yield cell, value


def _shown_by(code: ast.Module, file: str, names: dict[str, Any]) -> object:
    """As in Jupyter, a cell shows the value of its last expression."""
    last = code.body.pop() if code.body and isinstance(code.body[-1], ast.Expr) else None
    exec(compile(code, file, "exec"), names)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), file, "eval"), names)
    return None


def _cells(cells: list[dict[str, Any]]) -> Iterator[Cell]:
    taken: set[str] = set()
    for cell in cells:
        source = unicodedata.normalize("NFC", "".join(cell["source"])).replace("\r\n", "\n")
        # Notebooks older than format 4.5 have no cell ids; the text stands in for them.
        name = str(cell.get("id") or hashlib.sha256(source.encode()).hexdigest()[:8])
        while name in taken:
            name += "-2"
        taken.add(name)
        tags = tuple(cell.get("metadata", {}).get("tags", ()))
        yield Cell(name, cell["cell_type"], source, tags, cell.get("attachments", {}))


def _only_imports(cell: Cell) -> bool:
    try:
        body = ast.parse(cell.source).body if cell.kind == "code" else None
    except (SyntaxError, ValueError):
        return False
    return body is not None and all(
        isinstance(s, ast.Import | ast.ImportFrom) or ast.unparse(s).startswith("set_language(")
        for s in body
    )
