"""The teacher taps the names at a real table, the winner first."""

from collections.abc import Sequence
from itertools import pairwise

from gameclass import Refusal
from gameclass.boxes import BoxesStage
from gameclass.panel import Panel
from gameclass.standings import leaders
from gamecore.activities import Input
from gamecore.games import box_of
from gamecore.text import _


class Boxes(Panel):
    """A part of the tables' tab."""

    KEPT = "key", "order", "tied", "ranking"
    key = 0  # the table that is being corrected, if any
    order: Sequence[int] = ()
    tied: Sequence[int] = ()  # those who share the place of the one before
    ranking = False  # the standings are on show

    @property
    def stage(self) -> BoxesStage:
        assert isinstance(self.room.stage, BoxesStage)
        return self.room.stage

    @property
    def places(self) -> list[int]:
        found: list[int] = []
        for unit in self.order:
            found.append(found[-1] if found and unit in self.tied else len(found) + 1)
        return found

    @property
    def taken(self) -> set[int]:
        """Those who have a place at another table."""
        return self.stage.places.keys() - self.stage.tables.get(self.key, {})

    def on_name(self, key: str, given: Input) -> None:
        """A second tap takes it out again."""
        unit = int(key)
        self.console.deed = None  # on a phone, the offer to undo the last table covers some names
        self.tied = [each for each in self.tied if each != unit]
        others = [each for each in self.order if each != unit]
        self.order = others if unit in self.order else [*others, unit]

    def on_tie(self, unit: str, given: Input) -> None:
        self.tied = list({*self.tied} ^ {int(unit)})

    def on_table(self, key: str, given: Input) -> None:
        """One to correct, or with 0, a new one."""
        places = self.stage.tables.get(int(key), {})
        self.key, self.order, self.ranking = int(key), list(places), False
        self.tied = [unit for before, unit in pairwise(places) if places[unit] == places[before]]

    def on_ranking(self, answer: str, given: Input) -> None:
        self.ranking = answer == "yes"

    def on_enter(self, rest: str, given: Input) -> None:
        if self.taken & {*self.order}:  # by another of the teacher's pages
            raise Refusal(_("Có em đã được ghi hạng ở bàn khác. Hãy bỏ tên em đó ra."))
        what = _("Đã ghi thứ hạng của một bàn.") if self.order else _("Đã bỏ một bàn.")
        with self.undoable(what, marks=True):
            self.stage.enter(self.key, self.order, self.places)
        self.on_table("0", given)

    def draw(self) -> str:
        kit = box_of(self.stage.setting["game"]).kit()
        ranked = leaders(self.room) if self.private and self.ranking else []
        return self.render("boxes", stage=self.stage, kit=kit, leaders=ranked)
