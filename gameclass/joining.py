"""How a device comes by a name in this period. Nobody is turned away: at worst they wait for the
teacher. Callers commit.
"""

from gameclass import Refusal
from gameclass.people import alike, spelling, tidy
from gameclass.room import Room
from gameclass.store.people import Device
from gamecore.text import _


class Joining:
    def __init__(self, room: Room) -> None:
        self.room = room

    def device(self, token: str) -> Device | None:
        return None if self.room.rescue else self.room.people.device(token)

    def waiting(self) -> list[Device]:
        return [device for device in self.room.people.devices("waiting") if device.waiting]

    def ask_again(self, token: str) -> None:
        """For a pupil who finds that the name is not theirs."""
        if (device := self.device(token)) and device.unit:
            self.room.people.ask(device.id, device.unit)

    def choose(self, device: Device, key: str) -> None:
        people = self.room.people
        if unit := people.unit(int(key)) if key.isdecimal() and len(key) < 10 else None:
            if unit.team and unit.id not in people.taken(device.token):
                self._take(device._replace(wants=unit))
            else:
                people.ask(device.id, unit)

    def type_name(self, device: Device, name: str) -> None:
        people, name = self.room.people, tidy(name)
        named = alike(people.pupils(), name) or alike(people.removed(), name)[:1]
        if sum(pupil.number is not None for pupil in named) > 1:
            raise Refusal(_("Lớp có mấy bạn trùng tên này. Hãy chạm vào tên mình trong danh sách."))
        taken = named and named[0].id in people.taken(device.token)
        if taken or (named and spelling(named[0].name) != spelling(name)):
            people.ask(device.id, named[0], name)
        else:
            self._take(device._replace(wants=next(iter(named), None), typed=name))

    def answer(self, device: Device, press: str) -> None:
        if press == "not-me":
            self.turn_back(device)
        elif press == "me" and device.wants and not device.waiting:
            self._take(device)
        elif press == "namesake" and device.typed and not device.waiting:
            self._take(device._replace(wants=None))

    def obstacle(self, device: Device) -> str:
        """Why it needs the teacher's leave for the name that it wants, if it does.

        A name with no marked work moves freely from a device that is offline.
        """
        room, people, unit = self.room, self.room.people, device.wants
        wanted = unit.id if unit else -1
        if (holder := people.holders[0].get(wanted)) and holder.token == device.token:
            return ""
        stints = {stint.id: stint for stint in people.stints_now()}
        for piece in room.work.pieces(period=people.period, marked=True):
            if not (stint := stints.get(piece.stint or 0)):
                continue
            hers, same = people.real(piece.unit or 0) == wanted, people.real(piece.name) == wanted
            # Going from one's own name to a team, or on to a new team, is no change of name.
            changed = stint.doubt or not (people.known[piece.name].team or (unit and unit.team))
            if stint.token == device.token and changed and not hers and not same:
                return "changed"
            if stint.token != device.token and hers and stint.ended != "released":
                return "worked"
        refused = {s.token for s in stints.values() if s.unit == wanted and s.ended == "refused"}
        if device.token in refused or (holder and refused):
            return "worked"
        if not unit:
            listed = any(pupil.number is not None for pupil in people.pupils())
            return "unlisted" if listed else "locked" if room.locked else ""
        if not unit.active:
            return "unlisted"
        if unit.absent and not unit.team:
            return "absent"
        if holder:
            return "online" if room.online[unit.id] else ""
        return "locked" if device.late and room.locked else ""

    def _take(self, device: Device) -> None:
        if self.obstacle(device):
            self.room.people.ask(device.id, device.wants, device.typed, waiting=True)
        else:
            self.let_in(device)

    def let_in(self, device: Device, by_teacher: bool = False) -> None:
        people = self.room.people
        unit = device.wants or people.add(device.typed)
        if not unit.active and not unit.team:
            people.set_active(unit.id, True)
        if taken := unit.id in people.taken(device.token):
            self.room.refresh([unit.id])
        first = next((s.token for s in people.stints_now() if s.unit == unit.id), None)
        if unit != device.unit:
            people.claim(device.token, unit, taken and not by_teacher and first != device.token)
        people.ask(device.id, None)

    def turn_back(self, device: Device) -> None:
        self.room.people.ask(device.id, None)
        if device.unit:
            self.room.people.release(device.unit.id, device.token)
            self.room.refresh()  # a device that it took the name from has it again

    def beat(self) -> None:
        """Let in those whose obstacle has gone, such as another device or the lock."""
        for device in self.waiting():
            if not self.obstacle(device):
                self.let_in(device)
                self.room.refresh()
                return  # it counts as online from its next screen, and others may want this name
