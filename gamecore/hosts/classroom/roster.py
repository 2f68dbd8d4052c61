"""The class-list reader, under the name that it was released with."""

from gamecore.classroom.roster import (
    NAME_LIMIT,
    PUPIL_LIMIT,
    SIZE_LIMIT,
    BadRoster,
    Pupil,
    Roster,
    read_file,
    read_text,
)

__all__ = [
    "NAME_LIMIT",
    "PUPIL_LIMIT",
    "SIZE_LIMIT",
    "BadRoster",
    "Pupil",
    "Roster",
    "read_file",
    "read_text",
]
