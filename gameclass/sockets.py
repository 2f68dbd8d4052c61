"""A class's websockets. Each message gets one reply, sent after whatever it changed is stored."""

import asyncio
import logging
import secrets
import sqlite3
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from typing import ClassVar

from gameclass import Refusal
from gameclass.console import Console
from gameclass.door import Door
from gameclass.room import Room
from gameclass.wire import DeviceSocket, Socket, read_message
from gamecore.activities import Input, Screen
from gamecore.text import _, speaking
from gamecore.web.board import read_input

log = logging.getLogger("gamecore")
SLICE = 0.0003  # seconds of a teacher's slow work between turns for the pupils
# A page that reconnects finds its tab as it was, and so its unanswered presses count.
console_of = lru_cache(maxsize=8)(Console)


def attempt(room: Room, action: Callable[[], object]) -> str:
    """Do it in one transaction. If it fails, nothing of it is kept, and this says why."""
    changes = room.db.total_changes
    try:
        with room.db:
            action()
    except Refusal as refusal:
        why = str(refusal)
    except sqlite3.OperationalError as error:
        log.error("Could not store: %s", error)
        room.trouble = _(
            "Không lưu được kết quả ({cause}). Có thể ổ đĩa đã đầy: hãy xóa bớt tệp trên máy này.",
            cause=error,
        )
        changes = -1
        why = _("Máy của thầy cô chưa lưu được. Hãy báo thầy cô, rồi bấm lại nhé.")
    except Exception:
        log.exception("A press failed")
        why = _("Bàn chơi vừa gặp lỗi, nên đã quay về lúc trước. Bạn thử lại nhé.")
    else:
        return ""
    if room.db.total_changes != changes:  # memory may be ahead of what was rolled back
        room.reload()
    return why


async def in_pieces(work: Callable[[], Iterable[object]]) -> None:
    """Serve pupils between the pieces. What needs the work will meet any fault, and report it."""
    since = time.perf_counter()
    with suppress(Exception):
        for _piece in work():
            if time.perf_counter() - since > SLICE:
                for _turn in range(3):  # of the loop, which a press needs to be read and answered
                    await asyncio.sleep(0)
                since = time.perf_counter()


class PupilSocket(DeviceSocket):
    everyone: ClassVar[dict[str, list["PupilSocket"]]] = {}
    unit: int | None = None

    def initialize(self) -> None:
        self.door: Door = self.settings["door"]

    def left(self) -> None:
        self._count_as(None)

    def _count_as(self, unit: int | None) -> None:
        if unit != self.unit:
            self.room.online.subtract(filter(None, [self.unit]))
            self.room.online.update(filter(None, [unit]))
            self.unit, self.room.news = unit, True

    def screen(self) -> Screen:
        unit, screen = self.door.screen(self.device)
        self._count_as(unit.id if unit else None)
        return screen

    def take(self, given: Input) -> str:
        address = self.request.remote_ip or ""
        return attempt(self.room, lambda: self.door.press(self.device, given, address))

    def send(self, **reply: object) -> None:
        super().send(**reply)
        if reply:
            flush(self.room)
            for other in self.everyone.get(self.device, []):
                if other is not self:
                    other.send()


class TeacherSocket(Socket):
    everyone: ClassVar[set["TeacherSocket"]] = set()
    max_message_size = 28 * 1024 * 1024  # files come in base64; a backup is posted instead

    def prepare(self) -> None:
        self.require_key()

    async def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        page = self.get_query_argument("page", secrets.token_hex(8))[:40]
        self.console = console_of(self.room, page)
        self.everyone.add(self)
        self.busy = asyncio.Lock()  # so that no news comes between a press and its answer
        await self.show()

    def on_close(self) -> None:
        self.everyone.discard(self)

    async def on_message(self, text: str | bytes) -> None:
        """Tornado holds this page's later messages back until this one is answered."""
        message = read_message(text)
        async with self.busy:
            if given := read_input(message):
                await in_pieces(lambda: self.console.panel.prepare(given))
            reply = self.answer(message)
            flush(self.room)
            await self.show(**reply)

    async def show(self, **reply: object) -> None:
        with speaking(self.language):
            await in_pieces(lambda: self.console.panel.gather())
        self.send(**reply)

    def screen(self) -> Screen:
        return self.console.redraw()

    def take(self, given: Input) -> str:
        console, self.room.news = self.console, True
        # `press` would also draw, before the slow part is gathered.
        why = attempt(self.room, lambda: console.takes(given) and console.act(given))
        console.keep_place()
        return why


def flush(room: Room) -> None:
    """Send the screens that others' presses have changed."""
    stale, room.stale = room.stale, set()
    for sockets in list(PupilSocket.everyone.values()) if stale else []:
        for socket in sockets:
            if None in stale or socket.unit in stale:
                socket.send()
