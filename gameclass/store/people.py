"""Who is in a class: pupils, teams, and the devices that they use. Callers commit."""

import random
import sqlite3
from collections.abc import Sequence
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from gameclass import Refusal
from gameclass.people import Unit, match, tidy
from gameclass.roster import PUPIL_LIMIT, Pupil
from gameclass.store.deeds import Deeds
from gamecore.text import _

DEVICE_LIMIT = 2000
READ_FROM = {"devices": [], "stints": ["holders"]}  # what a write outdates, where that is not all


class Stint(NamedTuple):
    id: int
    period: int
    token: str
    unit: int
    deal: int
    ended: str
    doubt: bool


class Device(NamedTuple):
    id: int
    token: str
    unit: Unit | None
    wants: Unit | None  # a name that the pupil, or else the teacher, is yet to confirm
    typed: str
    waiting: bool  # for the teacher
    late: bool  # it came when the period was locked


class People(Deeds):
    """A press asks much of it, so it keeps what it has read until something is written."""

    def __init__(self, db: sqlite3.Connection, class_id: int) -> None:
        super().__init__(db, class_id)
        self.period: int = self._all("SELECT max(id) FROM periods WHERE class = ?", self.id)[0][0]

    def update(self, table: str, key: int, /, **cells: object) -> None:
        super().update(table, key, **cells)
        for name in READ_FROM.get(table, ["holders", "known", "merged", "deal"]):
            vars(self).pop(name, None)

    @cached_property
    def deal(self) -> int:
        return int(self._all("SELECT deal FROM classes WHERE id = ?", self.id)[0][0])

    @cached_property
    def merged(self) -> dict[int, int]:
        return dict(
            self._all("SELECT id, merged FROM units WHERE class = ? AND merged NOTNULL", self.id)
        )

    @cached_property
    def known(self) -> dict[int, Unit]:
        """Everyone who ever was here: in the list's order, then those who typed their names."""
        query = """SELECT id, name, team > 0, number, code,
            id IN (SELECT unit FROM absences WHERE period = ?1 AND absent),
            active AND merged ISNULL AND team IN (0, ?2),
            (SELECT team FROM members WHERE pupil = units.id AND deal = ?2), again
            FROM units WHERE class = ?3 ORDER BY position IS NULL, position, id"""
        units = {row[0]: Unit(*row) for row in self._all(query, self.period, self.deal, self.id)}
        members = [unit for unit in units.values() if unit.member_of and unit.active]
        for team in {u.member_of for u in members} - {u.member_of for u in members if not u.absent}:
            units[team] = units[team or 0]._replace(absent=True)
        return units

    def real(self, unit: int) -> int:
        """Whom a name stands for, after any merging."""
        while unit in self.merged:
            unit = self.merged[unit]
        return unit

    def names(self, unit: int) -> list[int]:
        return [unit, *(each for each in self.merged if self.real(each) == unit)]

    def unit(self, unit: int | None) -> Unit | None:
        return found if (found := self.known.get(unit or 0)) and found.active else None

    def pupils(self) -> list[Unit]:
        return [unit for unit in self.known.values() if unit.active and not unit.team]

    def removed(self) -> list[Unit]:
        return [u for u in self.known.values() if not (u.active or u.team or u.id in self.merged)]

    def teams(self) -> list[Unit]:
        return [unit for unit in self.known.values() if unit.active and unit.team]

    def members(self, team: int) -> list[Unit]:
        return [pupil for pupil in self.pupils() if pupil.member_of == team]

    def teamless(self) -> list[Unit]:
        return [pupil for pupil in self.pupils() if not pupil.member_of and not pupil.absent]

    def absent(self, period: int) -> set[int]:
        """The pupils who were absent in a period. All others count as present."""
        query = "SELECT unit FROM absences WHERE period = ? AND absent"
        return {unit for (unit,) in self._all(query, period)}

    def set_absent(self, unit: int, absent: bool, period: int | None = None) -> None:
        period = period or self.period
        if absent or unit in self.absent(period):
            self.edit("absences", self.row("absences", period=period, unit=unit), absent=absent)

    # The list

    def add(self, name: str, active: bool = True) -> Unit:
        if len(self.pupils()) >= PUPIL_LIMIT:
            raise Refusal(_("Lớp đã đủ {n} học sinh.", n=PUPIL_LIMIT))
        made = self._insert("units", class_=self.id, name=name)
        self.update("units", made, active=active)
        return self.known[made]

    def give_number(self, pupil: int) -> None:
        """The next one. A removed pupil's is not given again, as she may come back."""
        numbers = [unit.number or 0 for unit in self.pupils() + self.removed()]
        self.edit("units", pupil, number=(number := max(numbers) + 1))
        # It is hers in the homeworks that were set before she came, whatever a later list says.
        note = "UPDATE quizzes SET numbers = json_insert(numbers, ?, ?) WHERE class = ?"
        self._all(f"{note} AND kind = 'home'", f'$."{number}"', pupil, self.id)

    def shares_number(self, pupil: Unit) -> bool:
        others = (each.number for each in self.pupils() if each.id != pupil.id)
        return bool(pupil.number) and pupil.number in others

    def is_other_class(self, listed: Sequence[Pupil]) -> bool:
        ours = [pupil for pupil in self.pupils() if pupil.number is not None]
        return bool(ours) and 2 * len(match(listed, self.pupils())) < len(listed)

    def use_list(self, listed: Sequence[Pupil]) -> None:
        """Pupils who are here already keep their work. Others of an earlier list go, if idle.

        Two from a list who were merged part again, if this one has both.
        """
        merged = [self.known[each] for each in self.merged]
        known = self.pupils() + self.removed() + [each for each in merged if each.number]
        query = """SELECT unit FROM pieces WHERE class = ?1 UNION SELECT pupil FROM members
            UNION SELECT unit FROM stints JOIN periods ON period = periods.id WHERE class = ?1"""
        found, busy = match(listed, known), {self.real(u) for (u,) in self._all(query, self.id)}
        for each in set(known) - set(found.values()):
            stays = each.active and (each.number is None or each.id in busy)
            self.edit("units", each.id, number=None, position=None, active=stays)
        for position, pupil in enumerate(listed):
            new = {"class_": self.id, "name": pupil.name, "active": 0}
            unit = found[position].id if position in found else self._insert("units", **new)
            self.edit("units", unit, **pupil._asdict(), position=position, active=1, merged=None)

    def rename(self, unit: int, name: str) -> None:
        self.edit("units", unit, name=tidy(name))

    def set_active(self, pupil: int, active: bool) -> None:
        self.edit("units", pupil, active=active)
        if active and self.shares_number(self.known[pupil]):
            self.give_number(pupil)

    def merge(self, kept: Unit, gone: Unit) -> None:
        """The child was there if the other name was."""
        for stint in self.stints("unit = ?", gone.id):
            if gone.id not in self.absent(stint.period):
                self.set_absent(kept.id, False, stint.period)
        if gone.member_of and not kept.member_of:
            self.move(kept.id, gone.member_of)
        self.edit("units", gone.id, merged=kept.id)

    def undo(self, deed: int) -> None:
        super().undo(deed)
        try:
            TopologicalSorter({gone: [kept] for gone, kept in self.merged.items()}).prepare()
        except CycleError:
            raise Refusal(_("Hãy hoàn tác lần gộp tên sau đó trước đã.")) from None
        numbers = set()
        for pupil in self.pupils():  # an earlier list may have the number of one added since
            if pupil.number is not None and pupil.number in numbers:
                self.give_number(pupil.id)
            numbers.add(pupil.number)

    # Teams

    def make_teams(self, count: int) -> None:
        """Dealt like cards, so neighbours in the list part. Every device then chooses its team."""
        present = [pupil for pupil in self.pupils() if not pupil.absent]
        if any(pupil.number is not None for pupil in present):
            count = min(count, len(present))  # with no list, the class may be larger than we know
        earlier = sum(unit.team for unit in self.known.values())
        deal = max(self.known, default=0) + 1
        names = [_("Nhóm {n}", n=index + 1) for index in range(count)]
        teams = [self._insert("units", class_=self.id, name=name, team=deal) for name in names]
        chance = random.Random(earlier)
        for start in range(0, len(present), count) if count else ():
            if earlier:  # other teams than last time
                chance.shuffle(teams)
            for team, pupil in zip(teams, present[start:], strict=False):
                self._insert("members", pupil=pupil.id, deal=deal, team=team)
        self.edit("classes", self.id, deal=deal if count else 0)

    def move(self, pupil: int, team: int | None) -> None:
        """Results that were earned already stay as they are."""
        self.edit("members", self.row("members", pupil=pupil, deal=self.deal), team=team or None)

    # Devices

    def stints(self, where: str, *values: object) -> list[Stint]:
        ours = "period IN (SELECT id FROM periods WHERE class = ?)"
        query = f"SELECT * FROM stints WHERE {where} AND {ours} ORDER BY id"
        return [Stint(*row) for row in self._all(query, *values, self.id)]

    def stints_now(self) -> list[Stint]:
        return self.stints("period = ?", self.period)

    def doubts(self) -> list[Stint]:
        """Those that took a name from another device in this period, or left work under one."""
        worked = "EXISTS (SELECT 1 FROM pieces WHERE stint = stints.id)"
        return self.stints(f"doubt AND (period = ? AND ended = '' OR {worked})", self.period)

    @cached_property
    def holders(self) -> tuple[dict[int, Stint], dict[str, int]]:
        """The stint that has each unit's name, and the unit that each device now is."""
        held = {self.real(stint.unit): stint for stint in self.stints_now() if not stint.ended}
        held = {unit: stint for unit, stint in held.items() if self.unit(unit)}
        latest = sorted(held, key=lambda unit: held[unit])
        return held, {held[u].token: u for u in latest if held[u].deal >= self.deal}

    def acting(self, token: str) -> Unit | None:
        return self.unit(self.holders[1].get(token))

    def joined(self) -> list[Unit]:
        """The units that have a device in this period, and are not absent."""
        acting = set(self.holders[1].values())
        return [unit for unit in self.known.values() if unit.id in acting and not unit.absent]

    def taken(self, token: str) -> set[int]:
        """The units that other devices hold."""
        return {unit for unit, stint in self.holders[0].items() if stint.token != token}

    def claim(self, token: str, unit: Unit, doubt: bool) -> None:
        """Undone, it is as if the device had left the name, so the teacher hears of its work."""
        for stint in self.stints_now() if not unit.team else ():
            if stint.token == token and not stint.ended and not self.known[stint.unit].team:
                self.end(stint, stint.doubt or self.real(stint.unit) != unit.id)
        row = {"period": self.period, "token": token, "unit": unit.id, "deal": self.deal}
        made = self._insert("stints", **row, ended="left", doubt=1)
        self.edit("stints", made, ended="", doubt=doubt)
        self.set_absent(unit.id, False)

    def end(self, stint: Stint, doubt: bool, how: str = "left") -> None:
        self.edit("stints", stint.id, ended=how, doubt=doubt)

    def release(self, unit: int, token: str | None = None) -> None:
        """Take a name from every device, or from one that says that it is the wrong name."""
        for stint in self.stints_now():
            if self.real(stint.unit) == unit and not stint.ended and token in (None, stint.token):
                self.end(stint, stint.doubt or bool(token), "left" if token else "released")

    def admit(self, token: str, late: bool) -> None:
        """A device that was here in an earlier period is offered the name that it had."""
        idle = """SELECT id FROM devices WHERE period = ?1 AND token NOT IN (
            SELECT token FROM stints WHERE period = ?1) ORDER BY id DESC LIMIT -1 OFFSET ?2"""
        self._all(f"DELETE FROM devices WHERE id IN ({idle})", self.period, DEVICE_LIMIT)
        had = [self.real(stint.unit) for stint in self.stints("token = ? AND ended = ''", token)]
        wants = next(filter(self.unit, reversed(had)), None)
        row = {"period": self.period, "token": token, "late": late, "wants": wants}
        self._insert("devices", "INSERT OR IGNORE", **row)

    def devices(self, where: str, *values: object) -> list[Device]:
        query = f"""SELECT id, token, wants, typed, waiting, late FROM devices
            WHERE period = ? AND {where} ORDER BY id"""
        found = []
        for key, token, wanted, typed, waiting, late in self._all(query, self.period, *values):
            unit, wants = self.acting(token), self.known.get(self.real(wanted))
            if waiting and unit:  # an undoing has given it a name meanwhile
                wants, typed, waiting = None, "", False
            found.append(Device(key, token, unit, wants, typed, waiting, late))
        return found

    def device(self, token: str) -> Device | None:
        """None until it has given the code."""
        return next(iter(self.devices("token = ?", token)), None)

    def ask(self, device: int, wants: Unit | None, typed: str = "", waiting: bool = False) -> None:
        self.update("devices", device, wants=wants and wants.id, typed=typed, waiting=waiting)
