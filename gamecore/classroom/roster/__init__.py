"""Reads a class list as a school keeps it, or says why it can't. See docs/class-lists.md."""

import re

from gamecore.classroom.roster import delimited, workbook
from gamecore.classroom.roster.model import (
    NAME_LIMIT,
    PUPIL_LIMIT,
    SIZE_LIMIT,
    BadRoster,
    Pupil,
    Roster,
)
from gamecore.classroom.roster.table import read_sheets, read_table
from gamecore.text import _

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

OLD_OFFICE = b"\xd0\xcf\x11\xe0"
OTHER_FILES = (b"%PDF", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"{\\rtf", b"Rar!")
# School software often gives a web page the extension .xls.
MARKUP = re.compile(r"<(\?xml|!doctype|html|table|meta)\b|^MIME-Version:", re.IGNORECASE)


def read_file(content: bytes) -> Roster:
    """A workbook or a text file, told apart by what it holds."""
    _check_size(len(content))
    if content.startswith(b"PK\x03\x04"):
        return read_sheets(workbook.sheets(content))
    if content.startswith(OLD_OFFICE) and "EncryptedPackage".encode("utf-16-le") in content:
        raise BadRoster(
            _("Tệp này có mật khẩu. Hãy mở bằng Excel, bỏ mật khẩu, lưu lại rồi chọn lại tệp.")
        )
    if content.startswith(OLD_OFFICE):
        raise _old_format()
    if content.startswith(OTHER_FILES):
        raise workbook.not_a_list()
    return read_text(delimited.decode(content))


def read_text(text: str) -> Roster:
    """Pasted cells, CSV, or one name a line."""
    _check_size(len(text))
    if MARKUP.search(text[:2000]):
        raise _old_format()
    return read_table(delimited.grid(text))


def _check_size(size: int) -> None:
    if size > SIZE_LIMIT:
        raise BadRoster(
            _(
                "Danh sách lớn hơn {limit} MB. Hãy chép riêng các cột STT và họ tên rồi dán vào.",
                limit=SIZE_LIMIT >> 20,
            )
        )


def _old_format() -> BadRoster:
    return BadRoster(
        _(
            "Tệp này ở dạng cũ (.xls, .doc) hoặc là trang web. Hãy mở tệp, rồi lưu lại bằng Excel "
            "ở dạng .xlsx, hoặc chép danh sách và dán vào."
        )
    )
