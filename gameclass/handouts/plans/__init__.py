"""Lesson plans in the form of Công văn 5512: a Markdown source each, built into a .docx."""

import re
from pathlib import Path

from gameclass.handouts.plans.filling import fill, lesson_values
from gamecore.lessons.shelf import Shelf

# Our own sources' headings, tables' rules and edges, emphasis, code and escapes.
MARKUP = re.compile(r"^#+ |^(?:\|-[-|]*|```.*)\n|^\| | \|$|\*+|`|\\(.)", re.MULTILINE)
PLANS = {  # each with its notebook
    "giao-an-tropichaos": "vi/01-hoc-tropichaos.ipynb",
    "giao-an-jungle-speed": "vi/02-hoc-jungle-speed.ipynb",
    "giao-an-chiec-tui": "vi/07-chiec-tui.ipynb",
    "giao-an-ban-hay-cho": "vi/08-ban-hay-cho.ipynb",
    "giao-an-viet-bot": "vi/09-viet-bot.ipynb",
}


def source(stem: str) -> str:
    """The text that a teacher may edit."""
    return Path(__file__).with_name(f"{stem}.md").read_text(encoding="utf-8")


def title(stem: str) -> str:
    heading = next(line for line in source(stem).splitlines() if line.startswith("# "))
    return heading.partition(": ")[2]


def finished(stem: str, kind: str, shelf: Shelf | None = None, edited: str | None = None) -> bytes:
    """As a "docx", "txt" or "md" file, with no placeholder. The same text gives the same bytes."""
    from gameclass.handouts.plans.word import document

    values = lesson_values(shelf or Shelf(), PLANS[stem], source(stem))
    markdown = fill(source(stem) if edited is None else edited, values).lstrip("\n")
    if kind == "txt":  # with the mark and the line ends by which any Notepad reads it rightly
        plain = MARKUP.sub(r"\1", markdown).replace("\n- ", "\n– ")
        return plain.replace("\n", "\r\n").encode("utf-8-sig")
    return document(markdown, title(stem)) if kind == "docx" else markdown.encode()
