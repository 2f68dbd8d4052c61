"""The class votes on one decision of a finished game, and then sees what each move was worth."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

from gameclass.people import Unit
from gameclass.room import Room, Stage, plain
from gamecore.activities import Input, Screen
from gamecore.activities.sitting import Sitting
from gamecore.drawing import render, seat_names
from gamecore.engine import Move, OpenView

OPTIONS = 4


class Option(NamedTuple):
    move: Move
    cost: float
    played: bool


class VoteStage(Stage):
    """Its setting has the `round`, its `game`, the `table`, the number of moves made (`at`), and
    whether the votes are `revealed`. Votes earn no mark.
    """

    def __init__(self, room: Room, setting: Mapping[str, Any]) -> None:
        super().__init__(room, setting)
        match = self.work.table(setting["table"])[1]
        game, played = match.until(setting["at"]).game, match.moves[setting["at"]]
        self.table = Sitting(game, game.turn, seat_names(game.players, None))
        self.who = match.names[game.turn]
        self.coach = match.box.need(match.box.in_turns, "turns")()
        self.options = self._options(played)
        self.name = f"/vote/{setting['table']}/{setting['at']}"  # in `places`
        self.votes = {unit: int(vote) for unit, vote in self.work.places(self.name).items()}

    def _options(self, played: Move) -> list[Option]:
        """The move that was played and the best others, in an order that gives nothing away."""
        view, legal = self.table.view, self.table.view.legal_moves()
        costs = {move: self.coach.cost(view, move) for move in legal}
        named: dict[str, Move] = {}  # two cards of one kind make one choice
        for move in (played, *sorted(legal, key=costs.__getitem__)):
            named.setdefault(self.table.kit.move_name(move, view), move)
        kept = list(named.values())[:OPTIONS]
        return [Option(move, costs[move], move == played) for move in legal if move in kept]

    def draw(self, mine: int | None = None, tools: str = "", named: bool = False) -> str:
        """With the vote of a device, or with the teacher's tools."""
        view = self.table.view
        return render(
            "gameclass/vote",
            stage=self,
            mine=mine,
            tools=tools,
            who=self.who if named else "",
            counts=Counter(self.votes.values()),
            reasons=self.coach.advise(view)[1] if self.setting["revealed"] else [],
            in_points=not isinstance(view, OpenView),
        )

    def screen(self, unit: Unit) -> Screen:
        return plain(self.draw(mine=self.votes.get(unit.id)))

    def press(self, unit: Unit, given: Input) -> None:
        """A pupil may change their mind until the votes are shown."""
        offered = [f"vote {index}" for index in range(len(self.options))]
        if given.press in offered and not self.setting["revealed"]:
            self.work.set_place(unit.id, self.name, given.rest)
            self.votes[unit.id] = int(given.rest)
