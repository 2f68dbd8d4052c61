"""The lessons that a class can take, loaded from the notebooks themselves."""

from typing import NamedTuple

from markupsafe import Markup

from gamecore.activities import Activity
from gamecore.activities.layout import Still
from gamecore.engine import Game
from gamecore.lessons.editions import editions
from gamecore.lessons.mistakes import in_words
from gamecore.lessons.notebook import Cell, Notebook
from gamecore.lessons.prose import prose
from gamecore.lessons.shelf import Shelf
from gamecore.text import SOURCE, _, language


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


def _why_skipped(value: object) -> str:
    if isinstance(value, BaseException) and (text := in_words(value)):
        return text
    if isinstance(value, SyntaxError):
        return _("Ô này không phải là Python thuần (dòng {n}).", n=value.lineno)
    if isinstance(value, BaseException):
        return _("Ô này bị lỗi: {error}", error=f"{type(value).__name__}: {value}")
    return _("Ô này hiện {kind}, không phải một bước có bàn chơi.", kind=type(value).__name__)


def _pages(notebook: Notebook, boards: dict[str, Activity]) -> list[Page]:
    pages, html = [], prose(notebook)
    for section in notebook.sections:
        text, mine = Markup(), list[Page]()
        for cell in section.cells:
            if cell.kind == "markdown":
                text += html(cell)
            elif cell.id in boards:
                mine.append(Page(cell.id, section.title, text, boards[cell.id]))
                text = Markup()
        if mine:
            pages += [*mine[:-1], mine[-1]._replace(after=text)]
        elif text:
            pages.append(Page(section.id, section.title, text))
    return pages


class Course:
    """`skipped` names each file and cell that a class can't use, and says why."""

    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.lessons: dict[str, Lesson] = {}
        self._twins: dict[tuple[str, str], Lesson] = {}
        notebooks, self.skipped = shelf.all()
        self.editions = {notebook.name: editions(notebook) for notebook in notebooks}
        for notebook in notebooks:
            is_twin = notebook.language != SOURCE and shelf.is_ours(notebook.name)
            if (
                notebook.about.get("class", True)
                and not is_twin
                and (lesson := self._load(notebook))
            ):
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

    def _load(self, notebook: Notebook) -> Lesson | None:
        boards = {}
        for cell, value in notebook.run():
            board = getattr(value, "activity", value)  # a Board holds its step
            if isinstance(board, Activity):
                boards[cell.id] = board
            elif isinstance(board, Game):
                boards[cell.id] = Still(board)
            else:
                self._skip(notebook, cell, value)
        about = (notebook.name, notebook.title, notebook.about.get("game"))
        return Lesson(*about, _pages(notebook, boards)) if boards else None

    def _skip(self, notebook: Notebook, cell: Cell, value: object) -> None:
        number = [each for each in notebook.cells if each.kind == "code"].index(cell) + 1
        text = _("Bỏ qua ô lệnh thứ {n} của “{name}”. {why}")
        self.skipped.append(text.format(n=number, name=notebook.name, why=_why_skipped(value)))
