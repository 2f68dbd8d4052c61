"""A table's pages and socket, the same on a laptop and in Jupyter."""

import re
import time
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import Any, ClassVar, NamedTuple

from markupsafe import Markup
from tornado import web

from gameclass import Refusal, pages
from gameclass.friends.hall import GONE, Booking, Hall
from gameclass.friends.visitor import Visitor
from gameclass.wire import DeviceSocket
from gamecore.activities import TICK, Input, Screen
from gamecore.drawing import source
from gamecore.text import _
from gamecore.web.page import page

WATCHER_LIMIT = 40  # sockets at one table; its guests get in past that


class Venue(NamedTuple):
    """What a server gives its tables."""

    hall: Callable[[], Hall]
    root: str  # the path that they are under
    origin: Callable[[], str] = lambda: ""  # for invitations, if not the visitor's own
    pressed: Callable[[], object] = lambda: None  # hears of each guest's press
    binder: bool = False


@cache
def style() -> Markup:
    return pages.style(False) + Markup(source("gameclass/static/friends.css"))


class AtTable(pages.Handler):
    def initialize(self, venue: Venue) -> None:
        self.venue, self.hall = venue, venue.hall()

    def is_owner(self) -> bool:
        return self.is_key(self.get_cookie("gamecore-owner"))

    def visitor(self, booking: Booking, board: str) -> Visitor:
        # Behind a proxy, only a socket's Origin, which has been checked, tells http from https.
        own = f"{self.request.protocol}://{self.request.host}"
        own = self.request.headers.get("Origin", own)
        link = f"{self.venue.origin() or own}{self.venue.root}{booking.id}"
        return Visitor(self.device, link, bool(board), self.venue.root if self.is_owner() else "")

    def show(self, first: object = None, message: str = "") -> None:
        context = {"first": first, "message": message, "style": style(), "venue": self.venue}
        context |= {"path": self.request.path.rstrip("/"), "owner": self.is_owner()}
        self.finish(page("gameclass/friends/page", teacher=False, one_file=False, **context))

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        gone = _("Bàn này đã đóng, hoặc đường dẫn bị sai. Bạn xin lại lời mời nhé.")
        messages = {403: _("Muốn vào bàn, bạn cần mã QR hoặc đường dẫn mời."), 404: gone}
        self.show(message=messages.get(status_code, _("Trang này đang gặp lỗi.")))


class Opening(AtTable):
    """Where the server's owner gets a table."""

    lands_on = "/board"

    def get(self) -> None:
        if self.is_key(key := self.get_query_argument("key", "")):
            self.set_cookie("gamecore-owner", key, httponly=True, samesite="Lax")
        elif not self.is_owner():
            raise web.HTTPError(403)
        self.open_table()

    def open_table(self) -> None:
        try:
            booking = self.hall.open(another=bool(self.get_query_argument("new", "")))
        except Refusal as refusal:
            self.set_status(429)
            return self.show(message=str(refusal))
        lang = f"?lang={self.language}" if "lang" in self.request.query_arguments else ""
        return self.redirect(f"{self.venue.root}{booking.id}{self.lands_on}{lang}")


class TablePage(AtTable):
    def get(self, table: str, board: str) -> None:
        if not (booking := self.hall.bookings.get(table)):
            raise web.HTTPError(404)
        self.know_device(self.venue.root)
        visitor = self.visitor(booking, board)
        if is_crowded(booking, self.device):
            self.set_status(429)
            return self.show(message=_("Bàn này đang đông quá. Lát nữa bạn thử lại nhé."))
        return self.show(visitor.screen(booking.evening)._asdict())


def is_crowded(booking: Booking, device: str) -> bool:
    return len(booking.lines) >= WATCHER_LIMIT and not booking.evening.guest(device)


class TableSocket(AtTable, DeviceSocket):
    everyone: ClassVar[dict[str, list["TableSocket"]]] = {}
    ping_interval = ping_timeout = 10  # seconds; a locked phone is soon known to be away

    def open(self, *args: str, **kwargs: str) -> None:
        if not (booking := self.hall.bookings.get(args[0])):
            return self.close(GONE)
        if is_crowded(booking, self.device):
            return self.close(GONE)  # the page's reload says why
        self.booking, self.who = booking, self.visitor(booking, args[1])
        booking.online[self.device] += not self.who.board
        booking.show()
        booking.lines.add(self)
        self.hall.wake()
        return super().open()

    def left(self) -> None:
        self.booking.lines.remove(self)
        self.booking.online -= Counter({self.device: not self.who.board})
        self.booking.show()

    def screen(self) -> Screen:
        return self.who.screen(self.booking.evening)

    def take(self, given: Input) -> str:
        why = self.booking.change(lambda evening: self.who.press(evening, given), self)
        # A page that is left open ticks by itself, and must keep nothing awake.
        if given.press != TICK and self.booking.evening.guest(self.device):
            self.booking.touched = time.time()
            self.venue.pressed()
        return why


def routes(venue: Venue, opening: type, table: type, socket: type) -> list[Any]:
    root, given = re.escape(venue.root), {"venue": venue}
    return [
        (root, opening, given),
        (root + "([^/]+)(/board|)/socket", socket, given),
        (root + "(.+?)(/board|)/?", table, given),
    ]
