"""The teacher's classes: the first screen, where a period begins or goes on."""

from datetime import date

from gameclass import Refusal
from gameclass.panel import Panel, ask_first
from gameclass.people import tidy
from gameclass.room import Period
from gamecore.activities import Input
from gamecore.text import _

ATTENDANCE = {"devices", "absences"}


class Classes(Panel):
    def _leave(self, given: Input) -> None:
        if online := sum(count > 0 for count in self.room.online.values()):
            question = _(
                "{n} máy đang học {name} sẽ phải vào lại. Bài đã làm vẫn còn nguyên.",
                n=online,
                name=self.room.name,
            )
            ask_first(given, question, _("Vẫn chuyển"))

    def _open(self, which: str) -> None:
        if int(which) and all(each["class"] != int(which) for each in self.room.school.classes()):
            raise Refusal(_("Lớp này không còn nữa."))
        self.room.open(int(which) or None)
        self.console.tab = "welcome"

    def on_class(self, which: str, given: Input) -> None:
        if int(which) != self.room.id:
            self._leave(given)
        self._open(which)
        if which == "0" and given.fields.get("new", "").strip():
            self.room.change(name=tidy(given.fields["new"]))

    def on_period(self, which: str, given: Input) -> None:
        """A period in which nothing happened is used again, so a second press makes no third."""
        self._leave(given)
        self._open(which)
        if self.room.school.traces(self.room.period.id):
            self.room.new_period()
        else:
            self.room.change(day=date.today().isoformat(), locked=False, paused=False)
            self.room.reload()

    @property
    def may_go_back(self) -> bool:
        period = self.room.period
        return period.number > 1 and self.room.school.traces(period.id) <= ATTENDANCE

    def on_back(self, rest: str, given: Input) -> None:
        room = self.room
        if not self.may_go_back:
            raise Refusal(_("Tiết này đã có bài làm, nên không bỏ được."))
        if room.school.traces(room.period.id):
            question = _("Bỏ tiết này, cùng phần điểm danh của nó, và quay lại tiết trước?")
            ask_first(given, question, _("Quay lại tiết trước"))
        room.school.delete("periods", room.period.id)
        room.change(epoch=room.epoch + 1)
        self._open(str(room.id))

    def on_name(self, rest: str, given: Input) -> None:
        self.room.change(name=tidy(given.fields.get("name", "")))
        for period in self.room.periods():
            try:
                day = date.fromisoformat(given.fields.get(f"day-{period.id}", period.day))
            except ValueError:
                raise Refusal(_("Ngày của tiết {n} chưa đúng.", n=period.number)) from None
            self.room.school.update("periods", period.id, day=str(day))
        self.room.reload()

    def on_delete(self, which: str, given: Input) -> None:
        rows = {row["class"]: row for row in self.room.school.classes()}
        if not (doomed := rows.pop(int(which), None)):
            return
        question = _(
            "Xóa hẳn {name}, gồm {pupils} học sinh, {periods} tiết và mọi điểm số?",
            name=doomed["name"],
            pupils=doomed["pupils"],
            periods=doomed["number"],
        )
        ask_first(given, question, _("Xóa hẳn"))
        self.room.school.delete("classes", int(which))
        if int(which) == self.room.id:
            self.room.open(max(rows, default=None))

    def draw(self) -> str:
        classes = [(c, Period(c["id"], c["number"], c["day"])) for c in self.room.school.classes()]
        return self.render("classes", classes=classes)
