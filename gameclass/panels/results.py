"""The class's marks, their export, and the result files that come from home."""

import sqlite3
from collections.abc import Iterator
from typing import NamedTuple

from markupsafe import Markup

from gameclass import Refusal
from gameclass.homework import files
from gameclass.panels.keys import Keys
from gameclass.panels.term import Term
from gameclass.report import Report
from gameclass.room import snippet
from gamecore.activities import STAY, Input, result_file
from gamecore.text import _


class Receipt(NamedTuple):
    file: str
    taken: files.Taken | None
    problem: str = ""


class Results(Keys, Term):
    receipts: tuple[Receipt, ...] = ()
    gathered: tuple[Report, list[Markup]] | None = None  # with its rows, drawn

    def prepare(self, given: Input) -> Iterator[object]:
        if given.verb == "open":
            yield from files.marked(result_file.read(given.upload()[1]))

    def gather(self) -> Iterator[object]:
        self.gathered, report, rows = None, Report(self.room, in_pieces=True), []
        yield from report.pieces()
        cell = snippet("gameclass/panels/mark")
        for unit in report.units if self.private and not (self.quiz or self.charting) else ():
            rows.append(self.render("marks", report=report, unit=unit, cell=cell))
            yield None
        self.gathered = report, rows

    def on_open(self, rest: str, given: Input) -> str:
        name, (size, content) = given.fields.get("file_name", "")[:120], given.upload()
        try:
            result_file.check_size(size)
            result = result_file.read(content)
            with self.room.db:  # its line must not say that it is in before it is
                taken = files.take(self.room, result)
        except (result_file.BadResult, Refusal) as error:
            self.receipts += (Receipt(name, None, str(error)),)
        except sqlite3.OperationalError:
            self.receipts += (Receipt(name, None, _("Chưa lưu được. Hãy chọn lại tệp sau.")),)
            raise
        else:
            self.receipts += (Receipt(name, taken),)
            if taken.added:
                self.room.refresh()
        return STAY  # many files may be on their way

    def on_clear(self, rest: str, given: Input) -> None:
        self.receipts = ()

    def draw(self) -> str:
        if not self.gathered:
            list(self.gather())
        assert self.gathered
        (report, rows), self.gathered = self.gathered, None
        if self.quiz or self.charting:
            return self.draw_keys() if self.quiz else self.draw_term(report)
        return self.render("results", report=report, rows=rows, limit=result_file.SIZE_LIMIT)
