"""Stepping through a match, both ways."""

from gamecore.activities import STAY, Input, Mode
from gamecore.activities.play.match import Match
from gamecore.drawing import Scene, render


class Replay(Mode):
    def __init__(self, match: Match, can_resume: bool = False) -> None:
        self.match, self.now, self.can_resume = match, match.until(0), can_resume
        self.seat = next(iter(match.people), 0)

    def on_step(self, where: str, given: Input) -> None:
        at, end = len(self.now.moves), len(self.match.moves)
        if where == "next":
            self.now.play(self.match.moves[at])
            self.flights = self.now.flights(self.seat)
        else:
            self.now = self.match.until({"first": 0, "back": at - 1, "last": end}[where])

    def on_seek(self, rest: str, given: Input) -> str:
        at = given.fields.get("at", "")
        if at.isdecimal() and len(at) < 9:
            self.now = self.match.until(int(at))
        return STAY

    def on_view(self, seat: str, given: Input) -> None:
        self.seat = int(seat)

    def draw(self) -> str:
        now = self.now
        # A replay has no secrets: each move is told as its maker saw it.
        mover = now.game.events[0].seat if now.moves else self.seat
        body = now.kit.draw(Scene(now.game.view(self.seat), now.names))
        log = now.told(mover, now.names)
        context = {"at": len(now.moves), "end": len(self.match.moves), "log": log}
        return render("activities/play/replay", replay=self, match=self.match, body=body, **context)
