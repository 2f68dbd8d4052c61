"""Questions pasted from Word or Excel. What can't be read is named, and never guessed."""

import re

from gameclass import Refusal
from gameclass.decoding import decode
from gameclass.questions import prose, rows
from gameclass.questions.model import Reading
from gamecore.text import _, composed

TEXT_LIMIT, LINE_LIMIT, LINES_LIMIT = 200_000, 4000, 10_000
SIZE_LIMIT = 4 * TEXT_LIMIT  # bytes
INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u202a-\u202e\u2060\xad]")
# Bold type and a question's heading, as a chat writes them.
BOLD = re.compile(r"(?<![\w*)])\*\*([^\s*][^*\n]*)\*\*(?![\w*])|^#{2,4} ", re.MULTILINE)


def read_file(content: bytes) -> Reading:
    if len(content) > SIZE_LIMIT:
        raise Refusal(_("Đoạn này dài quá {n} ký tự. Hãy dán từng phần một.", n=TEXT_LIMIT))
    if (text := decode(content)) is None or "\0" in text:
        raise Refusal(_("Hãy chép các câu hỏi vào một tệp .txt, và lưu với bảng mã UTF-8."))
    return read(text)


def read(pasted: str) -> Reading:
    if len(pasted) > TEXT_LIMIT:
        raise Refusal(_("Đoạn này dài quá {n} ký tự. Hãy dán từng phần một.", n=TEXT_LIMIT))
    text = BOLD.sub(r"\1", composed(INVISIBLE.sub("", pasted)))
    lines = [re.sub(" {3,}", "  ", re.sub(r"[^\S\t]", " ", line)) for line in text.splitlines()]
    if not text.strip():
        raise Refusal(_("Ô này còn trống. Hãy chép các câu hỏi rồi dán vào."))
    if len(lines) > LINES_LIMIT:
        raise Refusal(_("Đoạn này dài quá {n} dòng. Hãy dán từng phần một.", n=LINES_LIMIT))
    for number, line in enumerate(lines, 1):
        if len(line) > LINE_LIMIT:
            text = _("Dòng {n} dài quá {limit} ký tự. Mỗi câu hỏi cần bắt đầu ở một dòng mới.")
            raise Refusal(text.format(n=number, limit=LINE_LIMIT))
    return rows.read(lines) or prose.read(lines)
