"""The way in, for the projector."""

from gameclass import Refusal
from gameclass.addresses import qr_code
from gameclass.panel import Panel, ask_first
from gameclass.people import TEAM_LIMIT
from gamecore.activities import Input
from gamecore.text import _


class Teams(Panel):
    """A part of this tab, and of the quiz's."""

    def on_teams(self, how: str, given: Input) -> None:
        typed = given.fields.get("teams", "").strip()
        count = int(typed) if how == "make" and typed.isdecimal() and len(typed) < 4 else 0
        if how == "make" and not 1 <= count <= TEAM_LIMIT:
            raise Refusal(_("Số nhóm là một số từ 1 đến {n}.", n=TEAM_LIMIT))
        people = self.room.people
        if people.teams() and self.room.stage.tab in ("quiz", "tables"):
            question = _(
                "Lớp đang kiểm tra hoặc đang chơi. Các nhóm hiện tại sẽ dừng ở đây, và điểm đã có "
                "vẫn thuộc về các em trong nhóm cũ. Nếu chỉ cần chuyển vài em, hãy vào mục "
                "Học sinh."
            )
            ask_first(given, question, _("Chia lại nhóm") if how == "make" else _("Bỏ nhóm"))
        with self.undoable(_("Đã chia nhóm.") if how == "make" else _("Đã bỏ nhóm.")):
            people.make_teams(count)

    def on_place(self, rest: str, given: Input) -> None:
        people = self.room.people
        with self.undoable(_("Đã xếp thêm {n} em vào nhóm.", n=len(people.teamless()))):
            for pupil in people.teamless() if people.teams() else ():
                smallest = min(people.teams(), key=lambda team: len(people.members(team.id)))
                people.move(pupil.id, smallest.id)


class Welcome(Teams):
    def on_address(self, address: str, given: Input) -> None:
        self.room.chosen_address = address

    def on_locked(self, answer: str, given: Input) -> None:
        self.room.change(locked=answer == "yes")

    def draw(self) -> str:
        return self.render("welcome", qr=qr_code(self.room.way_in))
