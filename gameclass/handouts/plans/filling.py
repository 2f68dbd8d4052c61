"""Check a plan's source and put values in its placeholders. Nothing in it is evaluated."""

import re
import unicodedata
from collections.abc import Mapping
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path

from gameclass import Refusal
from gameclass.handouts.plans.numbers import numbers
from gamecore.activities import Activity
from gamecore.activities.question import Question
from gamecore.labs import Answer
from gamecore.lessons.notebook import UnreadableNotebook
from gamecore.lessons.rehearsal import rehearse
from gamecore.lessons.shelf import Shelf, fingerprint, untouched
from gamecore.text import SOURCE, _, sentence, speaking

# A set, as in {1; 2} or {kiwi; xoài}, is text, and so is whatever follows a backslash.
PLACEHOLDER = re.compile(r"(?<!\\)\{(?![^{}]*[;,][^{}]*\})([^{}]*)(\}?)")
UNWRITABLE = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffd-\uffff]")
MARKUP = re.compile(r"[\\`*_|\[<]")
PUPILS_CODE = "09-viet-bot"  # slow to run, and its plan quotes no board


def lesson_values(shelf: Shelf, name: str, published: str) -> dict[str, str]:
    """By placeholder. What the `published` plan cites, and a teacher took out, is marked so."""
    try:
        found = _values(shelf.own, name, fingerprint(shelf.open(name)))
    except KeyError:
        raise Refusal(_("Không tìm thấy bài “{name}” của giáo án này.", name=name)) from None
    except UnreadableNotebook as error:
        raise Refusal(str(error)) from None
    cited = [] if shelf.is_ours(name) else [each[1] for each in PLACEHOLDER.finditer(published)]
    with speaking(SOURCE):
        gone = _("[không còn trong bài học: {name}]")
    return {each: gone.format(name=each.rpartition(":")[2]) for each in cited} | found


@lru_cache(maxsize=16)
@speaking(SOURCE)  # a plan is Vietnamese, whoever asks for it
def _values(own: Path | None, name: str, version: str) -> dict[str, str]:
    """The numbers; each step's place and title; and what each board asks and answers."""
    notebook, boards = Shelf(own).open(name), {}
    if notebook.key != PUPILS_CODE:
        skip = {} if untouched(name, notebook.path) else rehearse([notebook])[name]
        boards = {cell.id: each for cell, each in notebook.run(skip) if isinstance(each, Activity)}
    found = {key: str(value) for key, value in numbers(notebook.key, boards).items()}
    for number, section in enumerate(notebook.sections, 1):
        named = _("bước {n} “{title}”", n=number, title=section.title)
        found[f"buoc:{section.id}"], found[f"Buoc:{section.id}"] = named, sentence(named)
        found[f"so-buoc:{section.id}"] = str(number)
        # JupyterLab has headings but no strip, and the plan gives the minutes itself.
        found[f"muc:{section.id}"] = "“" + re.sub(r" \(\d+ \w+\)$", "", section.title) + "”"
    for cell, board in boards.items():
        if task := getattr(board, "task", None):
            found[f"hoi:{cell}"] = task
        if isinstance(board, Question):
            found[f"dap:{cell}"] = board.options[board.key].label
            found[f"vi-sao:{cell}"] = board.explain
        elif isinstance(board, Answer):
            found[f"dap:{cell}"] = board.exact
    return found


def _value(match: re.Match[str], values: Mapping[str, str]) -> str:
    name = "".join(match[1].split())
    if not match[2]:
        raise Refusal(_("Có dấu ngoặc nhọn mở mà chưa đóng."))
    if name in values:
        return MARKUP.sub(r"\\\g<0>", UNWRITABLE.sub(" ", values[name]))  # Word holds none
    if ":" in name:
        text = _("Bài học không có bước hay câu hỏi “{name}”.", name=name)
    else:
        text = _("Không có số liệu nào tên là “{name}”.", name=name)
    for near in get_close_matches(name, values, 1):
        text += " " + _("Có phải thầy cô muốn viết “{name}”?", name=near)
    raise Refusal(text)


def _columns(line: str) -> int:
    return len(re.findall(r"(?<!\\)\|", line)) if line.startswith("|") else 0


def _check(line: str, above: str) -> None:
    if UNWRITABLE.search(line):
        raise Refusal(_("Có ký tự không đọc được. Hãy gõ lại dòng này và lưu tệp theo mã UTF-8."))
    # Markdown would quietly turn the whole table into plain text.
    if _columns(line) and _columns(above) and _columns(line) != _columns(above):
        raise Refusal(_("Hàng này của bảng có số dấu | khác với hàng trên."))


def fill(source: str, values: Mapping[str, str]) -> str:
    text = unicodedata.normalize("NFC", source.removeprefix("\ufeff"))
    if not text.strip():
        raise Refusal(_("Dòng {n}: {cause}", n=1, cause=_("Tệp này chưa có chữ nào.")))
    lines, fenced = [""], False
    for number, line in enumerate(re.split(r"\r\n?|\n", text), 1):
        fenced ^= line.lstrip().startswith("```")
        try:
            _check(line, lines[-1])
            lines.append(line if fenced else PLACEHOLDER.sub(lambda m: _value(m, values), line))
        except Refusal as error:
            raise Refusal(_("Dòng {n}: {cause}", n=number, cause=error)) from None
    return "\n".join(lines)
