"""Who is in a class: pupils, teams, and the devices that they use. Callers commit."""

import math
import sqlite3
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from gamecore.classroom.roster import NAME_LIMIT, PUPIL_LIMIT, Pupil
from gamecore.text import _, one_line

TEAM_LIMIT = 60
OURS = "unit IN (SELECT id FROM units WHERE class = ?)"
TONES = "\u0300\u0301\u0303\u0309\u0323"


class Refusal(ValueError):
    """Its message is shown to whoever pressed."""


class Unit(NamedTuple):
    """Whoever answers: a pupil or a team."""

    id: int
    name: str
    team: bool
    number: int | None
    code: str
    absent: bool  # in this period; a team is when all its members are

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


class People:
    def __init__(self, db: sqlite3.Connection, class_id: int) -> None:
        self.db, self.id = db, class_id
        latest = "SELECT max(id) FROM periods WHERE class = ?"
        self.period: int = db.execute(latest, [class_id]).fetchone()[0]

    def _units(self, where: str, *values: object, active: str = "active") -> list[Unit]:
        away = f"IN (SELECT unit FROM absences WHERE period = {self.period})"
        query = f"""SELECT id, name, team, number, code,
            coalesce((SELECT min(pupil {away}) FROM members WHERE members.team = id), id {away})
            FROM units WHERE class = ? AND {active} AND {where}
            ORDER BY position IS NULL, position, id"""
        return [Unit(*row) for row in self.db.execute(query, [self.id, *values])]

    def pupils(self) -> list[Unit]:
        """In the list's order, then those who typed their names."""
        return self._units("NOT team")

    def teams(self) -> list[Unit]:
        return self._units("team")

    def members(self, team: int) -> list[Unit]:
        return self._units("id IN (SELECT pupil FROM members WHERE team = ?)", team)

    def teams_in(self, quiz: int) -> list[Unit]:
        """The teams that answered in a quiz, even those that have been dissolved since."""
        answered = "team AND id IN (SELECT unit FROM answers WHERE quiz = ?)"
        return self._units(answered, quiz, active="1")

    def joined(self) -> list[Unit]:
        """The units that have a device in this period, and are not absent."""
        units = self._units("id IN (SELECT unit FROM devices WHERE period = ?)", self.period)
        return [unit for unit in units if not unit.absent]

    def absent(self, period: int) -> set[int]:
        """The pupils who were absent in a period. All others count as present."""
        rows = self.db.execute("SELECT unit FROM absences WHERE period = ?", [period])
        return {unit for (unit,) in rows}

    def unit(self, unit: int) -> Unit | None:
        return next(iter(self._units("id = ?", unit)), None)

    def named(self, name: str) -> list[Unit]:
        return [pupil for pupil in self.pupils() if spelling(pupil.name) == spelling(name)]

    def add(self, name: str) -> int:
        count = "SELECT count(*) FROM units WHERE class = ? AND active AND NOT team"
        if self.db.execute(count, [self.id]).fetchone()[0] >= PUPIL_LIMIT:
            raise Refusal(_("Lớp đã đủ {n} học sinh.", n=PUPIL_LIMIT))
        added = self.db.execute("INSERT INTO units (class, name) VALUES (?, ?)", [self.id, name])
        return added.lastrowid or 0

    def use_list(self, listed: Sequence[Pupil]) -> None:
        """Pupils who are here already keep their work. Others of an earlier list go, if idle."""
        left = self.pupils()
        for position, pupil in enumerate(listed):
            same = [each for each in left if spelling(each.name) == spelling(pupil.name)]
            same = [
                each for each in same if not (each.code and pupil.code) or each.code == pupil.code
            ]
            if same:
                left.remove(same[0])
            new = "INSERT INTO units (class, name) VALUES (?, '')"
            unit = same[0].id if same else self.db.execute(new, [self.id]).lastrowid
            change = "UPDATE units SET number = ?, code = ?, name = ?, position = ? WHERE id = ?"
            self.db.execute(change, [pupil.number, pupil.code, pupil.name, position, unit])
        for each in left:
            self.db.execute(
                """UPDATE units SET number = NULL, position = NULL,
                    active = number IS NULL OR id IN (
                    SELECT owner FROM devices WHERE owner NOTNULL UNION SELECT unit FROM progress
                    UNION SELECT unit FROM answers UNION SELECT pupil FROM members) WHERE id = ?""",
                [each.id],
            )

    def make_teams(self, count: int) -> None:
        """Neighbours in the list go together. Every device then chooses its team."""
        present = [pupil for pupil in self.pupils() if not pupil.absent]
        self.db.execute("UPDATE units SET active = 0 WHERE class = ? AND team", [self.id])
        self.db.execute(
            "UPDATE devices SET unit = CASE WHEN ? THEN NULL ELSE owner END WHERE period = ?",
            [count, self.period],
        )
        if any(pupil.number is not None for pupil in present):
            count = min(count, len(present))  # with no list, the class may be larger than we know
        for index in range(count):
            new = "INSERT INTO units (class, name, team) VALUES (?, ?, 1)"
            team = self.db.execute(new, [self.id, _("Nhóm {n}", n=index + 1)]).lastrowid
            start, end = (math.ceil(len(present) * n / count) for n in (index, index + 1))
            rows = [(team, pupil.id) for pupil in present[start:end]]
            self.db.executemany("INSERT INTO members VALUES (?, ?)", rows)

    def rename(self, unit: int, name: str) -> None:
        self.db.execute("UPDATE units SET name = ? WHERE id = ?", [tidy(name), unit])

    def set_absent(self, unit: int, absent: bool, period: int | None = None) -> None:
        mark = "INSERT OR IGNORE INTO absences VALUES (?, ?)"
        clear = "DELETE FROM absences WHERE unit = ? AND period = ?"
        self.db.execute(mark if absent else clear, [unit, period or self.period])

    def note_answer(self, *row: object) -> None:
        columns = "quiz, unit, question, rule, seed, chosen, correct"
        self.db.execute(f"REPLACE INTO answers ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?)", row)

    def remove(self, unit: int) -> None:
        self.db.execute("UPDATE units SET active = 0 WHERE id = ?", [unit])
        self.db.execute("DELETE FROM devices WHERE unit = ?", [unit])

    def release(self, unit: int) -> None:
        """Let another device take this unit's place."""
        self.db.execute("UPDATE devices SET unit = NULL WHERE unit = ?", [unit])
        self.db.execute("UPDATE devices SET owner = NULL WHERE owner = ?", [unit])

    def device(self, token: str) -> tuple[bool, Unit | None]:
        """Whether it has given the code, and whose it is."""
        query = "SELECT unit FROM devices WHERE period = ? AND token = ?"
        row = self.db.execute(query, [self.period, token]).fetchone()
        return row is not None, self.unit(row[0]) if row and row[0] else None

    def admit(self, token: str) -> None:
        self.db.execute(
            "INSERT OR IGNORE INTO devices (period, token) VALUES (?, ?)", [self.period, token]
        )

    def taken(self, token: str) -> set[int]:
        """The units that other devices hold."""
        query = "SELECT unit, owner FROM devices WHERE period = ? AND token != ?"
        return {
            unit for row in self.db.execute(query, [self.period, token]) for unit in row if unit
        }

    def claim(self, token: str, unit: Unit) -> None:
        if unit.id in self.taken(token):
            raise Refusal(
                _("{who} đã vào bằng máy khác. Muốn đổi máy, hãy nhờ thầy cô.", who=unit.name)
            )
        self.db.execute(
            """UPDATE devices SET unit = ?, owner = coalesce(?, owner)
            WHERE period = ? AND token = ?""",
            [unit.id, None if unit.team else unit.id, self.period, token],
        )
        self.set_absent(unit.id, False)
