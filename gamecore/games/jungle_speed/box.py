"""Jungle Speed as hosts see it. Each function imports its part, so a lesson loads only its own."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from gamecore.box import Box, Chooser
from gamecore.games.jungle_speed import positions

if TYPE_CHECKING:
    from gamecore.box.at_table import Guide
    from gamecore.box.kit import Kit
    from gamecore.box.playing import InRealTime
    from gamecore.box.study import Lookalikes, Questions
    from gamecore.drawing.entry import Entry


def _kit() -> Kit:
    from gamecore.games.jungle_speed import kit

    return kit


def _bot(level: str, seed: int | None) -> Chooser:
    from gamecore.games.jungle_speed import bots

    return bots.make_bot(level, seed)


def _playing() -> InRealTime:
    from gamecore.games.jungle_speed import playing

    return playing


def _rulebook() -> list[Entry]:
    from gamecore.games.jungle_speed import rulebook

    return rulebook.entries()


def _synonyms() -> str:
    from gamecore.games.jungle_speed import rulebook

    return rulebook.synonyms()


def _questions() -> Questions:
    from gamecore.games.jungle_speed import questions

    return questions.QUESTIONS


def _lookalikes() -> Lookalikes:
    from gamecore.games.jungle_speed import lookalikes

    return lookalikes


def _guide() -> Guide:
    from gamecore.games.jungle_speed import guide

    return guide


BOX = Box(
    name="jungle_speed",
    new_game=positions.new_game,
    from_dict=positions.from_dict,
    settings={"rules": "rulebook"},
    style=Path(__file__).with_name("table.css"),
    kit=_kit,
    make_bot=_bot,
    levels=("gentle", "easy", "medium", "sharp", "hard"),
    in_real_time=_playing,
    rulebook=_rulebook,
    synonyms=_synonyms,
    questions=_questions,
    lookalikes=_lookalikes,
    guide=_guide,
)
