"""A free board on the projector, whose position can be sent to every device."""

from typing import Any

from gameclass.free_board import BoardStage
from gameclass.panel import Panel
from gameclass.panels.quiz_choices import game_in_hand
from gamecore.activities import Input
from gamecore.activities.sandbox import Sandbox
from gamecore.games import GAMES, from_dict


class FreeBoard(Panel):
    board: Sandbox | None = None

    @property
    def projects(self) -> bool:
        return True

    @property
    def stage(self) -> BoardStage | None:
        return self.room.stage if isinstance(self.room.stage, BoardStage) else None

    @property
    def inner(self) -> Sandbox:
        if not self.board:
            start = self.stage.position if self.stage else game_in_hand(self.room, GAMES)
            self.board = Sandbox(start)
        return self.board

    def place(self) -> Any:
        return self.inner.game.to_dict()

    def go_to(self, place: Any) -> None:
        self.board = Sandbox(from_dict(place)) if place["game"] in GAMES else None

    def on_game(self, game: str, given: Input) -> None:
        if game != self.inner.game.name:
            self.inner.lay_out(Sandbox(game).game)

    def on_send(self, rest: str, given: Input) -> None:
        room, game = self.room, self.inner.game
        before = room.setting.get("before", {"kind": "lesson", **room.setting})
        room.begin("board", game=game.name, position=game.to_dict(), before=before)

    def on_recall(self, rest: str, given: Input) -> None:
        if self.stage:
            self.room.begin(**self.stage.setting["before"])
            self.console.on_tab(self.room.stage.tab, given)

    def draw(self) -> str:
        kept = self.stage.kept if self.stage else {}
        tried = [unit for unit in kept if kept[unit]["status"] == "done"]
        return self.render("free-board", board=self.inner, games=GAMES, tried=tried)
