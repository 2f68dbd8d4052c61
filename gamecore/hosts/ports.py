"""What every server needs: a port to listen on, its address shown, and a way to be stopped."""

import asyncio
import signal
import socket
import threading
import webbrowser
from argparse import Namespace
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException

from tornado.netutil import bind_sockets

from gamecore.hosts import system
from gamecore.text import _

TRIES = 50
MARK = "Gamecore-Serves"  # the header by which the app knows itself
PATIENCE = 10  # seconds: after a double click, the first app is still starting


class NoPort(OSError):
    pass


def listen(host: str, port: int | None, usual: int) -> list[socket.socket]:
    """The port that was named, or else the first free one from `usual` on."""
    for candidate in range(usual, usual + TRIES) if port is None else [port]:
        try:
            return bind_sockets(candidate, host)
        except OSError as error:
            cause = error.strerror
    text = _("Không mở được cổng {port} ({cause}). Hãy chọn cổng khác bằng --port.")
    raise NoPort(text.format(port=usual if port is None else port, cause=cause))


def announce(address: str, arguments: Namespace) -> None:
    print(_("Mở địa chỉ này trong trình duyệt. Bấm Ctrl-C để dừng."), address, sep="\n", flush=True)
    if not arguments.no_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def mark_at(host: str, port: int) -> str | None:
    """The MARK of the app on this port. Any other program has none."""
    line = HTTPConnection(host, port, timeout=PATIENCE)
    with closing(line), suppress(OSError, HTTPException):
        line.request("GET", "/gamecore/")
        return line.getresponse().getheader(MARK)
    return None


def moved_from(usual: int) -> str:
    """Browsers keep progress by port."""
    text = _(
        "Chương trình khác đang dùng cổng {port}, nên bài đã học ở đó chưa hiện ở đây. Bài vẫn "
        "còn: hãy tắt chương trình đó rồi mở lại ứng dụng. Nếu học tiếp ở đây, bạn nhớ bấm "
        "“Chuyển máy” để mang bài theo."
    )
    return text.format(port=usual)


def stop_signal() -> asyncio.Event:
    """Set by Ctrl-C, by SIGTERM, or by closing the terminal."""
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        with suppress(AttributeError):  # Windows has no SIGHUP
            signal.signal(getattr(signal, name), lambda *_: loop.call_soon_threadsafe(stop.set))
    system.on_closing_the_console(lambda: loop.call_soon_threadsafe(stop.set))
    return stop
