"""Finds hand-in codes in a pasted chat, and what was meant for one."""

import re
from bisect import bisect_left
from collections.abc import Collection, Iterator
from itertools import accumulate
from typing import NamedTuple

from gamecore.activities.homework import codes
from gamecore.text import composed

SIZE_LIMIT = 500_000  # characters
# "mã" and "ạ" are often typed with no space between them and a code.
WORD = re.compile(r"(?i)m\u00e3(?=\w{4})|[^\W_][^\W_\u1ea1]{0,59}")
FEWEST, LONGEST = 8, max(codes.LENGTHS[codes.HAND_IN])  # characters in what may be a code
ODD = re.compile(f"[^{codes.ALPHABET}]")
START = re.compile(f"[{''.join(codes.LENGTHS)}]")


class Sighting(NamedTuple):
    line: int
    text: str
    hand_in: codes.HandIn | None  # None if it is mistyped
    around: str = ""  # then the words before it, which often say who sent it


def _sound(words: list[str]) -> tuple[int, codes.HandIn | None]:
    """The code that starts in the first word, and its number of words.

    What is attached to it, as "mã" or "ạ" may be, has a letter that no code has.
    """
    text = "".join(words)
    for start in (each.start() for each in START.finditer(words[0])):
        for length in reversed(codes.LENGTHS[text[start]]):
            if hand_in := codes.read_hand_in(text[start : start + length]):
                count = bisect_left([*accumulate(map(len, words))], start + len(hand_in.code)) + 1
                after = "".join(words[:count])[start + length :]
                if all(not each or ODD.search(each) for each in (text[:start], after)):
                    return count, hand_in
    return 0, None


def _slips(code: str) -> set[str]:
    """Two codes share one of these if their tags differ by no more than one slip."""
    return {code[:at] + code[at + 1 : 5] for at in range(5)}


def _meant(words: list[str], near: set[str]) -> int:
    """How many of the words, from the first, look like a code."""
    shaped = START.match(words[0]) and [*map(len, words[:3])] == [4, 4, 4]
    close = near & _slips("".join(words[:5]))
    taken = odd = 0
    for word in words if shaped or close else ():
        odd += len(ODD.findall(word))
        if odd > 1 or (len(word) == 1 and not word.isascii()):
            break
        taken += 1
    return taken if len("".join(words[:taken])) >= FEWEST and (close or taken > 2) else 0


def search(chat: str, tags: Collection[str]) -> Iterator[Sighting | None]:
    """In the chat's order. It gives None now and then, so that its caller can do other things."""
    near = {slip for kind in codes.LENGTHS for tag in tags for slip in _slips(kind + tag)}
    lines, typed, plain = list[int](), list[str](), list[str]()
    for line, text in enumerate(chat.splitlines(), 1):
        for word in WORD.findall(composed(text, "NFKC")):
            lines.append(line)
            typed.append(word)
            plain.append(codes.plain(word))
            if len(typed) % 200 == 0:
                yield None
    at = last = 0  # this word, and the one after the code before it
    while at < len(typed):
        if at % 50 == 0:
            yield None
        line, words = lines[at], plain[at : at + LONGEST]  # a code may be broken over lines
        taken, hand_in = _sound(words)
        if hand_in:
            yield Sighting(line, codes.grouped(hand_in.code), hand_in)
        elif taken := _meant(words[: lines[at : at + LONGEST].count(line)], near):
            # It must not swallow a sound code that follows it.
            later = (n for n in range(1, taken) if _sound(plain[at + n : at + n + LONGEST])[1])
            taken = next(later, taken)
            if len(text := "-".join(typed[at : at + taken])) >= FEWEST:
                around = " ".join(typed[max(at - 10, last) : at])
                yield Sighting(line, text[: codes.LONGEST], None, around[-80:])
        at += taken or 1
        last = at if taken else last
