"""Numbers as pupils write them. They are parsed, never evaluated."""

import re
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from gamecore.text import counting, decimal, rounded

LONGEST = 60  # characters
PLACES = 3  # of an answer that is shown as a decimal
# Not NFKC, which would read "1½" as 11/2 and "2²" as 22.
PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
PLAIN |= str.maketrans("−–⁄∕÷", "--///")
NUMBER = r"([0-9]+(?:[.,][0-9]+)?|[.,][0-9]+)"
WRITTEN = re.compile(rf"[=≈]?\s*([-+]?)\s*{NUMBER}\s*(?:(%)|[/:]\s*{NUMBER})?")


class Written(NamedTuple):
    value: Fraction
    place: Fraction  # the worth of its last digit, or 0 if it can't have been rounded
    per_cent: bool = False

    def _is_rounded(self, exact: Fraction) -> bool:
        return self.value == rounded(exact / self.place) * self.place

    def rounds(self, exact: Fraction) -> bool:
        """Whether this is `exact`, or it rounded to two significant digits or to what we show."""
        if self.value == exact or not self.place:
            return self.value == exact
        enough = abs(self.value) >= 10 * self.place or self.value == rounded(exact, _places(exact))
        return enough and self._is_rounded(exact)

    def cuts(self, exact: Fraction) -> bool:
        """Whether this is `exact` with its later digits dropped, or rounded at any digit."""
        if not (self.value and self.place):
            return False
        return self._is_rounded(exact) or self.value == int(exact / self.place) * self.place

    def near(self, exact: Fraction) -> bool:
        """Whether only the last of several digits is off."""
        return abs(self.value - exact) < self.place <= abs(self.value) / 10


def read(text: str) -> Written | None:
    """A fraction, a decimal or a percentage; None for anything else."""
    text = text.strip()
    found = (
        WRITTEN.fullmatch(text.translate(PLAIN).replace(",", ".")) if len(text) <= LONGEST else None
    )
    if not found:
        return None
    sign, top, per_cent, bottom = found.groups()
    value, places = Fraction(sign + top), len(top.partition(".")[2])
    if bottom:
        return Written(value / Fraction(bottom), Fraction(0)) if Fraction(bottom) else None
    if per_cent:
        return Written(value / 100, Fraction(1, 10 ** (places + 2)), True)
    return Written(value, Fraction(1, 10**places) if places else Fraction(0))


def short(value: Fraction | float, places: int = 2) -> str:
    """A decimal with no trailing zeros."""
    text = decimal(value, places)
    return counting(rounded(value, places), text.rstrip("0").rstrip(",.") if places else text)


def percent(value: Fraction | float) -> str:
    return f"{short(100 * value, 1)}%"


def _places(value: Fraction) -> int:
    """Of an answer's decimal: enough that it is never "≈ 0"."""
    return next(n for n in count(PLACES) if rounded(value, n) or not value)


def in_full(value: Fraction, chance: bool = True) -> str:
    """Such as "1/5 = 0,2 = 20%", with "≈" and every place once digits are lost."""
    if value.denominator == 1:
        return str(value)
    places = _places(value)
    sign, write = ("=", short) if rounded(value, places) == value else ("≈", decimal)
    text = f"{value} {sign} {write(value, places)}"
    return f"{text} = {write(100 * value, places - 2)}%" if chance else text
