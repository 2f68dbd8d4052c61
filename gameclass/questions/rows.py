"""Questions in a table's rows, which a spreadsheet copies with tabs between the cells."""

import csv
import re
from collections.abc import Iterator, Sequence

from gameclass.questions.model import (
    LETTERS,
    WORDS,
    Found,
    OwnQuestion,
    Reading,
    count_in,
    key_among,
    unstarred,
)
from gamecore.text import _, one_line

HEADINGS = {
    "option": rf"[a-h]|{WORDS['option_column']} ?[a-h1-8]",
    "key": f"{WORDS['key']}|{WORDS['key_column']}",
    "explain": WORDS["explanation"],
    **{role: WORDS[f"{role}_column"] for role in ("task", "time", "picture", "idle")},
}
NUMBERING = re.compile(rf"{WORDS['question']}? ?\d+[.):]?")
PAPER = re.compile(rf"\s*+(?:\*?[Aa][.)]|{WORDS['question']} ?\d+\b\W*+[^\t]*$)")
PROSE = re.compile(rf"\s*+(?:{WORDS['key']}\b|{WORDS['maybe_key']} ?:|\d+[.)] [^\t]*$)")
# What Excel makes of 1/2.
DATE = re.compile(r"\d\d?[-/](?:[A-Z][a-z]{2}|Thg ?\d\d?|\d\d?[-/]\d{4})")
Row = tuple[int, list[str]]


def _rows(lines: Sequence[str]) -> Iterator[Row]:
    """A quoted cell may span lines. Where the quotes don't pair up, they are only text."""
    headed = (each for each in "\t;," if any(_roles(line.split(each)) for line in lines[:10]))
    between = next(headed, "\t")
    ended = [f"{line}\n" for line in lines]
    for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE):
        reader = csv.reader(ended, delimiter=between, quoting=quoting, strict=True)
        try:
            ends = [(reader.line_num, row) for row in reader]
        except csv.Error:
            continue
        start = 1
        for end, row in ends:
            if any(cells := [one_line(cell) for cell in row]):
                yield start, cells
            start = end + 1
        return


def _role(heading: str) -> str:
    """An option's ends in its letter."""
    name = re.sub(r'\(.*| - .*|[*:"]', "", heading.replace("_", " ")).strip().casefold()
    role = next((role for role, words in HEADINGS.items() if re.fullmatch(words, name)), "")
    return role + name[-1] if role == "option" else role


def _roles(cells: Sequence[str]) -> list[str] | None:
    """What each column holds, if this row is the headings."""
    roles = [*map(_role, cells)]
    if sum(any(role.startswith(kind) for role in roles) for kind in ("task", "key", "option")) < 2:
        return None
    if "task" not in roles and roles.count("") == 1:
        roles[roles.index("")] = "task"
    return roles


def _question(
    task: str, options: list[str], key: str, explain: str, by_place: bool = False
) -> OwnQuestion:
    while options and not options[-1]:
        options.pop()
    marks = [f"{letter}{stop} " for letter in LETTERS for stop in ".)"]
    lettered = zip(LETTERS, options, strict=False)
    starred = [letter for letter, text in lettered if unstarred(text) != text]
    options = [*map(unstarred, options)]
    if all(text[:3] in marks[2 * n : 2 * n + 2] for n, text in enumerate(options)):
        options = [text[3:] for text in options]
    written = re.sub(f"^{WORDS['key']}:? ", "", key)
    key = key_among(written, options)
    if written in [str(place) for place in range(1, len(options[: len(LETTERS)]) + 1)]:
        # The option itself, or its place. Where these two disagree, neither is taken.
        place = LETTERS[int(written) - 1]
        key = place if by_place or key in (written, place) else written
    key = ", ".join(dict.fromkeys(filter(None, [key, *starred])))
    task = re.sub(rf"^{WORDS['question']} \d+[.:] ", "", task)
    return OwnQuestion(task, tuple(options), key, explain)


