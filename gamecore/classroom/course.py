"""The lessons that a class can take, loaded from the notebooks themselves."""

import base64
import hashlib
import re
from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import count
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import Markup

from gamecore.activities import Activity
from gamecore.lessons import outputs
from gamecore.lessons.editions import editions
from gamecore.lessons.notebook import Cell, Notebook
from gamecore.lessons.prose import Prose
from gamecore.lessons.rehearsal import rehearse
from gamecore.lessons.shelf import Shelf
from gamecore.text import SOURCE, _, language, speaking

BIG_PICTURE = re.compile(r' src="data:(image/[\w+.-]+);base64,([\w+/=]{2000,})"')


class Page(NamedTuple):
    """A step's text and its board, if it has one. A second board under a heading is a new page."""

    id: str
    title: str
    before: Markup
    activity: Activity | None = None
    after: Markup = Markup()


class Lesson(NamedTuple):
    name: str
    title: str
    game: str | None
    pages: list[Page]


def _pages(notebook: Notebook, parts: Mapping[str, list[Markup | Activity]]) -> list[Page]:
    pages = []
    for section in notebook.sections:
        text, mine = Markup(), list[Page]()
        for cell in section.cells:
            ids = map(cell.board_id, count())
            for part in parts[cell.id]:
                if isinstance(part, Activity):
                    mine.append(Page(next(ids), section.title, text, part))
                    text = Markup()
                else:
                    text += part
        if mine:
            pages += [*mine[:-1], mine[-1]._replace(after=text)]
        elif text:
            pages.append(Page(section.id, section.title, text))
    return pages


def _address(name: str) -> str | None:
    """A pupil can't follow a link to a notebook, as it is the teacher who picks the lesson."""
    return None if name.endswith(".ipynb") else f"/files/{quote(name)}"


class Course:
    """`skipped` names each file, cell and picture that a class can't use, and says why."""

    def __init__(self, shelf: Shelf, say: Callable[[str], object] = lambda text: None) -> None:
        self.shelf = shelf
        self.lessons: dict[str, Lesson] = {}
        self.files: dict[str, Path] = {}  # those that a lesson links to
        self.pictures: dict[str, tuple[str, bytes]] = {}
        self._twins: dict[tuple[str, str], Lesson] = {}
        notebooks, self.skipped = shelf.all()
        self.editions = {notebook.name: editions(notebook) for notebook in notebooks}
        notebooks = [each for each in notebooks if each.about.get("class", True)]
        if own := [each for each in notebooks if not shelf.is_ours(each.name)]:
            say(_("Đang chạy thử các notebook của thầy cô…"))
        stuck = rehearse(own)
        for notebook in notebooks:
            is_twin = notebook.language != SOURCE and notebook not in own
            if not is_twin and (lesson := self._load(notebook, stuck.get(notebook.name, {}))):
                if any(lesson.title == each.title for each in self.lessons.values()):  # a copy
                    lesson = lesson._replace(title=f"{lesson.title} ({notebook.name})")
                self.lessons[notebook.name] = lesson

    def spoken(self, name: str) -> Lesson:
        """In the reader's language, if it has a twin there, but always under its own name."""
        key = name, language()
        if key not in self._twins:
            twin = self.shelf.twin(*key)
            found = self._load(self.shelf.open(twin)) if twin and twin != name else None
            self._twins[key] = (found or self.lessons[name])._replace(name=name)
        return self._twins[key]

    def _load(self, notebook: Notebook, skip: Mapping[str, str] = {}) -> Lesson | None:
        prose = Prose(notebook, _address, sealed=True)
        parts: dict[str, list[Markup | Activity]] = defaultdict(list)
        seen = [cell for section in notebook.sections for cell in section.cells]
        texts = [(cell, None) for cell in seen if cell.kind == "markdown"]
        ids = {cell.id for cell in seen}
        for cell, shown in [*texts, *notebook.run(skip)]:
            if isinstance(shown, BaseException):
                prose.problems.append(outputs.reason(shown))
            elif isinstance(shown, Activity):
                parts[cell.id].append(shown)
            elif cell.id in ids:
                with speaking(notebook.language):
                    html = prose(cell) if shown is None else outputs.output(shown, prose)
                if html is None:
                    prose.problems.append(_("Lớp học không hiện được widget của ô này."))
                elif html:
                    parts[cell.id].append(Markup(BIG_PICTURE.sub(self._set_apart, html)))
            self._note(notebook, cell, prose.problems)
            prose.problems.clear()
        self.files.update(prose.linked)
        if known := self.editions.get(notebook.name):
            for cell in notebook.code:  # a cell's later boards have its edition too
                boards = sum(isinstance(part, Activity) for part in parts[cell.id])
                known.update({cell.board_id(n): known[cell.id] for n in range(boards)})
        about = (notebook.name, notebook.title, notebook.about.get("game"))
        return Lesson(*about, pages) if (pages := _pages(notebook, parts)) else None

    def _set_apart(self, picture: re.Match[str]) -> str:
        """A page's text goes to a phone after every press, but this then goes only once."""
        try:
            content = base64.b64decode(picture[2])
        except ValueError:
            return picture[0]
        name = hashlib.sha256(content).hexdigest()[:20]
        self.pictures[name] = picture[1], content
        return f' src="/pictures/{name}"'

    def _note(self, notebook: Notebook, cell: Cell, problems: list[str]) -> None:
        for why in dict.fromkeys(problems):
            number = [each.id for each in notebook.cells if each.kind == cell.kind].index(cell.id)
            text = _("Ở ô chữ thứ {n} của “{name}”: {why}")
            if cell.kind == "code":
                text = _("Ở ô lệnh thứ {n} của “{name}”: {why}")
            self.skipped.append(text.format(n=number + 1, name=notebook.name, why=why))
