"""The class's results over its periods, or one pupil's, by topic."""

from gamecore.activities import Input
from gamecore.classroom import term
from gamecore.classroom.panel import Panel
from gamecore.classroom.report import Report
from gamecore.classroom.room import Room
from gamecore.classroom.standings import leaders
from gamecore.drawing import render
from gamecore.text import _

FEWEST = 3  # the share of fewer pupils gives their marks away


class Term(Panel):
    """A part of the results' tab, which sets its `private`."""

    def __init__(self, room: Room) -> None:
        super().__init__(room)
        self.pupil, self.topic = 0, ("", "")
        self.listed: list[tuple[str, str]] = []  # the topics, as they were last drawn

    def on_pupil(self, unit: str, given: Input) -> None:
        self.pupil = int(unit)

    def on_topic(self, index: str, given: Input) -> None:
        self.topic = self.listed[int(index)]

    def draw(self) -> str:
        report = Report(self.room)
        pupil = next((u for u in report.units if u.id == self.pupil and self.private), None)
        asked = [each for each in report.asked if not pupil or each.unit == pupil.id]
        self.listed = [("", ""), *term.topics(asked)]
        topic = self.topic if self.topic in self.listed else ("", "")

        def points(topic: tuple[str, str], everyone: bool = False) -> dict[int, term.Share]:
            found = term.by_period(term.on_topic(report.asked if everyone else asked, topic))
            return {n: each for n, each in found.items() if self.private or each.units >= FEWEST}

        name = topic[1] or topic[0] or _("Mọi chủ đề")
        lines = [(name, points(topic))]
        if pupil:
            lines = [(pupil.label, points(topic)), (_("Cả lớp"), points(topic, everyone=True))]
        elif topic[0]:
            lines.append((_("Mọi chủ đề"), points(("", ""))))
        shown = points(("", ""))
        return render(
            "classroom/panels/term",
            panel=self,
            report=report,
            pupil=pupil,
            name=name,
            chosen=topic,
            chart=term.chart(lines),
            periods=[period for period in report.periods.values() if period.number in shown],
            rows=[(each, points(each)) for each in self.listed],
            leaders=leaders(self.room) if self.private else [],
        )
