"""The lines of one question, or of its solution, and what they come to."""

import re
from dataclasses import dataclass, field
from functools import cached_property

from gameclass.questions import options
from gameclass.questions.model import (
    LETTERED,
    TASK_LIMIT,
    WORDS,
    Found,
    Lines,
    OwnQuestion,
    in_lines,
    is_answer,
    key_among,
    lost,
    with_gaps,
)
from gamecore.text import _, one_line

KEY = re.compile(
    rf"\W*+(?:{WORDS['therefore']},? )?(?:(?P<sure>{WORDS['key']})|{WORDS['maybe_key']})\b ?"
    rf"(?P<stop>[:.=]?)(?P<key>.*?)(?:[,.;]? (?P<why>\(?{WORDS['because']}\b.*))?$"
)
KEY_AT_END = re.compile(
    rf"(?<=\s){WORDS['key']} ?:.{{1,60}}$"
    rf"|(?:(?<=[.>→⇒])|\b{WORDS['therefore']}) ?(?:{WORDS['key']}|{WORDS['maybe_key']}):? [A-F]\W*$"
)
EXPLAIN = re.compile(rf"\W*+{WORDS['explanation']}\s*+(?:[:.]|$)")
# A question that ran on.
ANOTHER = re.compile(rf"(?=[CQ]){WORDS['question']} ?\d+ ?[.:] \S|(?<=\? )A[.)] ")
# A page's number, or half of a PDF's fraction. Four or more are a table's cells.
LONE = re.compile(r"(?<=\n) *\d+ *$", re.MULTILINE)
# A line that was only wrapped ends with no stop, and the next goes on in small letters.
WRAP = re.compile(r"(?<=[\w,]) ?\n(?=([^\W\d])[^.):\t\n][^\t\n]*+$)", re.MULTILINE)


def key_in(line: str) -> re.Match[str] | None:
    """If the line gives an answer. "Chọn 2 thẻ" and "Đáp án nào đúng?" give none."""
    if not (found := KEY.match(line)) or not found["key"].strip(" .…_\t"):
        return None
    signs = bool(found["sure"]) + (found["stop"] == ":") + is_answer(found["key"])
    return found if signs > 1 or LETTERED.fullmatch(one_line(found["key"])) else None


