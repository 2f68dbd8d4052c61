"""Generated probability questions on the games' own bag and deck, from Toán 6 to Toán 12."""

from __future__ import annotations

from typing import TYPE_CHECKING

from gamecore.box import Subject

if TYPE_CHECKING:
    from gamecore.box.kit import Kit
    from gamecore.box.study import Questions
    from gamecore.drawing.entry import Entry


def _kit() -> Kit:
    from gamecore.probability import syllabus

    return syllabus.kit()


def _entries() -> list[Entry]:
    from gamecore.probability import syllabus

    return syllabus.entries()


def _questions() -> Questions:
    from gamecore.probability import syllabus

    return syllabus.QUESTIONS


PROBABILITY = Subject(name="probability", kit=_kit, rulebook=_entries, questions=_questions)
