"""The tables of one server: their clock, their files, and their end."""

import asyncio
import json
import logging
import secrets
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from operator import methodcaller
from pathlib import Path
from typing import Any, Protocol

from gameclass import Refusal
from gameclass.friends.evening import Evening
from gameclass.wire import beats
from gamecore.text import _

log = logging.getLogger("gamecore")
FORMAT, VERSION = "gamecore-table", 1
TABLE_LIMIT = 100
IDLE = 3 * 3600  # seconds with no press before a table ends
GONE = 4004  # closes a socket whose table has ended


class Line(Protocol):
    def send(self) -> None: ...
    def close(self, code: int) -> None: ...


class Booking:
    """An evening, with its file and the sockets that show it."""

    def __init__(self, file: Path, saved: dict[str, Any]) -> None:
        self.file, self.saved, self.id = file, saved, file.stem.removeprefix("table-")
        self.touched: float = saved["touched"]
        self.online: Counter[str] = Counter()
        self.evening = Evening(saved, self.online)
        self.lines: set[Line] = set()
        self.unsaved = False

    def store(self) -> None:
        self.saved |= {"touched": self.touched, **self.evening.save()}
        try:
            self.file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            (part := self.file.with_suffix(".part")).write_bytes(json.dumps(self.saved).encode())
            part.replace(self.file)
            self.unsaved = False
        except OSError as error:  # a full disk must not stop the game
            if not self.unsaved:
                log.warning(_("Chưa lưu được bàn chơi ({cause}). Đừng tắt máy chủ.", cause=error))
            self.unsaved = True

    def change(self, action: Callable[[Evening], object], presser: Line | None = None) -> str:
        """Store what the action does, and show it to the others. If it fails, say why."""
        evening, why = self.evening, ""
        before = evening.table and evening.table.state()
        try:
            action(evening)
            evening.count()
        except Refusal as refusal:
            return str(refusal)
        except Exception:
            log.exception("A table failed")
            self.evening = evening = Evening(self.saved, self.online)
            why = _("Bàn chơi vừa gặp lỗi, nên đã quay về lúc trước. Bạn thử lại nhé.")
        table = evening.table
        if evening.changed or (table and (table.changed or table.state() != before)):
            evening.changed = False
            if table:
                table.changed = False
            self.store()
            self.show(presser)
        return why

    def show(self, but: Line | None = None) -> None:
        for line in self.lines - {but}:
            line.send()


class Hall:
    def __init__(self, folder: Path, name: str, idle: int = IDLE, seed: str | None = None) -> None:
        """Servers may share a folder. Each takes up the tables that have its `name`."""
        self.folder, self.name, self.idle, self.seed = folder, name, idle, seed
        self.bookings: dict[str, Booking] = {}
        self.clock: asyncio.Task[None] | None = None
        for file in folder.glob("table-*.json"):
            try:
                self._take_up(file)
            except (OSError, ValueError, TypeError, LookupError) as error:
                log.warning(_("Không mở được tệp “{name}” ({cause}).", name=file, cause=error))

    def _take_up(self, file: Path) -> None:
        saved = json.loads(file.read_bytes())
        if (saved["format"], saved["version"]) != (FORMAT, VERSION):
            raise ValueError(f"{saved['format']} {saved['version']}")
        if time.time() - saved["touched"] > IDLE:
            file.unlink()
        elif saved["server"] == self.name:
            booking = Booking(file, saved)
            self.bookings[booking.id] = booking

    def open(self, another: bool = False) -> Booking:
        """The table last used, or else a new one. `another` takes only one where nobody sits."""
        self.sweep(time.time())
        found = [each for each in self.bookings.values() if not (another and each.evening.guests)]
        if not found:
            if len(self.bookings) >= TABLE_LIMIT:
                raise Refusal(_("Máy này đã mở đủ {n} bàn.", n=TABLE_LIMIT))
            saved = {"format": FORMAT, "version": VERSION, "server": self.name, "touched": 0}
            saved["seed"] = self.seed or secrets.token_hex(16)
            found = [Booking(self.folder / f"table-{secrets.token_hex(16)}.json", saved)]
        booking = max(found, key=lambda each: each.touched)
        self.bookings[booking.id], booking.touched = booking, time.time()
        booking.store()
        return booking

    def sweep(self, now: float) -> None:
        for booking in [each for each in self.bookings.values() if now - each.touched > self.idle]:
            del self.bookings[booking.id]
            for line in list(booking.lines):
                line.close(GONE)
            with suppress(OSError):  # the next start tries again
                booking.file.unlink()

    def wake(self) -> None:
        """The clock runs only while there are tables."""
        if not self.clock or self.clock.done():
            self.clock = asyncio.create_task(self._keep_time())

    async def _keep_time(self) -> None:
        async for ms in beats():
            if not self.bookings:
                return
            for booking in self.bookings.values():
                booking.change(methodcaller("beat", ms))
            self.sweep(time.time())
