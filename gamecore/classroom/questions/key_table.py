"""The table of answers that follows a paper: "1A 2B", or a row of numbers over a row of letters."""

import re

from gamecore.classroom.questions.model import WORDS

HEADING = re.compile(rf"\W*{WORDS['table']}\W*")
LABELS = re.compile(rf"\b{WORDS['table_label']}\b:?")
PAIR = re.compile(
    r"(?P<n>\d{1,3})(?:\s*[-–.:)=]?\s*(?P<letter>[A-Fa-f])\b"
    r"|(?:[.:)]\s+|\t)(?P<number>[-−]?\d[\d.,/]*(?<![.,])%?))"
)
BETWEEN = " \t,;.|-–"


class KeyTable:
    def __init__(self) -> None:
        self.keys: list[tuple[int, str]] = []
        self.waiting: list[int] = []  # numbers whose answers are on a later line

    @staticmethod
    def opens(line: str) -> bool:
        """With no heading, it takes several answers on a line to tell a table from a question."""
        bare = LABELS.sub(" ", line)
        lettered = [pair for pair in PAIR.finditer(bare) if pair["letter"]]
        pairs = len(lettered) > 1 and not PAIR.sub("", bare).strip(BETWEEN)
        numbers = bare.split()[:3] == ["1", "2", "3"] or bare.split() == ["1", "2"]
        return bool(HEADING.fullmatch(line) or pairs or (numbers and "\t" in line and bare != line))

    def take(self, line: str) -> bool:
        """Whether the line is part of the table."""
        bare = LABELS.sub(" ", line).strip(BETWEEN)
        cells = bare.replace("|", " ").split()
        if HEADING.fullmatch(line) or not cells:
            return True
        lettered = len(cells) == 1 and re.fullmatch("[A-Fa-f]", bare)
        if self.waiting and (lettered or len(cells) == len(self.waiting) > 1):
            self.keys += [(self.waiting.pop(0), cell) for cell in cells]
        elif all(re.fullmatch(r"\d{1,3}", cell) for cell in cells) and (
            len(cells) != 2 or (cells == ["1", "2"] and not self.keys and bare != line.strip())
        ):
            self.waiting += map(int, cells)
        elif PAIR.sub("", bare).strip(BETWEEN):
            return False
        else:
            self.keys += [(int(p["n"]), p["letter"] or p["number"]) for p in PAIR.finditer(bare)]
        return True
