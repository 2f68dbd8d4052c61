"""One open page at a table: what it shows, and what its presses do."""

from markupsafe import Markup

from gameclass.addresses import qr_code
from gameclass.friends.evening import GUEST_LIMIT, NAME_LIMIT, Evening
from gameclass.room import NUMBERS, plain
from gamecore.activities import OFFER, TICK, Input, Screen
from gamecore.activities.play.setup import level_names
from gamecore.drawing import characters, render
from gamecore.drawing.faces import face, wearing
from gamecore.games import installed

JOINING = -1  # a screen's number


class Visitor:
    def __init__(self, device: str, link: str, board: bool = False, owner: str = "") -> None:
        """The shared `board` takes no seat. `owner` is where this device may open more tables."""
        self.device, self.link, self.board, self.owner = device, link, board, owner
        self.face = self.name = ""  # given at the door

    def _frame(self, evening: Evening, body: str = "") -> str:
        """All but the game itself."""
        me = None if self.board else evening.guest(self.device)
        view = "join" if not me and not self.board else "game" if evening.table else "lobby"
        return render(
            f"gameclass/friends/{view}",
            evening=evening,
            visitor=self,
            me=me,
            hosting=me is not None and me.id == evening.host,
            body=Markup(body),
            qr=qr_code(self.link),
            face=lambda character, mood="calm": face(wearing("", character), mood),
            characters=characters(),
            boxes=[box for box in installed() if box.in_turns or box.in_real_time],
            levels=level_names(evening.choice.box.levels),
            guest_limit=GUEST_LIMIT,
            name_limit=NAME_LIMIT,
        )

    def _seat(self, evening: Evening) -> int | None:
        return None if self.board else evening.seat_of(evening.guest(self.device))

    def _epoch(self, evening: Evening) -> int:
        return evening.epoch if self.board or evening.guest(self.device) else JOINING

    def screen(self, evening: Evening) -> Screen:
        table, seat, epoch = evening.table, self._seat(evening), self._epoch(evening)
        game = plain("")
        if table and epoch != JOINING:
            game = table.public() if seat is None else table.screen(seat)
        html = self._frame(evening, game.html)
        return game._replace(number=epoch * NUMBERS + game.number, html=html)

    def press(self, evening: Evening, given: Input) -> None:
        epoch, number = divmod(given.screen, NUMBERS)
        if epoch != self._epoch(evening):
            return
        if given.press != TICK and given.press in OFFER.findall(self._frame(evening)):
            self._act(evening, given)
            evening.changed = True
        elif evening.table and (seat := self._seat(evening)) is not None:
            evening.table.press(seat, given._replace(screen=number))

    def _act(self, evening: Evening, given: Input) -> None:
        rest = given.rest
        match given.verb:
            case "face":
                self.face = rest
            case "name":
                self.name = given.fields.get("name", "")
                evening.join(self.device, self.name, self.face)
            case "ask":
                evening.ask(int(rest), self.device)
            case "give":
                evening.give(int(rest))
            case "keep":
                del evening.asking[int(rest)]
            case "remove":
                evening.remove(int(rest))
            case "deal":
                evening.deal()
            case "lobby":
                evening.clear()
            case "stop" if evening.table:
                evening.table.stop()
            case verb:
                evening.choice.change(verb, rest)
