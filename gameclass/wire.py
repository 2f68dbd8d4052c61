"""What every websocket does: one reply to each message, and limits on each device."""

import asyncio
import json
import logging
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import suppress
from typing import Any, ClassVar

from tornado import web
from tornado.websocket import WebSocketClosedError, WebSocketHandler

from gameclass.pages import Handler
from gameclass.room import plain
from gamecore.activities import Input, Screen
from gamecore.text import _, speaking
from gamecore.web.board import read_input

log = logging.getLogger("gamecore")
SOCKET_LIMIT, PER_DEVICE = 1500, 3
BURST, RATE = 60, 20  # messages
LONGEST_BEAT = 250  # ms; in a longer gap the server was held up, and the games' clocks stand still


async def beats() -> AsyncIterator[int]:
    """Ten times a second, the milliseconds since the last."""
    now = time.monotonic()
    while True:
        await asyncio.sleep(0.1)
        last, now = now, time.monotonic()
        yield min(round((now - last) * 1000), LONGEST_BEAT)


class Allowance:
    """Up to `burst` at once, refilled at `rate` a second."""

    def __init__(self, burst: float, rate: float) -> None:
        self.burst, self.rate = burst, rate
        self.stock, self.at = burst, time.monotonic()

    def take(self, count: int = 1) -> bool:
        """Whether any is left."""
        now = time.monotonic()
        stock = min(self.burst, self.stock + (now - self.at) * self.rate)
        self.stock, self.at = stock - count if stock >= 1 else stock, now
        return stock >= 1


def read_message(text: str | bytes) -> dict[str, Any]:
    try:
        message = json.loads(text)
        json.dumps(message, ensure_ascii=False).encode()  # refuses half a surrogate pair
    except (ValueError, RecursionError):
        return {}
    return message if isinstance(message, dict) else {}


class Socket(Handler, WebSocketHandler):
    """Tornado refuses one whose Origin is not this host."""

    sent: Screen | None = None

    def screen(self) -> Screen:
        raise NotImplementedError

    def take(self, given: Input) -> str:
        """Do a press, or say why not."""
        raise NotImplementedError

    def get_compression_options(self) -> dict[str, int]:
        return {"compression_level": 1, "mem_level": 4}

    def send(self, **reply: object) -> None:
        try:
            with speaking(self.language):  # another's press may be what sends this
                screen = self.screen()
        except Exception:
            log.exception("A screen failed")
            screen, reply["error"] = plain(""), _("Màn hình này đang gặp lỗi.")
        if reply or screen != self.sent:
            self.sent = screen
            with suppress(WebSocketClosedError):
                sending = self.write_message(
                    json.dumps({**screen._asdict(), **reply}, ensure_ascii=False)
                )
                sending.add_done_callback(lambda done: done.cancelled() or done.exception())

    def on_message(self, text: str | bytes) -> Awaitable[None] | None:
        self.send(**self.answer(read_message(text)))
        return None

    def answer(self, message: dict[str, Any]) -> dict[str, object]:
        given, serial = read_input(message), message.get("id")
        if not isinstance(serial, int) or not (given or message.keys() == {"id"}):
            return {"ack": 0, "error": _("Máy chủ không hiểu tin nhắn này.")}
        return {"ack": serial, "error": self.take(given) if given else ""}


class DeviceSocket(Socket):
    """From a phone that anyone may hold."""

    everyone: ClassVar[dict[str, list[Any]]]  # by device
    max_message_size = 4096

    def prepare(self) -> None:
        if not self.device:
            raise web.HTTPError(403)
        if len(self.everyone) >= SOCKET_LIMIT and self.device not in self.everyone:
            raise web.HTTPError(503)

    def open(self, *args: str, **kwargs: str) -> None:
        self.set_nodelay(True)
        self.allowance = Allowance(BURST, RATE)
        mine = self.everyone.setdefault(self.device, [])
        mine.append(self)
        if len(mine) > PER_DEVICE:
            mine[0].close(4001)  # which tells that page to rest until it is looked at again
            mine[0].on_close()
        self.send()

    def left(self) -> None:
        """Called once, when it stops counting."""

    def on_close(self) -> None:
        mine = self.everyone.get(self.device, [])
        if self in mine:
            mine.remove(self)
            self.left()
        if not mine:
            self.everyone.pop(self.device, None)

    def on_message(self, text: str | bytes) -> None:
        if self not in self.everyone.get(self.device, []):
            return
        if self.allowance.take():
            super().on_message(text)
        else:
            self.close(1008, "too many messages")
            self.on_close()