def _by_heading(roles: Sequence[str], cells: Sequence[str]) -> OwnQuestion:
    def under(wanted: str) -> list[str]:
        return [cell for role, cell in zip(roles, cells, strict=False) if role == wanted]

    task, key, explain = (" ".join(under(role)).strip() for role in ("task", "key", "explain"))
    marks = "12345678" if "option1" in roles else "abcdefgh"
    options = [" ".join(under(f"option{mark}")) for mark in marks]
    return _question(task, options, key, explain, by_place="time" in roles)


def _by_place(cells: list[str]) -> OwnQuestion:
    """Perhaps a number; the question, its options and its answer; perhaps an explanation."""
    cells = "\t".join(cells).rstrip("\t").split("\t")
    task, *rest = cells[1:] if len(cells) > 2 and NUMBERING.fullmatch(cells[0]) else cells
    if any(unstarred(cell) != cell for cell in rest) and rest[-1].upper() not in list(LETTERS):
        return _question(task, rest, "", "")
    explained = len(rest) > 3 and len(rest[-1]) > 1 and rest[-2] in list(LETTERS)
    explain = rest.pop() if explained else ""
    key = rest[-1] if rest else ""
    lettered = all(len(cell) == 1 and cell.isalpha() for cell in rest)
    if any(rest[:-1]) and (lettered or key_among(key, rest[:-1]) not in list(LETTERS)):
        return _question(task, rest, "", "")  # with no heading, a last "4" may be an option
    return _question(task, rest[:-1], key, explain)


def _is_shifted(question: OwnQuestion) -> bool:
    """Whether an option looks more like the question than the first cell, which may be a topic."""
    asks = [bool(re.search(WORDS["asks"], each)) for each in (question.task, *question.options)]
    *_others, second, longest = sorted(map(len, ("", "", *question.options)))
    return not asks[0] and (any(asks) or longest > max(len(question.task), 2 * second))


def _problem(question: OwnQuestion, roles: Sequence[str] | None, cells: Sequence[str]) -> str:
    for date in filter(DATE.fullmatch, (*question.options, question.key)):
        return _("Có lẽ Excel đã đổi một phân số thành ngày “{text}”. Hãy gõ lại ô đó.", text=date)
    if roles and any(cells[len(roles) :]):
        return _("Hàng này có nhiều ô hơn hàng tiêu đề, nên các cột có thể bị lệch.")
    if any(cell for role, cell in zip(roles or (), cells, strict=False) if role == "picture"):
        return _("Câu này cần một hình, mà hình thì không dán được. Hãy tả hình bằng chữ.")
    if not roles and _is_shifted(question):
        return _("Không rõ cột nào là câu hỏi. Hãy thêm hàng tiêu đề: Câu hỏi, A, B, C, D, Đáp án.")
    return question.problem()


def read(lines: Sequence[str]) -> Reading | None:
    """None if this is no table."""
    rows = list(_rows(lines))
    wide = [cells for _line, cells in rows if sum(map(bool, cells)) > 1]
    headed = next((line for line, cells in rows if _roles(cells)), 0)
    # A paper may hold tables of its own: of figures, or of its answers.
    if any(map(PAPER.match, lines[: headed - 1] if headed else lines)):
        return None
    if not headed and (2 * len(wide) < len(rows) or not wide or any(map(PROSE.match, lines))):
        return None
    reading, roles = Reading([], []), None
    margin = min([*map(bool, cells)].index(True) for cells in wide)  # columns that no row uses
    for line, cells in rows:
        source = "\t".join(cells)
        if found := _roles(cells):
            roles, unread = found, [c for c, role in zip(cells, found, strict=True) if not role]
            reading.skipped.extend((line, _("cột “{name}”", name=name)) for name in unread)
        elif sum(map(bool, cells)) < 2 or (headed and not roles):
            reading.skipped.append((line, one_line(source)))
        else:
            question = _by_heading(roles, cells) if roles else _by_place(cells[margin:])
            reading.found.append(Found(line, source, question, _problem(question, roles, cells)))
            count_in(len(reading.found))
    return reading
