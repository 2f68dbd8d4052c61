"""What a device sees: the way in, and then its unit's screen."""

from markupsafe import Markup

from gameclass import Refusal
from gameclass.joining import Joining
from gameclass.people import Unit
from gameclass.room import NUMBERS, Room, plain
from gameclass.wire import Allowance
from gamecore.activities import TICK, Input, Screen
from gamecore.drawing import render
from gamecore.text import _

# Wrong codes a minute. A whole class may share one address, so a device runs out long before its
# address does; guessing a code still takes hours.
WRONG_CODES, WRONG_ON_ONE_DEVICE = 300, 10
ASKING_CODE, ASKING_NAME, PAUSED, CONFIRMING, WAITING = -1, -2, -3, -4, -5  # screen numbers


class Door:
    def __init__(self, room: Room) -> None:
        self.room, self.joining = room, Joining(room)
        self.guesses: dict[str, Allowance] = {}  # by address and by device

    def try_code(self, device: str, code: str, address: str) -> None:
        room, limits = self.room, {address: WRONG_CODES, device: WRONG_ON_ONE_DEVICE}
        if room.rescue:
            raise Refusal(_("Máy của thầy cô chưa lưu được. Hãy báo thầy cô, rồi bấm lại nhé."))
        if any(key in self.guesses and not self.guesses[key].take(0) for key in limits):
            raise Refusal(_("Có quá nhiều lần gõ sai mã. Hãy chờ một phút rồi thử lại."))
        if "".join(code.split()) != room.code:
            for key, limit in limits.items():
                self.guesses.setdefault(key, Allowance(limit, limit / 60)).take()
            raise Refusal(_("Mã chưa đúng. Hãy nhìn lại màn chiếu nhé."))
        room.people.admit(device, room.locked)

    def press(self, token: str, given: Input, address: str) -> None:
        room, joining = self.room, self.joining
        device = joining.device(token)
        if not device:
            if given.press == "code":
                self.try_code(token, given.fields.get("code", ""), address)
        elif device.waiting or device.wants:
            if given.screen == (WAITING if device.waiting else CONFIRMING):
                joining.answer(device, given.press)
        elif not (unit := device.unit):
            if given.screen == ASKING_NAME and given.verb == "name":
                joining.type_name(device, given.fields.get("name", ""))
            elif given.screen == ASKING_NAME and given.verb == "as":
                joining.choose(device, given.rest)
        elif not room.paused and given.screen // NUMBERS == room.stage_of(unit)[1]:
            if unit.absent and given.press != TICK:
                room.people.set_absent(unit.id, False)
            room.stage_of(unit)[0].press(unit, given._replace(screen=given.screen % NUMBERS))
        room.news = True

    def screen(self, token: str) -> tuple[Unit | None, Screen]:
        room, people = self.room, self.room.people
        device = self.joining.device(token)
        if not device:
            return None, plain(render("gameclass/code"), ASKING_CODE)
        if device.waiting or device.wants:
            members = people.members(device.wants.id) if device.wants else []
            why = self.joining.obstacle(device) if device.waiting else ""
            html = render("gameclass/confirm", device=device, members=members, why=why)
            return device.unit, plain(html, WAITING if device.waiting else CONFIRMING)
        if not (unit := device.unit):
            teams = [(team, people.members(team.id)) for team in people.teams()]
            taken = people.taken(token)
            html = render("gameclass/join", pupils=people.pupils(), teams=teams, taken=taken)
            return None, plain(html, ASKING_NAME)
        stage, epoch = room.stage_of(unit)
        screen = plain("", PAUSED) if room.paused else stage.screen(unit)
        html = render("gameclass/desk", unit=unit, room=room, body=Markup(screen.html))
        number = PAUSED if room.paused else epoch * NUMBERS + screen.number
        return unit, screen._replace(number=number, html=html, save=None)
