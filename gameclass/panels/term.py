"""The class's results over its periods, or one pupil's, by topic."""

from gameclass.panel import Panel
from gameclass.report import Asked, Report, Share, shares, topics_of
from gameclass.standings import leaders
from gamecore.activities import Input
from gamecore.labs.plots import COLOURS, Series, plot
from gamecore.text import _

ALL = ("", "")  # in place of a topic
FEWEST = 3  # the share of fewer pupils gives their marks away
STYLES = (COLOURS[0], "solid", "circle"), (COLOURS[1], "dashed", "square")  # a line, and its rival


class Term(Panel):
    """A part of the results' tab."""

    charting = False  # it is on show, in place of the marks
    pupil, topic = 0, ALL
    listed: list[tuple[str, str]]  # the topics, as they were last drawn

    def on_term(self, answer: str, given: Input) -> None:
        self.charting, self.pupil, self.topic = answer == "yes", 0, ALL

    def on_pupil(self, unit: str, given: Input) -> None:
        self.pupil = int(unit)

    def on_topic(self, index: str, given: Input) -> None:
        self.topic = self.listed[int(index)]

    def _points(self, asked: list[Asked]) -> dict[int, Share]:
        found = shares(asked, lambda each: each.period).items()
        return {period: each for period, each in found if self.private or each.units >= FEWEST}

    def draw_term(self, report: Report) -> str:
        pupil = next((u for u in report.units if u.id == self.pupil and self.private), None)
        asked = [each for each in report.asked if not pupil or each.unit == pupil.id]
        groups = {ALL: asked, **topics_of(asked)}
        rows = {topic: self._points(group) for topic, group in groups.items()}
        self.listed, topic = list(rows), self.topic if self.topic in rows else ALL
        name = topic[1] or topic[0] or _("Mọi chủ đề")
        lines = [(pupil.label if pupil else name, rows[topic])]
        if pupil:
            everyone = topics_of(report.asked).get(topic, report.asked)
            lines.append((_("Cả lớp"), self._points(everyone)))
        elif topic != ALL:
            lines.append((_("Mọi chủ đề"), rows[ALL]))
        series = [
            Series(label, list(points), [each.percent / 100 for each in points.values()], *style)
            for (label, points), style in zip(lines, STYLES, strict=False)
            if points
        ]
        return self.render(
            "term",
            report=report,
            pupil=pupil,
            name=name,
            chosen=topic,
            rows=rows,
            chart=plot(series[::-1], _("Tiết"), _("Tỉ lệ đúng"), top=1) if series else "",
            leaders=leaders(self.room) if self.private else [],
        )
