"""Tropichaos as hosts see it. Each function imports its part, so a lesson loads only its own."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from gamecore.box import Box, Chooser
from gamecore.games.tropichaos import positions, rules

if TYPE_CHECKING:
    from gamecore.box.at_table import Guide, Scoring
    from gamecore.box.kit import Kit
    from gamecore.box.playing import InTurns
    from gamecore.box.study import Poser, Questions
    from gamecore.drawing.entry import Entry


def _kit() -> Kit:
    from gamecore.games.tropichaos import kit

    return kit


def _impossible() -> dict[str, str]:
    from gamecore.games.tropichaos import words

    return words.impossible()


def _bot(level: str, seed: int | None) -> Chooser:
    from gamecore.games.tropichaos import bots

    return bots.make_bot(level, seed)


def _playing() -> InTurns:
    from gamecore.games.tropichaos import playing

    return playing


def _rulebook() -> list[Entry]:
    from gamecore.games.tropichaos import rulebook

    return rulebook.entries()


def _synonyms() -> str:
    from gamecore.games.tropichaos import rulebook

    return rulebook.synonyms()


def _questions() -> Questions:
    from gamecore.games.tropichaos import questions

    return questions.QUESTIONS


def _puzzles() -> Poser:
    from gamecore.games.tropichaos import puzzles

    return puzzles.pose


def _guide() -> Guide:
    from gamecore.games.tropichaos import guide

    return guide


def _scoring() -> Scoring:
    from gamecore.games.tropichaos import scoring

    return scoring


BOX = Box(
    name="tropichaos",
    new_game=positions.new_game,
    from_dict=positions.from_dict,
    settings={"track": list(rules.TRACK)},
    style=Path(__file__).with_name("table.css"),
    kit=_kit,
    impossible=_impossible,
    make_bot=_bot,
    levels=("gentle", "easy", "medium", "sharp", "hard"),
    in_turns=_playing,
    rulebook=_rulebook,
    synonyms=_synonyms,
    questions=_questions,
    puzzles=_puzzles,
    guide=_guide,
    scoring=_scoring,
)
