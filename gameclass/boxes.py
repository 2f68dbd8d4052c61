"""A round with real boxes. The teacher enters the order in which each table finished."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from gameclass.marks import counted
from gameclass.people import Unit
from gameclass.room import Room, Stage, plain
from gamecore.activities import Screen
from gamecore.drawing import render


class BoxesStage(Stage):
    """Its setting has the `round`, the `game` and the tables' `size`."""

    def __init__(self, room: Room, setting: Mapping[str, Any]) -> None:
        super().__init__(room, setting)
        self.tables: dict[int, dict[int, int]] = defaultdict(dict)  # each one's places, by unit
        self.places: dict[int, int] = {}
        for row in sorted(counted(room, "round", setting["round"]), key=lambda row: row.place):
            self.tables[row.table][row.unit] = self.places[row.unit] = row.place

    @property
    def players(self) -> list[Unit]:
        """Nobody needs a device. A class that has only teams plays as teams."""
        people = self.room.people
        return [unit for unit in people.pupils() or people.teams() if not unit.absent]

    def enter(self, key: int, order: Sequence[int], places: Sequence[int]) -> None:
        """A new table if `key` is 0. A correction sets the earlier result aside."""
        work, number = self.work, self.setting["round"]
        key = key or work.add_table(self.setting, {"moves": []})
        work.update("tables", key, seats=json.dumps(order))
        for row in work.filed("round", number):
            if row.table == key:
                self.room.people.edit("pieces", row.piece, unit=None)
        # Every table counts as a full one, so that each winner gets the same.
        for unit, place in zip(order, places, strict=True):
            work.note_placing(work.entered(unit, "round", number), key, place, self.setting["size"])

    def screen(self, unit: Unit) -> Screen:
        return plain(render("gameclass/boxes", place=self.places.get(unit.id)))