@dataclass
class Block:
    number: int
    paper: str
    part: str
    solves: bool  # it stands among the answers
    heading: str
    lines: Lines = field(default_factory=list)
    body: list[str] = field(default_factory=list)
    keys: list[str] = field(default_factory=list)
    explain: list[str] = field(default_factory=list)
    facts: Lines = field(default_factory=list)  # what it shares with other questions
    solution: Lines = field(default_factory=list)
    doubt: str = ""
    lettered: bool = False  # options have begun
    keyed_at: int = 0  # how many lines of the body came before its key or its explanation

    @property
    def closed(self) -> bool:
        return bool(self.lettered or self.keys or self.explain)

    def is_open(self) -> bool:
        return not self.closed or self.explain == ["", ""]

    def is_over(self, line: int) -> bool:
        """Whether a blank line, its first, came after its explanation."""
        if not (self.lines and self.explain and self.explain[-1]):
            return False
        first, last = self.lines[0][0], self.lines[-1][0]
        return last - first == len(self.lines) - 1 and line > last + 1

    def asks(self) -> bool:
        worded = self.lettered and self.parts.task.strip()
        return bool(worded or re.search(WORDS["asks"], "\n".join(self.body)))

    def may_be(self, other: "Block") -> bool:
        places = (self.paper, other.paper), (self.part, other.part)
        return all(mine == theirs or not (mine and theirs) for mine, theirs in places)

    def absorb(self, solution: "Block") -> bool:
        """Take a solution's keys and its working, unless it asks another question."""
        working = solution.body
        if solution.asks():
            mine, theirs = self.parts, solution.parts
            task, said = one_line(mine.task), one_line(theirs.task)
            same = [*map(one_line, theirs.options)] in ([], [*map(one_line, mine.options)])
            if not (said.startswith(task) and same):
                return False
            working = [said.removeprefix(task), theirs.left]
            self.keys += theirs.starred
        self.keys += solution.keys
        self.explain += [*working, *solution.explain]
        self.solution += solution.lines
        return True

    def take(self, text: str) -> bool:
        """False for a line that it has no place for."""
        if label := EXPLAIN.match(text):
            self.explain.append("")
            text = text[label.end() :]
        last = None if key_in(text) else KEY_AT_END.search(text)
        last = last if last and (":" in last[0] or self.closed or self.solves) else None
        if found := key_in(last[0] if last else text):
            text = text[: last.start()] if last else ""
            self.keys.append(found["key"])
        lettered = bool(options.CLEAR.match(text) and self.body)
        if self.explain:
            self.explain.append(text)
        elif self.keys and is_answer(text):  # "Đáp số: 5 kiwi", and under it "3 xoài"
            self.keys.append(text)
        elif self.keys and not (found or lettered or self.solves):
            if not self.lettered and re.search(WORDS["asks"], text):
                self.doubt = _unplaced(text)  # the key may have been one of the question's facts
            return False
        elif text.strip() or not self.body:
            blank = KEY.match(text)  # for the pupil's answer
            if not (blank and blank["stop"] == ":" and not blank["key"].strip(" .…_\t")):
                self.body.append(text)
                self.lettered |= lettered
        if found and found["why"]:
            self.explain.append(found["why"])
        self.keyed_at = len(self.body) if found or label else self.keyed_at
        return True

    @cached_property
    def parts(self) -> options.Parts:
        text = WRAP.sub(lambda join: " " if join[1].islower() else join[0], "\n".join(self.body))
        numeric = any(is_answer(key) and not LETTERED.match(key.strip()) for key in self.keys)
        return options.split(text, numeric, self.heading)

    def strays(self) -> Lines:
        """The lines after its options that are no part of it."""
        left = {*self.parts.left.splitlines()}
        return [(line, text) for line, text in self.lines if text in left]

    def found(self) -> Found:
        own, labels, starred, left, doubt = self.parts
        facts = "\n".join(text for _line, text in self.facts[:TASK_LIMIT])[: 2 * TASK_LIMIT]
        gap = next(filter(None, map(lost, (facts, own, *with_gaps(labels)))), "")
        labels = tuple(map(one_line, labels))
        keys = dict.fromkeys([*(key_among(key, labels) for key in self.keys), *starred])
        task, explain = in_lines(f"{facts}\n{own.lstrip()}"), one_line(" ".join(self.explain))
        question = OwnQuestion(task, labels, ", ".join(keys), explain)
        if left.strip() and self.keyed_at == len(self.body):
            doubt = doubt or _unplaced(left)
        lone = LONE.search(own) if len(LONE.findall(own)) < 4 else None
        if other := ANOTHER.search(" ".join([own, *labels, explain])) or lone:
            doubt = doubt or _unplaced(other.string[other.start() :])
        if not facts and re.match(rf"[^.:\n]*\b{WORDS['earlier']}", own.lstrip()):
            doubt = doubt or _("Câu này cần dữ kiện của một câu khác. Hãy chép dữ kiện vào đây.")
        if len(keys) > 1:
            text = _("Có nhiều đáp án khác nhau: {keys}. Mỗi câu chỉ có một.")
            doubt = doubt or text.format(keys=question.key[:80])
        problem = doubt or self.doubt or gap or question.problem()
        source = "\n".join(text for _line, text in self.lines + self.solution)
        return Found(self.lines[0][0], source, question, problem)


def _unplaced(text: str) -> str:
    return _("Không rõ “{text}” có thuộc câu này không.", text=one_line(text)[:40])
