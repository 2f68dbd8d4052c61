"""The app's HTML. None of it needs a kernel, so a step's text shows before its board does."""

import os
from typing import Any

from gamecore.activities.kit import kit_of
from gamecore.games import GAMES
from gamecore.hosts.linking import prose
from gamecore.lessons.editions import editions
from gamecore.lessons.notebook import Notebook, Section
from gamecore.lessons.shelf import INSTALLED, PUBLISHED, Shelf
from gamecore.text import SOURCE, language
from gamecore.web.page import page


def learner() -> str:
    """Whose progress this is. A hub's users may share a browser; Binder's user is ever new."""
    on_binder = any(name.startswith("BINDER_") for name in os.environ)
    return "" if on_binder else os.environ.get("JUPYTERHUB_USER", "")


def _page(template: str, base_url: str, **context: Any) -> str:
    shared = {"home": f"{base_url}gamecore/", "learner": learner()}
    shared["same_language"] = "" if language() == SOURCE else f"?lang={language()}"
    return page(template, base_url=base_url, **shared, **context)


def summary_of(notebook: Notebook) -> Section | None:
    return next((section for section in notebook.sections if "summary" in section.tags), None)


def on_offer(shelf: Shelf) -> tuple[list[Notebook], list[str]]:
    """Ours in the reader's language, and all of a teacher's own."""
    notebooks, problems = shelf.all()
    return [n for n in notebooks if n.language == language() or n.name not in PUBLISHED], problems


def home(shelf: Shelf, base_url: str) -> str:
    notebooks, problems = on_offer(shelf)
    ours = [notebook for notebook in notebooks if notebook.name in PUBLISHED]
    games = [(kit_of(g), [each for each in ours if each.about.get("game") == g]) for g in GAMES]
    study = [notebook for notebook in ours if notebook.about.get("home") == "study"]
    labs = [notebook for notebook in ours if notebook.about.get("home") == "lab"]
    elsewhere = [notebook for notebook in ours if notebook.about.get("home") == "teachers"]
    placed = [*study, *labs, *elsewhere, *(notebook for _kit, some in games for notebook in some)]
    others = [notebook for notebook in notebooks if notebook not in placed]
    context = {"games": games, "others": others, "problems": problems, "summary_of": summary_of}
    return _page("hosts/home", base_url, study=study, labs=labs, editions=editions, **context)


def lesson(notebook: Notebook, base_url: str) -> str:
    """The top of the page. Voila streams the rest as the cells run."""
    stock_widgets = any("ipywidgets" in c.source for c in notebook.cells if c.kind == "code")
    context = {"notebook": notebook, "prose": prose(notebook), "stock_widgets": stock_widgets}
    return _page("hosts/app/lesson", base_url, editions=editions(notebook), **context)


def summary(notebook: Notebook, section: Section, base_url: str) -> str:
    return _page(
        "hosts/summary", base_url, notebook=notebook, section=section, prose=prose(notebook)
    )


def teachers(
    labs: list[Notebook], in_lab: list[tuple[Notebook, str | None]], problem: str, base_url: str
) -> str:
    from gamecore.handouts import plans, sheets, worksheets

    context = {
        "plans": {stem: plans.title(stem) for stem in plans.PLANS},
        "sheets": sheets.sheets(),
        "order": worksheets.Order(),
        "questions": worksheets.QUESTIONS,
        "variants": worksheets.VARIANTS,
        "seeds": worksheets.SEEDS,
        "installed": INSTALLED,
    }
    return _page("hosts/teachers", base_url, labs=labs, in_lab=in_lab, problem=problem, **context)


def error(message: str, base_url: str) -> str:
    return _page("hosts/error", base_url, message=message)
