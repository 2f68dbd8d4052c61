"""The backups: downloading one, restoring one, and the screen for a start that went wrong."""

import sqlite3
from contextlib import closing

from gameclass import backups, datafile, recovery
from gameclass.panel import CONFIRMED, Panel, ask_first
from gameclass.store.school import School
from gamecore.activities import Input
from gamecore.text import _, listing


def _described(db: sqlite3.Connection) -> str:
    return f"{backups.contents(db)} ({listing([each['name'] for each in School(db).classes()])})"


class Backups(Panel):
    def _restore(self, content: bytes, given: Input) -> None:
        if CONFIRMED not in given.fields:  # asking reads the whole file
            ask_first(given, self._question(content), _("Khôi phục"))
        recovery.restore(self.room, content)
        self.room.upload = bytearray()

    def _question(self, content: bytes) -> str:
        with closing(recovery.trial(content, self.room.course, self.room.stages).db) as theirs:
            question = _(
                "Hiện có: {old}.\nThay bằng: {new}?\nDữ liệu hiện có được giữ làm bản sao lưu.",
                old=_described(self.room.db),
                new=_described(theirs),
            )
            doubt = _(
                "Tệp này được chép khi lớp chưa đóng, nên có thể thiếu bài. "
                "Trong thư mục backups có thể có bản đầy đủ hơn."
            )
            return f"{doubt}\n\n{question}" if datafile.number(theirs) else question

    def on_open(self, rest: str, given: Input) -> None:
        """The page has just posted the file, which may be too big for a message."""
        if given.upload()[0] > backups.SIZE_LIMIT:
            raise backups.foreign()
        self._restore(backups.unpack(bytes(self.room.upload)), given)

    def on_restore(self, serial: str, given: Input) -> None:
        try:
            (backup,) = (each for each in self.kept() if each.serial == int(serial))
            content = recovery.read(backup)
        except recovery.FAULTS:
            raise backups.damaged() from None
        self._restore(content, given)

    def on_look(self, which: str, given: Input) -> None:
        self.room.open(int(which))

    def on_recover(self, rest: str, given: Input) -> None:
        if (rescue := self.room.rescue) and rescue.fault == "full":
            recovery.reopen(self.room)
        elif rescue:
            recovery.restore(self.room, self.room.db.serialize())

    def on_afresh(self, rest: str, given: Input) -> None:
        question = _("Bắt đầu lại, không có lớp nào? Các bản sao lưu vẫn được giữ.")
        ask_first(given, question, _("Bắt đầu lại từ đầu"))
        recovery.restore(self.room, b"")

    def kept(self) -> list[backups.Backup]:
        return self.room.rescue.choices if self.room.rescue else backups.kept(self.room.folder)

    def draw(self) -> str:
        return self.render("backups", kept=self.kept(), classes=self.room.school.classes())
