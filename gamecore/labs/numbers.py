"""Numbers as pupils write them. They are parsed, never evaluated."""

import re
from fractions import Fraction
from typing import NamedTuple

from gamecore.text import counting, decimal

LONGEST = 40  # characters
# Not NFKC, which would read "1½" as 11/2 and "2²" as 22.
PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
PLAIN |= str.maketrans("−–⁄∕÷", "--///")
NUMBER = r"([0-9]+(?:[.,][0-9]+)?|[.,][0-9]+)"
WRITTEN = re.compile(rf"[=≈]?\s*([-+]?)\s*{NUMBER}\s*(?:(%)|[/:]\s*{NUMBER})?")


class Written(NamedTuple):
    value: Fraction
    place: Fraction  # the worth of its last digit, or 0 if it can't have been rounded

    def rounds(self, exact: Fraction) -> bool:
        """Whether this is `exact`, or it rounded to two significant digits or more."""
        error = abs(self.value - exact)
        return not error or (error <= self.place / 2 and abs(self.value) >= 10 * self.place)

    def near(self, exact: Fraction) -> bool:
        return abs(self.value - exact) < self.place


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
        return Written(value / 100, Fraction(1, 10 ** (places + 2)))
    return Written(value, Fraction(1, 10**places) if places else Fraction(0))


def short(value: Fraction | float, places: int = 2) -> str:
    """A decimal with no trailing zeros."""
    text = decimal(float(value), places).rstrip("0").rstrip(",.")
    return counting(round(float(value), places), text)


def percent(value: Fraction | float) -> str:
    return f"{short(100 * value, 1)}%"


def in_full(value: Fraction, chance: bool = True) -> str:
    """Such as "1/5 = 0,2 = 20%", with "≈" once digits are lost."""
    if value.denominator == 1:
        return str(value)
    text = f"{value} {'=' if (value * 1000).denominator == 1 else '≈'} {short(value, 3)}"
    return f"{text} = {percent(round(value, 3))}" if chance else text
