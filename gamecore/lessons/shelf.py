"""The notebooks on offer: ours and a teacher's own."""

from pathlib import Path

from gamecore.drawing import PACKAGE
from gamecore.lessons.notebook import Notebook, UnreadableNotebook

# A wheel carries the notebooks inside the package; a checkout has them beside it.
INSTALLED = (PACKAGE / "notebooks").is_dir()
BUILT_IN = PACKAGE / "notebooks" if INSTALLED else PACKAGE.parent / "notebooks"


class Shelf:
    """Our notebooks and a teacher's own. Theirs stands in for one of ours of the same name."""

    def __init__(self, own: Path | None = None) -> None:
        self.own = own

    def paths(self) -> dict[str, Path]:
        """Looked up afresh, so that a notebook saved a moment ago is there."""
        return {
            path.relative_to(root).as_posix(): path
            for root in filter(None, (BUILT_IN, self.own))
            for path in sorted(root.rglob("*.ipynb"))
            if not any(part.startswith(".") for part in path.relative_to(root).parts)
        }

    def open(self, name: str) -> Notebook:
        """Raises KeyError for a name that is not on the shelf."""
        return Notebook(name, self.paths()[name])

    def twin(self, name: str, language: str) -> str | None:
        """The same notebook in another language. One that a teacher has changed has none."""
        paths, other = self.paths(), f"{language}/{name.partition('/')[2]}"
        ours = all(paths.get(each) == BUILT_IN / each for each in (name, other))
        return other if ours else None

    def all(self) -> tuple[list[Notebook], list[str]]:
        """The notebooks, and a sentence on each file that can't be read."""
        notebooks, problems = [], []
        for name, path in self.paths().items():
            try:
                notebooks.append(Notebook(name, path))
            except UnreadableNotebook as error:
                problems.append(str(error))
        return notebooks, problems
