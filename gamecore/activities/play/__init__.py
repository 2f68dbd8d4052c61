"""Whole games: setting one up, playing it, keeping it, and looking back over it."""

import base64
import json
import random
import zlib
from collections.abc import Mapping
from types import ModuleType
from typing import Any

from gamecore.activities import Activity, Input, Mode
from gamecore.activities.kit import game_name, kit_of
from gamecore.activities.play import record
from gamecore.activities.play.match import Match
from gamecore.activities.play.realtime import KEYS, RealTime
from gamecore.activities.play.replay import Replay
from gamecore.activities.play.setup import SetUp
from gamecore.activities.play.turns import Turns
from gamecore.drawing import render
from gamecore.games import new_game
from gamecore.text import _


class Play(Activity):
    """A table for people and bots. With a `seed`, the deals come in the same order each time."""

    ANYTIME = ("new", "download", "open", "original", "pause", "stop")

    def __init__(self, game: ModuleType | str, seed: int | None = None) -> None:
        self.name, self.seed = game_name(game), seed
        self.kit = kit_of(self.name)
        self.reset()

    def reset(self) -> None:
        self.random = random.Random(self.seed)
        self.form = SetUp(self.name)
        self.mode: Mode = self.form
        self.table: Turns | RealTime | None = None
        self.original: Match | None = None  # the finished game, while a part is tried again
        self.problem = ""

    @property
    def inner(self) -> Mode:
        return self.mode

    def act(self, given: Input) -> object:
        self.problem, self.mode.flights = "", ()
        if self.mode is self.form:
            self.form.read_names(given)
        return super().act(given)

    def late(self, given: Input) -> bool:
        return self.mode.late(given)

    def sit(self, match: Match, played: int = 0) -> None:
        form = self.form
        self.mode = self.table = (
            RealTime(match, form.minutes, form.timed, played) if match.live else Turns(match)
        )
        form.players, form.settings = list(match.players), form.playing.settings_of(match.start)

    def on_deal(self, rest: str, given: Input) -> None:
        form, seed = self.form, self.random.randrange(2**31)
        self.original = None
        game = new_game(self.name, len(form.players), seed, **form.settings)
        self.sit(Match(game, form.players, seed))

    def on_new(self, rest: str, given: Input) -> None:
        self.form.can_go_back, self.mode = self.table is not None, self.form

    def on_close(self, rest: str, given: Input) -> None:
        self.mode = self.table or self.form

    def on_again(self, number: str, given: Input) -> None:
        assert self.table
        self.original = self.original or self.table.match
        self.sit(self.table.match.until(int(number)))

    def on_original(self, rest: str, given: Input) -> None:
        assert self.original
        self.sit(self.original)
        self.original = None

    def on_replay(self, rest: str, given: Input) -> None:
        assert self.table
        self.mode = Replay(self.table.match)

    def on_resume(self, rest: str, given: Input) -> None:
        assert isinstance(self.mode, Replay)
        self.original = None
        self.sit(self.mode.now)

    def on_download(self, rest: str, given: Input) -> None:
        assert self.table
        text = json.dumps(record.write(self.table.match), ensure_ascii=False)
        self.download = (f"{self.name}-{self.table.match.seed}.json", text)

    def on_open(self, rest: str, given: Input) -> None:
        size, content = given.upload()
        try:
            record.check_size(size)
            match = record.read_file(content)
        except record.BadRecord as error:
            self.problem = _("Không mở được tệp. {cause}", cause=error)
            return
        free = not self.table or self.table.match.is_over
        seated = 0 < len(match.people) <= (len(KEYS) if match.live else match.start.players)
        self.mode = Replay(match, can_resume=free and seated and match.start.name == self.name)

    def save(self) -> Mapping[str, Any] | None:
        if not self.table:
            return None
        data: dict[str, Any] = {"game": record.write(self.table.match)}
        if self.original:
            data["original"] = record.write(self.original)
        if isinstance(self.table, RealTime):
            data["clock"] = [self.table.minutes, self.table.timed, self.table.played]
        # Packed, so that long games are small and hidden cards are not in plain sight.
        packed = base64.b64encode(zlib.compress(json.dumps(data).encode())).decode()
        return {"version": 1, "packed": packed}

    def load(self, saved: Mapping[str, Any]) -> None:
        try:
            unpacked = zlib.decompressobj().decompress(
                base64.b64decode(saved["packed"]), record.SIZE_LIMIT
            )
        except zlib.error as error:
            raise ValueError from error
        data, played = json.loads(unpacked), 0
        if "clock" in data:
            minutes, timed, played = data["clock"]
            self.form.minutes, self.form.timed = minutes and int(minutes), bool(timed)
        self.sit(record.read(data["game"]), int(played))
        self.original = record.read(data["original"]) if "original" in data else None

    def draw(self) -> str:
        quiet = isinstance(self.mode, RealTime) and self.mode.busy
        context = {"body": self.mode.draw(), "quiet": quiet, "limit": record.SIZE_LIMIT}
        return render("activities/play/play", play=self, **context)

    def summary(self) -> str:
        return _("Bàn chơi {game}.", game=self.kit.TITLE)
