"""All that a notebook shows on a host with no kernel."""

from collections import defaultdict
from collections.abc import Mapping

from markupsafe import Markup

from gamecore.activities import Activity
from gamecore.lessons import outputs
from gamecore.lessons.notebook import Cell, Notebook
from gamecore.lessons.prose import Prose
from gamecore.text import _, speaking


class Contents:
    """By cell, `parts` has its text and boards in order, and `failures` why its code failed.

    `problems` has a sentence for the teacher on each thing that doesn't show.
    """

    def __init__(self, notebook: Notebook, prose: Prose, skip: Mapping[str, str] = {}) -> None:
        self.parts: dict[str, list[Markup | Activity]] = defaultdict(list)
        self.failures: dict[str, list[str]] = defaultdict(list)
        self.problems: list[str] = []
        seen = [cell for section in notebook.sections for cell in section.cells]
        texts = [(cell, None) for cell in seen if cell.kind == "markdown"]
        ids = {cell.id for cell in seen}
        for cell, shown in [*texts, *notebook.run(skip)]:
            if isinstance(shown, BaseException):
                prose.problems.append(why := outputs.reason(shown))
                self.failures[cell.id].append(why)
            elif isinstance(shown, Activity):
                self.parts[cell.id].append(shown)
            elif cell.id in ids:
                with speaking(notebook.language):
                    html = prose(cell) if shown is None else outputs.output(shown, prose)
                if html is None:
                    prose.problems.append(_("Widget của ô này chỉ hiện được trong Jupyter."))
                elif html:
                    self.parts[cell.id].append(html)
            self.problems += [placed(notebook, cell, why) for why in dict.fromkeys(prose.problems)]
            prose.problems.clear()

    def boards(self, cell: Cell) -> dict[str, Activity]:
        found = [part for part in self.parts[cell.id] if isinstance(part, Activity)]
        return {cell.board_id(index): board for index, board in enumerate(found)}


def placed(notebook: Notebook, cell: Cell, why: str) -> str:
    """A problem, and where the teacher will find it."""
    number = [each.id for each in notebook.cells if each.kind == cell.kind].index(cell.id)
    text = _("Ở ô chữ thứ {n} của “{name}”: {why}")
    if cell.kind == "code":
        text = _("Ở ô lệnh thứ {n} của “{name}”: {why}")
    return text.format(n=number + 1, name=notebook.name, why=why)
