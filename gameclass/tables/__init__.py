"""The class plays whole games, a few devices to a table."""

import json
import logging
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from gameclass.people import Unit
from gameclass.room import Room, Stage, plain
from gameclass.tables.race import RaceTable
from gameclass.tables.seating import share_out
from gameclass.tables.table import ClassTable
from gameclass.tables.turns import TurnTable
from gamecore.activities import Input, Screen
from gamecore.activities.play import record
from gamecore.activities.play.match import Match, Player, clean_name, names_of
from gamecore.drawing import render
from gamecore.games import new_game

log = logging.getLogger("gamecore")
SEAT_NAME = 7  # letters that fit on a phone


def resume(room: Room, number: int) -> None:
    room.begin(**json.loads(room.work.tables(number)[-1]["setting"]))


def table_for(match: Match) -> type[ClassTable]:
    return RaceTable if match.live else TurnTable


def short_name(unit: Unit) -> str:
    """The given name, which comes last, with the word before it if a seat has room."""
    two = " ".join(unit.name.split()[-2:])
    return clean_name(unit.name if unit.team else two if len(two) <= SEAT_NAME else two.split()[-1])


class TablesStage(Stage):
    """Its setting has the `round`, a `seed`, the `game` with its `settings`, the tables' `size`,
    the bots' `level`, the `minutes` that a race may last, and perhaps `first_time`, to teach the
    rules on the way.
    """

    def __init__(self, room: Room, setting: Mapping[str, Any]) -> None:
        super().__init__(room, setting)
        self.joined: list[Unit] | None = None
        self.stored: dict[int, tuple[list[Any], int]] = {}  # each table's trail, and its length
        rows = self.work.tables(setting["round"])
        self.tables = {int(row["id"]): self._load(row["id"]) for row in rows}
        self.placed = {row["id"] for row in rows if row["placed"]}

    def _load(self, key: int) -> ClassTable:
        units, match, state, trail = self.work.table(key)
        self.stored[key] = trail, len(match.moves)
        return table_for(match)(units, match, self.setting, state)

    def _store(self, key: int) -> None:
        table, saved = self.tables[key], record.write(self.tables[key].match)
        moves, count = self.stored[key]
        moves = self.work.extended(moves, saved["moves"][count:])
        self.stored[key] = moves, len(saved["moves"])
        row = {"seats": table.units, "record": {**saved, "moves": moves}, "state": table.state()}
        self.work.update("tables", key, **{name: json.dumps(row[name]) for name in row})

    def _place(self, key: int) -> None:
        """A game that was ended before its first move counts for nothing."""
        table, match = self.tables[key], self.tables[key].match
        if match.is_over and match.moves and key not in self.placed:
            for unit, place in zip(table.units, match.game.places(), strict=True):
                if unit:
                    piece = self.work.piece(unit, "round", self.setting["round"], marked=False)
                    self.work.note_placing(piece, key, place, len(table.units))
            self.placed.add(key)

    def _change(self, key: int, action: Callable[[], object]) -> None:
        """Store and send what the action does to a table. If it fails, the others play on."""
        table = self.tables[key]
        before = list(table.units), list(table.match.players), table.state()
        try:
            action()
        except Exception:
            log.exception("A table failed")
            self.tables[key] = table = self._load(key)
        if before != (table.units, table.match.players, table.state()):
            self._store(key)
        self._place(key)
        if table.changed:
            table.changed = False
            self.room.refresh(filter(None, table.units))

    def _deal(self, units: Sequence[Unit]) -> None:
        setting = self.setting
        size, seed = setting["size"], setting["seed"] + len(self.tables)
        bots = [Player(bot=setting["level"])] * size
        players = [Player(name, setting["level"]) for name in names_of(bots)]
        match = Match(new_game(setting["game"], size, seed, **setting["settings"]), players, seed)
        key = self.work.add_table(setting, record.write(match))
        self.tables[key] = self._load(key)
        for unit in units:
            self._sit(key, self.tables[key].free_seats()[0], unit)

    def _sit(self, key: int, seat: int, unit: Unit) -> None:
        self._change(key, partial(self.tables[key].sit, seat, unit.id, short_name(unit)))

    def playing(self) -> list[int]:
        return [key for key, table in self.tables.items() if not table.match.is_over]

    @property
    def is_over(self) -> bool:
        return bool(self.tables) and not self.playing()

    def find(self, unit: int) -> tuple[int, int] | None:
        """A unit's table and seat."""
        found = ((key, t.units.index(unit)) for key, t in self.tables.items() if unit in t.units)
        return next(found, None)

    def seat_everyone(self) -> None:
        """Newcomers take over from bots, and the rest share out new tables evenly."""
        joined = self.room.people.joined()
        if joined == self.joined or self.is_over:
            return
        waiting = {}
        for unit in joined:
            free = ((key, seat) for key, t in self.tables.items() for seat in t.free_seats())
            if place := self.find(unit.id) or next(free, None):
                self._sit(place[0], place[1], unit)  # one who sits already may have a new name
            else:
                waiting[unit.id] = unit
        earlier = [json.loads(row["seats"]) for row in self.work.tables()]
        for units in share_out(list(waiting), self.setting["size"], earlier, self.setting["seed"]):
            self._deal([waiting[unit] for unit in units])
        self.joined = joined

    def stop(self, key: int) -> None:
        self._change(key, self.tables[key].stop)

    def screen(self, unit: Unit) -> Screen:
        if place := self.find(unit.id):
            return self.tables[place[0]].screen(place[1])
        return plain(render("gameclass/tables/waiting", over=self.is_over))

    def press(self, unit: Unit, given: Input) -> None:
        if place := self.find(unit.id):
            self._change(place[0], partial(self.tables[place[0]].press, place[1], given))

    def beat(self, ms: int) -> None:
        self.seat_everyone()
        for key in self.playing():
            self._change(key, partial(self.tables[key].beat, ms, self.room.online))
