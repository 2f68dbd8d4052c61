"""Pupils and teams, and how their names are compared."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from gameclass import Refusal
from gameclass.roster import NAME_LIMIT, PUPIL_LIMIT, Pupil
from gameclass.roster.letters import fold
from gamecore.text import _, one_line

TEAM_LIMIT = 60
TONES = "\u0300\u0301\u0303\u0309\u0323"


class Unit(NamedTuple):
    """Whoever answers: a pupil or a team."""

    id: int
    name: str
    team: bool
    number: int | None
    code: str
    absent: bool  # in this period; a team is when all its members are
    active: bool = True  # not removed, merged or dissolved
    member_of: int | None = None
    again: int | None = None  # a quiz that it is to take again

    @property
    def label(self) -> str:
        """With the list's number, since two pupils may share a name."""
        return self.name if self.number is None else f"{self.number}. {self.name}"


def tidy(name: str) -> str:
    if not (name := one_line(name)):
        raise Refusal(_("Hãy gõ tên đã."))
    if len(name) > NAME_LIMIT:
        raise Refusal(_("Tên dài quá {n} ký tự.", n=NAME_LIMIT))
    return name


@lru_cache(maxsize=4 * PUPIL_LIMIT)
def spelling(name: str) -> tuple[str, ...]:
    """For comparing names. Each word's tone goes last, as keyboards differ on where it sits."""
    words = unicodedata.normalize("NFD", name.casefold()).split()
    return tuple("".join(sorted(word, key=lambda letter: letter in TONES)) for word in words)


@lru_cache(maxsize=4 * PUPIL_LIMIT)
def bare(name: str) -> tuple[str, ...]:
    """As typed on a keyboard with no accents."""
    return tuple(fold(name).split())


def alike(pupils: Sequence[Unit], name: str) -> list[Unit]:
    """Those with this name, or else those for whom one of the two merely has no accents."""
    exact = [each for each in pupils if spelling(each.name) == spelling(name)]
    return exact or [
        each
        for each in pupils
        if bare(each.name) == spelling(name) or spelling(each.name) == bare(name)
    ]


def match(listed: Sequence[Pupil], known: Sequence[Unit]) -> dict[int, Unit]:
    """Who of `known` each place in a list is. Exact names are paired before those alike."""
    left, found = list(known), dict[int, Unit]()
    for exactly in (True, False):
        for position, pupil in enumerate(listed):
            if position in found:
                continue
            may_be = [u for u in left if not (u.code and pupil.code) or u.code == pupil.code]
            same = alike(may_be, pupil.name)
            if same and (not exactly or spelling(same[0].name) == spelling(pupil.name)):
                found[position] = same[0]
                left.remove(same[0])
    return found


def doubles(pupils: Sequence[Unit]) -> list[tuple[Unit, Unit]]:
    """Pairs that may be one child: alike but for accents, and not both from the list."""
    first: dict[tuple[str, ...], Unit] = {}
    pairs = [(first.setdefault(bare(pupil.name), pupil), pupil) for pupil in pupils]
    return [(one, other) for one, other in pairs if one != other and other.number is None]
