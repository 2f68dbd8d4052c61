"""What a class list is, and how large it may be."""

import re
from typing import NamedTuple

from gameclass import Refusal
from gamecore.text import _

SIZE_LIMIT = 5 << 20
UNPACKED_LIMIT = 20 << 20
PUPIL_LIMIT = 500
NAME_LIMIT = 80
CODE_LIMIT = 40
ROW_LIMIT = 5000
COLUMN_LIMIT = 256
CELL_LIMIT = 200_000
SHEET_LIMIT = 100
FORMAT_LIMIT = 100_000  # a workbook's styles, merges, names and all else that is not a cell

Row = dict[int, str]
"""The cells that hold something, by column from 0."""
Grid = dict[int, Row]
"""The rows that hold something, by the number from 1 that a spreadsheet shows."""
Sheets = dict[str, Grid]
"""By title, which is "" for text."""
Roles = dict[int, str]
"""What columns hold: "number", "code", or a part of the name."""
NUMBER = re.compile(r"'?([0-9]{1,4})(?:[.,]0+|[.)/])?")


class Pupil(NamedTuple):
    number: int
    code: str
    name: str


class Roster(NamedTuple):
    pupils: list[Pupil]
    notes: list[str]


class BadRoster(Refusal):
    """A list that can't be read."""


def too_large() -> BadRoster:
    return BadRoster(
        _(
            "Bảng này quá lớn (tối đa {file} MB, {rows} dòng, {columns} cột, {cells} ô, "
            "{sheets} trang tính, {size} MB sau khi giải nén) hoặc có quá nhiều định dạng. "
            "Hãy chép riêng danh sách của một lớp rồi dán vào.",
            file=SIZE_LIMIT >> 20,
            rows=ROW_LIMIT,
            columns=COLUMN_LIMIT,
            cells=CELL_LIMIT,
            sheets=SHEET_LIMIT,
            size=UNPACKED_LIMIT >> 20,
        )
    )
