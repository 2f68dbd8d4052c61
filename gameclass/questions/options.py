"""Tells a question's text from its lettered options."""

import re
from itertools import pairwise
from typing import NamedTuple

from gameclass.questions.model import LETTERS, WORDS, unstarred
from gamecore.text import _, one_line

# A sentence can end with "biến cố A.", so a letter that starts a line or a column is trusted first.
LETTER = r"(?P<star>[*✓✔] ?)?\(?(?P<letter>[A-Fa-f])(?P<after>\*)?(?P<stop> ?[.):]|/ )"
CLEAR = re.compile(rf"(?:^[ \t]*+(?:[-•] )?|(?<=\t) *|(?<=  )){LETTER}", re.MULTILINE)
ANY = re.compile(rf"(?<!\S){LETTER}(?=[ \t]*+\S)")
Mark = re.Match[str]


class Parts(NamedTuple):
    task: str
    options: tuple[str, ...] = ()  # as they were spaced
    starred: tuple[str, ...] = ()
    left: str = ""  # the lines after the last option
    doubt: str = ""


def _in_order(first: Mark, others: list[Mark]) -> list[Mark]:
    marks = [first]
    for letter in (LETTERS if first["letter"] == "A" else LETTERS.lower())[1:]:
        later = (m for m in others if m["letter"] == letter and m.start() >= marks[-1].end())
        if not (mark := next(later, None)):
            break
        marks.append(mark)
    return marks


def _marks(clear: list[Mark], loose: list[Mark], numeric: bool) -> list[Mark]:
    """Beside "A.", an "a)" is a statement in the question, and an "A:" names an event."""
    if starts := [m for m in clear if m["letter"] in "Aa" and not (numeric and ":" in m["stop"])]:
        first = min(starts, key=lambda mark: (":" in mark["stop"], mark["letter"]))
        rest = clear[clear.index(first) :]
        letters = [mark["letter"].upper() for mark in rest]
        in_columns = letters[:2] == ["A", "C"] and "".join(sorted(letters)) in LETTERS
        return rest if in_columns else _in_order(first, rest + loose)
    starts = [mark for mark in loose if not numeric and mark["letter"] in "Aa"][-10:]
    runs = [_in_order(mark, clear + loose) for mark in reversed(starts)]
    return max((run for run in runs if len(run) > 1), key=len, default=[])


def split(text: str, numeric: bool, heading: str) -> Parts:
    """With a `numeric` key, only letters that plainly are options are taken for them."""
    clear, loose = [m for m in CLEAR.finditer(text) if m.start()], [*ANY.finditer(text)]
    several = _("Câu này có nhiều ý a), b)… Mỗi câu chỉ có một đáp án, nên hãy tách từng ý ra.")
    if not (marks := _marks(clear, loose, numeric)):
        return Parts(text, doubt=several if {"a)", "b)"} <= {m[0] for m in loose} else "")
    last, _break, left = text[marks[-1].end() :].partition("\n")
    texts = [text[a.end() : b.start()] for a, b in pairwise(marks)] + [last]
    task, doubt = text[: marks[0].start()], ""
    options, starred, twice = {}, [], False
    for mark, each in zip(marks, texts, strict=True):
        letter, label = mark["letter"].upper(), re.sub(r"(?<!\.) ?[.;]$", "", each.strip())
        bare = label if "*" in task and "*" in label else unstarred(label)  # it is about stars
        options[letter] = re.sub(r"(?<!\.)\.$", "", bare)
        if mark["star"] or mark["after"] or bare != label:
            starred.append(letter)
        # In "A. tại B. B. tại C", either "B." may be the option's.
        twice |= mark not in clear and mark["letter"] in [m["letter"] for m in ANY.finditer(each)]
    strays = {m.end() for m in clear if m.start() >= marks[0].start()}
    strays |= {m.end() for m in ANY.finditer(last) if m["letter"] in LETTERS[len(marks) :]}
    if strays - {m.end() for m in marks} or twice or re.match(r"\s*[C-F]\b", left):
        doubt = _("Các lựa chọn không theo thứ tự A, B, C, D: có chữ bị thiếu hoặc bị lặp.")
    elif marks[0]["letter"] == "a" and (
        any(re.search(WORDS["asks"], each) for each in texts)
        or re.search(WORDS["true_false"], heading + text)
        or not re.search(WORDS["picks"], one_line(task))
    ):
        doubt = several
    elif broken := [letter for letter in options if "\n" in options[letter]]:
        text = _("Lựa chọn {letter} nằm trên nhiều dòng. Hãy xem có lẫn chữ khác, hay mất phân số.")
        doubt = text.format(letter=broken[0])
    in_order = tuple(options[letter] for letter in sorted(options))
    return Parts(task, in_order, tuple(starred), left, doubt)
