"""What a host needs from the system under it, and what it must work around."""

import asyncio
import ctypes
import os
import select
import selectors
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from selectors import EVENT_READ, EVENT_WRITE, SelectorKey

import platformdirs

BATCH = 512  # the most sockets that Python's select() takes on Windows
NAP = 0.005  # seconds
OPEN_FILES = 10_240  # the most that every macOS grants
MOUSE_INPUT, QUICK_EDIT, EXTENDED_FLAGS = 0x10, 0x40, 0x80  # a Windows console's modes
CLOSE_EVENT, GRACE = 2, 30  # later events are logging off and shutting down; seconds
_handlers: list[object] = []  # Windows keeps only their addresses


def data_folder() -> Path:
    """The same for every copy of the program, so that a newer one finds what was stored."""
    return platformdirs.user_data_path("gamecore", appauthor=False)


def last_one_file() -> Path:
    """A copy of the whole course as it was last built, which a class hands out."""
    return data_folder() / "gamecore.html"


class BatchSelector(selectors.SelectSelector):
    """With more sockets than one select() takes, it asks about them a batch at a time."""

    def select(self, timeout: float | None = None) -> list[tuple[SelectorKey, int]]:
        if len(self.get_map()) <= BATCH:
            return super().select(timeout)
        keys, ready = list(self.get_map().values()), []
        for start in range(0, len(keys), BATCH):
            ready += _ready_now(keys[start : start + BATCH])
        if not ready:  # the loop will ask again
            time.sleep(NAP if timeout is None else max(0, min(timeout, NAP)))
        return ready


def _ready_now(keys: list[SelectorKey]) -> list[tuple[SelectorKey, int]]:
    readers = [key.fd for key in keys if key.events & EVENT_READ]
    writers = [key.fd for key in keys if key.events & EVENT_WRITE]
    readable, writable, failed = map(set, select.select(readers, writers, writers, 0))
    writable |= failed  # as asyncio has it on Windows
    found = (EVENT_READ * (key.fd in readable) | EVENT_WRITE * (key.fd in writable) for key in keys)
    return [(key, events) for key, events in zip(keys, found, strict=True) if events]


def roomy_loop() -> asyncio.AbstractEventLoop:
    """A loop for thousands of sockets. Left alone, Windows takes 512, macOS 256 and Linux 1,024."""
    if sys.platform == "win32":
        return asyncio.SelectorEventLoop(BatchSelector())
    import resource

    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
    if 0 <= allowed < wanted:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))
    return asyncio.new_event_loop()


def on_closing_the_console(stop: Callable[[], object]) -> None:
    """Python gets no signal for that on Windows. `stop` is called on another thread."""

    def handle(event: int) -> bool:
        if event < CLOSE_EVENT:
            return False  # Ctrl-C is left to Python
        stop()
        time.sleep(GRACE)  # Windows ends the program once this returns, or after five seconds
        return True

    if sys.platform == "win32":
        _handlers.append(ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(handle))
        ctypes.windll.kernel32.SetConsoleCtrlHandler(_handlers[-1], True)


@contextmanager
def clicks_ignored() -> Iterator[None]:
    """A click in a Windows console starts a selection, and until that ends, a program that prints
    stands still. This turns that mode, QuickEdit, off for a while."""
    with ExitStack() as afterwards:
        if sys.platform == "win32":
            import msvcrt

            with suppress(OSError):  # there may be no console
                console = os.open("CONIN$", os.O_RDWR)
                afterwards.callback(os.close, console)
                kernel, mode = ctypes.windll.kernel32, ctypes.c_ulong()
                handle = ctypes.c_void_p(msvcrt.get_osfhandle(console))
                if kernel.GetConsoleMode(handle, ctypes.byref(mode)):
                    usual = mode.value | EXTENDED_FLAGS
                    kernel.SetConsoleMode(handle, usual & ~(QUICK_EDIT | MOUSE_INPUT))
                    afterwards.callback(kernel.SetConsoleMode, handle, usual)
        yield
