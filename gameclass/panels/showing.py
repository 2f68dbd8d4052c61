"""One table on the projector: live while it plays, then as a replay that the class votes on."""

import copy
from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from gameclass.panel import Panel, ask_first
from gameclass.tables import TablesStage, resume
from gameclass.tables.table import ClassTable
from gameclass.vote import VoteStage
from gamecore.activities import Input
from gamecore.activities.play.replay import Replay
from gamecore.drawing import Flight, seat_names
from gamecore.text import _


def most_to_teach(stage: TablesStage) -> int:
    """Of the tables that played to the end, the one with the costliest decision."""
    whole = {key: each for key, each in stage.tables.items() if each.match.game.is_over}
    return max(whole, key=lambda key: [regret.cost for regret in whole[key].costliest])


class Showing(Panel):
    """A part of the tables' tab."""

    key = 0  # the table's
    replay: Replay | None = None
    decisions: Sequence[int] = ()
    reviewed = 0  # the last round that had a game replayed
    drawn = 0  # the number of the live table's screen

    @property
    def table(self) -> ClassTable | None:
        stage = self.room.stage
        return stage.tables.get(self.key) if isinstance(stage, TablesStage) else None

    @property
    def inner(self) -> Replay | None:
        return self.replay

    def place(self) -> Any:
        return self.key, self.replay and len(self.replay.now.moves), self.reviewed

    def go_to(self, place: Any) -> None:
        self.key, at, self.reviewed = place
        self.replay, table = None, self.table
        if table and at is not None and table.match.is_over and table.match.moves:
            match = copy.copy(table.match)  # whose players are renamed
            self.replay, self.reviewed = Replay(match), self.room.setting["round"]
            self.replay.now = match.until(at)
            self.decisions = [] if match.live else sorted(each.number for each in table.costliest)
            self.replay.leads = not self.decisions

    def on_close(self, rest: str, given: Input) -> None:
        self.key, self.replay = 0, None

    def on_ask(self, at: str, given: Input) -> None:
        stage = self.room.stage
        assert isinstance(stage, TablesStage)
        if not stage.is_over:
            question = _("Các bàn đang chơi sẽ dừng lại để bình chọn, rồi chơi tiếp. Bắt đầu nhé?")
            ask_first(given, question, _("Bình chọn"))
        about = {name: stage.setting[name] for name in ("round", "game")}
        self.room.begin("vote", **about, table=self.key, at=int(at), revealed=False)

    def on_reveal(self, rest: str, given: Input) -> None:
        self.room.begin(**{**self.room.setting, "revealed": True})

    def on_onward(self, rest: str, given: Input) -> None:
        """Back to the replay, just after the move that was voted on."""
        vote = self.room.stage
        assert isinstance(vote, VoteStage)
        resume(self.room, vote.setting["round"])
        self.go_to([vote.setting["table"], vote.setting["at"] + vote.setting["revealed"], 0])
        assert self.replay
        self.replay.seat = vote.table.seat

    def moved(self) -> Sequence[Flight] | None:
        if self.replay or not (table := self.table) or table.number == self.drawn:
            return None
        first, self.drawn = not self.drawn, table.number
        return () if first else table.public().flights

    def draw(self) -> str:
        stage, table = self.room.stage, self.table
        if isinstance(stage, VoteStage):
            return self.render("voting", stage=stage)
        assert table and isinstance(stage, TablesStage)
        names = table.match.names if self.private else seat_names(len(table.units), None)
        if replay := self.replay:
            seats = zip(table.match.players, names, strict=True)
            replay.match.players = replay.now.players = [p._replace(name=n) for p, n in seats]
        body = replay.draw() if replay else table.public(names).html
        number = list(stage.tables).index(self.key) + 1
        return self.render("showing", number=number, body=Markup(body))
