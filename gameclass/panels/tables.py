"""Games at tables: seating the class, and how each table stands."""

import secrets
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from gameclass import Refusal
from gameclass.boxes import BoxesStage
from gameclass.panel import Panel, ask_first
from gameclass.panels.boxes import Boxes
from gameclass.panels.quiz_choices import game_in_hand
from gameclass.panels.showing import Showing, most_to_teach
from gameclass.standings import leaders
from gameclass.tables import TablesStage, resume
from gameclass.tables.seating import Choice
from gameclass.tables.table import ClassTable
from gameclass.vote import VoteStage
from gamecore.activities import Input
from gamecore.activities.play.setup import level_names
from gamecore.box import Box
from gamecore.games import GAMES
from gamecore.text import _

SIZES = range(2, 9)  # there are eight characters for the bots to be


class SeatStanding(NamedTuple):
    place: int  # 0 while it is not known
    name: str  # none for a pupil, while names are hidden
    number: int | None
    bot: bool
    away: bool
    cards: int | None  # still to get rid of, in a race


class Tables(Panel):
    KEPT = "size", "choosing", "tuning"
    size = 4
    choosing = False  # the next games, while some are on
    tuning = False  # the chosen game's own settings are open

    def reset(self) -> None:
        self.choice, self.epoch = Choice(), self.room.epoch
        self.showing, self.boxes = Showing(self.console), Boxes(self.console)

    @property
    def inner(self) -> Panel | None:
        stage = self.room.stage
        if self.epoch != self.room.epoch:  # what was being entered belongs to another round
            self.boxes, self.epoch = Boxes(self.console), self.room.epoch
        if isinstance(stage, VoteStage) or self.showing.table:
            return self.showing
        return self.boxes if isinstance(stage, BoxesStage) and not self.choosing else None

    @property
    def projects(self) -> bool:
        return self.inner is self.showing

    @property
    def stage(self) -> TablesStage | None:
        return self.room.stage if isinstance(self.room.stage, TablesStage) else None

    def size_for(self, box: Box) -> int:
        """The nearest to the teacher's choice that this game allows."""
        return min(box.kit().PLAYERS, key=lambda size: abs(size - self.size))

    def place(self) -> Any:
        return super().place(), asdict(self.choice), self.showing.place(), self.boxes.place()

    def go_to(self, place: Any) -> None:
        super().go_to(place[0])
        self.choice = Choice(**place[1])
        self.showing.go_to(place[2])
        self.boxes.go_to(place[3])

    def on_size(self, size: str, given: Input) -> None:
        self.size = int(size)

    def on_settings(self, game: str, given: Input) -> None:
        self.tuning, self.choice.game = not self.tuning or game != self.choice.game, game

    def on_set(self, how: str, given: Input) -> None:
        self.choice.change(given.verb, how)

    on_level = on_minutes = on_first = on_set

    def on_choose(self, answer: str, given: Input) -> None:
        self.choosing, self.tuning = answer == "yes", False

    def on_show(self, key: str, given: Input) -> None:
        assert self.stage
        self.showing.go_to([int(key or most_to_teach(self.stage)), 0, self.showing.reviewed])
        self.showing.drawn, self.console.private = 0, False

    def _begin(self, kind: str, box: Box, **setting: object) -> None:
        number = max((row["round"] for row in self.room.work.tables()), default=0) + 1
        self.room.begin(kind, round=number, game=box.name, size=self.size_for(box), **setting)
        self.choosing = self.tuning = False

    def on_boxes(self, game: str, given: Input) -> None:
        if not self.room.people.pupils() + self.room.people.teams():
            raise Refusal(_("Lớp chưa có tên nào để ghi hạng. Hãy nhập danh sách ở mục Học sinh."))
        self._begin("boxes", GAMES[game])

    def on_seat(self, game: str, given: Input) -> None:
        if not self.room.people.joined():
            raise Refusal(_("Chưa có máy nào vào lớp, nên chưa xếp bàn được."))
        choice = replace(self.choice, game=game)
        self._begin(
            "tables",
            choice.box,
            seed=secrets.randbelow(2**31),
            settings=choice.rules,
            level=choice.bot,
            minutes=choice.minutes,
            first_time=choice.first_time,
        )
        assert self.stage
        self.stage.seat_everyone()

    def on_round(self, number: str, given: Input) -> None:
        resume(self.room, int(number))
        self.choosing = self.tuning = False

    def on_stop(self, which: str, given: Input) -> None:
        """One table, or with none named, all."""
        assert self.stage
        keys = [key for key in self.stage.playing() if which in ("", str(key))]
        text = _(
            "Kết thúc {n} bàn đang chơi? Thứ hạng sẽ tính đến lúc này, và không chơi tiếp được."
        )
        for key in keys:
            ask_first(given, text.format(n=len(keys)), _("Kết thúc"))
            self.stage.stop(key)

    def standings(self, table: ClassTable) -> list[SeatStanding]:
        match, game, rows = table.match, table.match.game, []
        # In a game of turns the scores lie face down until the end.
        places = game.places() if match.live or match.is_over else [0] * game.players
        for seat, key in enumerate(table.units):
            unit = self.room.people.unit(key)
            name = unit.name if unit and (unit.team or self.private) else ""
            name = name if key else _("{who} (máy)", who=match.names[seat])
            away = key and not match.is_over and (table.is_away(seat) or not self.room.online[key])
            number, cards = unit.number if unit else None, match.cards_left(seat)
            rows.append(SeatStanding(places[seat], name, number, not key, bool(away), cards))
        return sorted(rows, key=lambda row: row.place)

    def draw(self) -> str:
        if part := self.inner:
            return part.draw()
        if (stage := self.stage) and not self.choosing:
            ranked = leaders(self.room) if self.private and stage.is_over else []
            return self.render("tables", stage=stage, games=GAMES, leaders=ranked)
        games = {name: box for name, box in GAMES.items() if box.in_turns or box.in_real_time}
        sizes = [n for n in SIZES if any(n in box.kit().PLAYERS for box in games.values())]
        leading = self.choice.game if self.tuning else game_in_hand(self.room, games)
        return self.render(
            "seating", games=games, leading=leading, sizes=sizes, levels=level_names()
        )
