"""An evening at one table: who has come, what the host has chosen, the game, and the tally."""

import random
from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from gameclass import Refusal
from gameclass.tables import table_for
from gameclass.tables.seating import Choice
from gameclass.tables.table import ClassTable
from gamecore.activities.play import record
from gamecore.activities.play.match import Match, Player
from gamecore.drawing import characters
from gamecore.games import new_game
from gamecore.text import _, one_line, you

GUEST_LIMIT = 8  # one for each face
NAME_LIMIT = 12
HOST_AWAY = 15_000  # ms without the host's device before another takes over


@dataclass
class Guest:
    id: int
    device: str
    name: str
    face: str
    games: int = 0
    wins: int = 0


class Evening:
    def __init__(self, saved: Mapping[str, Any], online: Counter[str]) -> None:
        """`saved` is what `save` gave, or only a `seed`. `online` counts each device's sockets."""
        self.seed, self.online = str(saved["seed"]), online
        self.guests = [Guest(**guest) for guest in saved.get("guests", ())]
        self.choice = Choice(**saved.get("choice", {}))
        self.host: int = saved.get("host", 0)
        self.arrivals: int = saved.get("arrivals", 0)
        self.epoch: int = saved.get("epoch", 0)  # counts the deals and the returns to the lobby
        self.counted: bool = saved.get("counted", False)  # this game is in the tally
        self.host_away = 0
        self.asking: dict[int, str] = {}  # by guest, another device that wants their seat
        self.table: ClassTable | None = None
        if table := saved.get("table"):
            self._lay(table["seats"], record.read(table["record"]), table["state"])
        self.changed = False

    def save(self) -> dict[str, Any]:
        data = {name: getattr(self, name) for name in ("seed", "host", "arrivals", "epoch")}
        data |= {"guests": list(map(asdict, self.guests)), "choice": asdict(self.choice)}
        if table := self.table:
            match = record.write(table.match)
            data["table"] = {"seats": table.units, "record": match, "state": table.state()}
        return {"table": None, **data, "counted": self.counted}

    def _lay(self, seats: list[int | None], match: Match, state: Mapping[str, Any]) -> None:
        setting = {**asdict(self.choice), "level": self.choice.bot}
        self.table = table_for(match)(seats, match, setting, state)

    def guest(self, device: str) -> Guest | None:
        return next((guest for guest in self.guests if guest.device == device), None)

    def named(self, typed: str) -> Guest | None:
        name = one_line(typed).casefold()
        return next((guest for guest in self.guests if guest.name.casefold() == name), None)

    def seat_of(self, guest: Guest | None) -> int | None:
        seats = self.table.units if self.table else []
        return seats.index(guest.id) if guest and guest.id in seats else None

    def free_faces(self) -> list[str]:
        taken = {guest.face for guest in self.guests}
        return [face for face in characters() if face not in taken]

    def join(self, device: str, typed: str, face: str) -> None:
        name, free = one_line(typed), self.free_faces()
        if len(self.guests) >= GUEST_LIMIT:
            raise Refusal(_("Bàn đã đủ {n} người rồi.", n=GUEST_LIMIT))
        if not name or name.casefold() == you().casefold():
            raise Refusal(_("Bạn gõ tên mình vào đã nhé."))
        if len(name) > NAME_LIMIT:
            raise Refusal(_("Tên dài quá {n} chữ cái. Bạn gõ ngắn hơn nhé.", n=NAME_LIMIT))
        if self.named(name):
            raise Refusal(_("Bàn đã có người tên {name}. Bạn chọn tên khác nhé.", name=name))
        self.arrivals += 1
        self.guests.append(Guest(self.arrivals, device, name, face if face in free else free[0]))
        self.host = self.host or self.arrivals

    def ask(self, guest: int, device: str) -> None:
        """A seat shows its hand, so the table must agree, unless there is nobody else to ask."""
        self.asking[guest] = device
        if len(self.guests) == 1 and not self._present():
            self.give(guest)

    def give(self, guest: int) -> None:
        next(each for each in self.guests if each.id == guest).device = self.asking.pop(guest)

    def remove(self, guest: int) -> None:
        """A bot plays out their seat."""
        self.guests = [each for each in self.guests if each.id != guest]
        if guest == self.host:
            self.host = next((each.id for each in self._present() or self.guests), 0)

    def _present(self) -> list[Guest]:
        return [guest for guest in self.guests if self.online[guest.device]]

    def company(self) -> tuple[list[Guest], list[Player]]:
        """Who the next deal seats, and its bots. Short of seats, guests take it in turns."""
        sizes = self.choice.box.kit().PLAYERS
        due = sorted(self.guests, key=lambda guest: (not self.online[guest.device], guest.games))
        seated = [guest for guest in self.guests if guest in due[: sizes[-1]]]
        size = next((n for n in sizes if n >= len(seated) + self.choice.bots), sizes[-1])
        faces = self.free_faces()[::-1][: size - len(seated)]  # a late guest is offered the first
        return seated, [Player(bot=self.choice.bot, character=face) for face in faces]

    def deal(self) -> None:
        seated, bots = self.company()
        first = max(guest.games for guest in seated) % len(seated)  # each in turn begins
        seated = seated[first:] + seated[:first]
        players = [Player(guest.name, None, guest.face) for guest in seated] + bots
        seed = random.Random(f"{self.seed} {self.epoch}").randrange(2**31)
        game = new_game(self.choice.game, len(players), seed, **self.choice.rules)
        seats: list[int | None] = [guest.id for guest in seated]
        state = {"taught": self.table.match.taught} if self.table else {}  # a rematch repeats none
        self.clear()
        self._lay(seats + [None] * len(bots), Match(game, players, seed), state)

    def clear(self) -> None:
        self.table, self.counted, self.epoch = None, False, self.epoch + 1

    def count(self) -> None:
        """A game that was ended before its first move counts for nothing."""
        match = self.table.match if self.table else None
        if match and match.is_over and match.moves and not self.counted:
            for guest in self.guests:
                guest.games += self.seat_of(guest) is not None
                guest.wins += self.seat_of(guest) in match.winners
            self.counted = self.changed = True

    def beat(self, ms: int) -> None:
        present = [guest.id for guest in self._present()]
        self.host_away = self.host_away + ms if present and self.host not in present else 0
        if self.host_away >= HOST_AWAY:
            self.host, self.changed = present[0], True
        if self.table and not self.table.match.is_over:
            self.table.beat(ms, dict.fromkeys(present, 1))
