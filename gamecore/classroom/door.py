"""What a device sees: the way in, and then its unit's screen."""

from markupsafe import Markup

from gamecore.activities import Input, Screen
from gamecore.classroom.limits import Allowance
from gamecore.classroom.people import Refusal, Unit, tidy
from gamecore.classroom.room import NUMBERS, Room, plain
from gamecore.drawing import render
from gamecore.text import _

# A whole class may share one address, so this is generous; guessing a code still takes hours.
WRONG_CODES = 150  # a minute, from one address
DEVICE_LIMIT = 2000
ASKING_CODE, ASKING_NAME, PAUSED = -1, -2, -3  # screen numbers


class Door:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.guesses: dict[str, Allowance] = {}

    def try_code(self, device: str, code: str, address: str) -> None:
        room = self.room
        guesses = self.guesses.setdefault(address, Allowance(WRONG_CODES, WRONG_CODES / 60))
        if not guesses.left():
            raise Refusal(_("Có quá nhiều lần gõ sai mã. Hãy chờ một phút rồi thử lại."))
        if "".join(code.split()) != room.code:
            guesses.take()
            raise Refusal(_("Mã chưa đúng. Hãy nhìn lại màn chiếu nhé."))
        if room.people.device(device)[0]:
            return
        count = room.db.execute(
            "SELECT count(*) FROM devices WHERE period = ?", [room.period.id]
        ).fetchone()
        if room.locked or count[0] >= DEVICE_LIMIT:
            raise Refusal(_("Lớp đã khóa. Hãy nhờ thầy cô mở."))
        room.people.admit(device)

    def _join(self, device: str, given: Input) -> None:
        people = self.room.people
        if given.verb == "as" and given.rest.isdecimal() and len(given.rest) < 10:
            unit = people.unit(int(given.rest))
        elif given.verb == "name":
            name = tidy(given.fields.get("name", ""))
            named = people.named(name)
            listed = [pupil for pupil in named if pupil.number is not None]
            if len(listed) > 1:
                raise Refusal(
                    _("Lớp có mấy bạn trùng tên này. Hãy chạm vào tên mình trong danh sách.")
                )
            # A typed name may well be another pupil's too, unless that one's device was let go.
            free = [pupil for pupil in named if pupil.id not in people.taken(device)]
            unit = next(iter(listed + free), None)
            if not unit and self.room.locked:
                raise Refusal(_("Lớp đã khóa. Hãy nhờ thầy cô mở."))
            unit = unit or people.unit(people.add(name))
        else:
            return
        if unit:
            people.claim(device, unit)

    def press(self, device: str, given: Input, address: str) -> None:
        room = self.room
        admitted, unit = room.people.device(device)
        if not admitted and given.press == "code":
            self.try_code(device, given.fields.get("code", ""), address)
        elif admitted and not unit and given.screen == ASKING_NAME:
            self._join(device, given)
        elif unit and not room.paused and given.screen // NUMBERS == room.epoch:
            room.stage.press(unit, given._replace(screen=given.screen % NUMBERS))
        room.news = True

    def screen(self, device: str) -> tuple[Unit | None, Screen]:
        room, people = self.room, self.room.people
        admitted, unit = people.device(device)
        if not admitted:
            return None, plain(render("classroom/code"), ASKING_CODE)
        if not unit:
            taken = people.taken(device)
            pupils = [pupil for pupil in people.pupils() if pupil.id not in taken]
            teams = [(team, people.members(team.id)) for team in people.teams()]
            html = render("classroom/join", pupils=pupils, teams=teams, taken=taken)
            return None, plain(html, ASKING_NAME)
        screen = plain("", PAUSED) if room.paused else room.stage.screen(unit)
        html = render("classroom/desk", unit=unit, room=room, body=Markup(screen.html))
        number = PAUSED if room.paused else room.epoch * NUMBERS + screen.number
        return unit, screen._replace(number=number, html=html, save=None)
