"""One notebook on one kernel, from its start to its end: the outputs, or why they don't come."""

import asyncio
import logging
import os
import time
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from typing import Any

import psutil
import voila
from jinja2.utils import htmlsafe_json_dumps
from jupyter_core.utils import ensure_async

from gamecore.hosts.app.renderer import LessonRenderer
from gamecore.lessons.notebook import Notebook
from gamecore.lessons.rehearsal import LIMIT, UNLIMITED, too_long
from gamecore.text import _, speaking

IMPORTING = 3  # times the limit for a cell: an old disk takes long over a library's first import
SILENT = 10  # seconds in which a kernel that owes an answer does no work
STUBBORN = 5  # seconds that an interrupted cell has to stop
LOOK = 0.25  # seconds between looks at a kernel
KEEP_ALIVE = 10  # seconds: a proxy cuts a reply that says nothing for long
KILLED = (-9, -15)  # exit codes that are not a cell's doing
log = logging.getLogger("gamecore")


class KernelFault(Exception):
    """The kernel is of no more use. `cell` is the id of the cell to blame, if there is one."""

    def __init__(self, reason: str, cell: str = "") -> None:
        super().__init__(reason)
        self.cell = cell


class Run:
    """Starts at once, or when it has its `turn`. A cell named by `skip` broke an earlier kernel."""

    def __init__(
        self,
        notebook: Notebook,
        settings: dict[str, Any],
        turn: AbstractAsyncContextManager[Any] | None = None,
        skip: str = "",
        query: str = "",
    ) -> None:
        self.notebook, self.manager = notebook, settings["kernel_manager"]
        self.kernel = ""
        self.finished = False  # no more outputs will come
        self._renderer = LessonRenderer(notebook, settings)
        with speaking(notebook.language):
            self._renderer.given_up[skip] = _(
                "Ô này làm Python bị treo hoặc tắt, nên đã bị bỏ qua."
            )
        self._html: list[str] = []
        self._fault = ""
        self._news, self._ending = asyncio.Event(), asyncio.Event()
        self._rendering: asyncio.Task[None] | None = None
        self._work = 0.0  # the kernel's processor time
        self._idle = 0.0  # counted in looks, since a pause of the server's is not the kernel's
        self.life = asyncio.create_task(self._live(turn or nullcontext(), query))

    def end(self) -> None:
        """Await `life` to know that the kernel is gone."""
        self._ending.set()

    async def html(self) -> AsyncIterator[str]:
        """What there is so far, then the rest as it comes."""
        while not self._fault:
            self._news.clear()
            ready, self._html, last = self._html, [], self.finished
            yield "".join(ready) or "\n"
            if last:
                return
            with suppress(TimeoutError):
                await asyncio.wait_for(self._news.wait(), KEEP_ALIVE)
        yield self._fault

    async def _live(self, turn: AbstractAsyncContextManager[Any], query: str) -> None:
        try:
            async with turn:
                if not self._ending.is_set():
                    await self._start(query)
                while not self._renderer.kernel_started and await self._goes_on():
                    await self._check()
            while await self._goes_on():
                await self._check()
        except Exception as error:
            cell = error.cell if isinstance(error, KernelFault) else ""
            reason = str(error) if isinstance(error, KernelFault) else repr(error)
            log.warning("%s: %s", self.notebook.name, reason)
            trouble = htmlsafe_json_dumps({"reason": reason, "cell": cell})
            self._fault = f"<script>gamecorePage.then((page) => page.heal({trouble}))</script>"
        finally:
            self.finished = True
            self._news.set()
            if self._rendering:
                self._rendering.cancel()
                await asyncio.gather(self._rendering, return_exceptions=True)
            if self.kernel in self.manager:
                # Jupyter says so a moment too late for a page that is leaving (see connection.py).
                self.manager.get_kernel(self.kernel).shutting_down = True
                await ensure_async(self.manager.shutdown_kernel(self.kernel, now=True))

    async def _goes_on(self) -> bool:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._ending.wait(), LOOK)
        return not self._ending.is_set()

    async def _start(self, query: str) -> None:
        await self._renderer.initialize()
        told = {"SERVER_SOFTWARE": f"voila/{voila.__version__}", "QUERY_STRING": query}
        starting = self.manager.start_kernel(
            kernel_name=self._renderer.notebook.metadata.kernelspec.name,
            cwd=str(self.notebook.path.parent),
            env={**os.environ, **told},
        )
        self.kernel = await ensure_async(starting)
        self._process = self.manager.get_kernel(self.kernel)
        # Jupyter would put an empty kernel in a dead one's place, and no board would answer.
        self._process.stop_restarter()
        self._rendering = asyncio.create_task(self._render())

    async def _render(self) -> None:
        try:
            outputs = self._renderer.generate_content_generator(self.kernel, self._process)
            async for html, _resources in outputs:
                self._html.append(html)
                self._news.set()
        finally:
            if self._renderer.client:
                _stop_channels(self._renderer.client)
        self.finished = True
        self._news.set()

    async def _check(self) -> None:
        """Raises KernelFault, or what the rendering raised."""
        if self.kernel not in self.manager or (self.finished and self._process.shutting_down):
            raise KernelFault("the server has ended the kernel")
        cell, provisioner = self._renderer.cell, self._process.provisioner
        running = cell.id if cell else ""
        if not await ensure_async(self._process.is_alive()):
            code = await provisioner.poll() if provisioner else None
            when = "" if self._renderer.kernel_started else " as it started"
            where = f" in cell {running}" if running else when
            blamed = "" if code in KILLED else running
            raise KernelFault(f"the kernel died{where}, with exit code {code}", blamed)
        if self._rendering and self._rendering.done():
            self._rendering.result()
            return

        # A slow kernel still works, and one whose cell only waits still has a heartbeat.
        work = _processor_time(getattr(provisioner, "pid", None))
        begun = cell and cell.execution_count is not None
        beating = begun and self._renderer.client.hb_channel.is_beating()
        self._idle += LOOK
        if beating or work is None or abs(work - self._work) > 0.05:
            self._work, self._idle = work or 0.0, 0.0
        if self._idle > SILENT:
            raise KernelFault(f"the kernel has done nothing for {SILENT} s, and doesn't answer")
        if running and not self._idle:
            await self._limit(running, time.monotonic() - self._renderer.asked)

    async def _limit(self, cell: str, spent: float) -> None:
        shown = {each.id for section in self.notebook.sections for each in section.cells}
        tags = next((each.tags for each in self.notebook.code if each.id == cell), ())
        only_imports = cell not in shown and "notebook-only" not in tags
        limit = LIMIT * IMPORTING if only_imports else LIMIT
        if UNLIMITED in tags or spent < limit:
            return
        if cell not in self._renderer.given_up:
            log.warning("%s: cell %s is given up after %s s", self.notebook.name, cell, limit)
            with speaking(self.notebook.language):
                self._renderer.given_up[cell] = too_long(limit)
            await ensure_async(self._process.interrupt_kernel())
        elif spent > limit + STUBBORN:
            raise KernelFault(f"cell {cell} never ends, and can't be interrupted", cell)


def _stop_channels(client: Any) -> None:
    """A heartbeat's thread that is stopped before it has begun goes on opening sockets."""
    heart = client.hb_channel
    while heart.is_alive() and not getattr(heart, "_running", True):
        heart.join(0.005)
    client.stop_channels()


def _processor_time(pid: int | None) -> float | None:
    """In seconds, if it can be known. On Windows the kernel is a child of what was started."""
    with suppress(psutil.Error):
        if pid:
            parent = psutil.Process(pid)
            return sum(sum(each.cpu_times()[:2]) for each in [parent, *parent.children()])
    return None
