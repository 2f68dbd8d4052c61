"""Puts the class server together, and runs it."""

import asyncio
import gc
import sqlite3
import sys
import time
import webbrowser
from argparse import Namespace
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from itertools import count
from typing import Any, cast

from tornado import web
from tornado.http1connection import HTTP1Connection

from gameclass import backups, pages, recovery, sockets, store
from gameclass.addresses import addresses
from gameclass.boxes import BoxesStage
from gameclass.course import Course
from gameclass.datafile import DataFile
from gameclass.door import Door
from gameclass.export import FILES, Export
from gameclass.free_board import BoardStage
from gameclass.joining import Joining
from gameclass.lesson import LessonStage
from gameclass.people import match
from gameclass.questions.paper import QuestionPaper
from gameclass.quiz import QuizStage
from gameclass.recovery import back_up
from gameclass.room import Room, Stage
from gameclass.roster import Pupil
from gameclass.store.people import People
from gameclass.tables import TablesStage
from gameclass.vote import VoteStage
from gameclass.wire import beats
from gamecore.hosts import ports, system
from gamecore.lessons.shelf import Shelf
from gamecore.text import _

CATCH_UP_EVERY, BACK_UP_EVERY = 10, 600  # seconds
ADDRESS = "address.txt"  # the teacher's page, for a second start to open

STAGES: dict[str, type[Stage]] = {
    "lesson": LessonStage,
    "tables": TablesStage,
    "quiz": QuizStage,
    "boxes": BoxesStage,
    "vote": VoteStage,
    "board": BoardStage,
}


class PupilPage(pages.Handler):
    def get(self) -> None:
        self.know_device()
        door, error = self.settings["door"], ""
        if code := self.get_query_argument("c", ""):
            address = self.request.remote_ip
            error = sockets.attempt(self.room, lambda: door.try_code(self.device, code, address))
        if self.get_query_argument("who", ""):
            error = sockets.attempt(self.room, lambda: door.joining.ask_again(self.device))
        # The first screen comes with the page, so it can be pressed before the socket is up.
        self.page(first={**door.screen(self.device)[1]._asdict(), "error": error})


@web.stream_request_body
class BackupFile(pages.Handler):
    def prepare(self) -> None:
        self.require_key()
        if self.request.method == "POST":
            self.room.upload = bytearray()
            line = cast(HTTP1Connection, self.request.connection)
            line.set_max_body_size(backups.SIZE_LIMIT)
            line.set_body_timeout(3600)

    def data_received(self, chunk: bytes) -> None:
        self.room.upload += chunk

    def post(self) -> None:
        """The press `open` follows."""

    def get(self) -> None:
        name = f"gamecore-{time.strftime('%Y-%m-%d')}.zip"
        self.set_header("Content-Type", "application/zip")
        self.set_header("Content-Disposition", f'attachment; filename="{name}"')
        self.finish(backups.pack(self.room.db))


ROUTES: list[Any] = [
    ("/", PupilPage),
    ("/pictures/(.+)", pages.Picture),
    ("/socket", sockets.PupilSocket),
    ("/teacher", pages.Teacher),
    ("/teacher/backup", BackupFile),
    ("/teacher/questions/(paper|key)", QuestionPaper),
    ("/teacher/socket", sockets.TeacherSocket),
    (f"/teacher/export/({FILES})", Export),
]


def use_list(room: Room, pupils: Sequence[Pupil]) -> None:
    """A list opens the class that it is of, or else a new one."""
    mark = pages.digest(repr(list(pupils)))
    if room.people.is_other_class(pupils):
        everyone = [People(room.db, row["class"]) for row in room.school.classes()]
        same = [
            each.id for each in everyone if 2 * len(match(pupils, each.pupils())) >= len(pupils)
        ]
        room.open(max(same, default=None))
        room.undecided = bool(same)
    # With the same list again, as on a restart, the teacher's corrections stand.
    if room.listed != mark:
        with room.people.deed(_("Đã nhập danh sách {n} học sinh.", n=len(pupils))):
            room.people.use_list(pupils)
            room.people.edit("classes", room.id, list=mark)
        room.reload()


async def keep_copies(room: Room) -> None:
    """A power cut, or a damaged log, can cost only the last few seconds."""
    saved = None
    for seconds in count(step=CATCH_UP_EVERY):
        if isinstance(room.db, DataFile):
            with suppress(sqlite3.Error):  # the next press will report a full disk
                room.db.catch_up()
        if seconds % BACK_UP_EVERY == 0 and saved != (room.loads, room.db.total_changes):
            back_up(room)
            saved = room.loads, room.db.total_changes
        await asyncio.sleep(CATCH_UP_EVERY)


async def keep_time(room: Room) -> None:
    turns = count()
    async for ms in beats():
        if not room.paused and not room.rescue:
            sockets.attempt(room, partial(room.stage.beat, ms))
        if next(turns) % 5 == 0:
            sockets.attempt(room, Joining(room).beat)
        sockets.flush(room)


async def keep_teachers_posted(room: Room) -> None:
    drawn, rest = time.monotonic(), 0.5
    while True:
        await asyncio.sleep(rest)
        # Now and then even with no news, as a pupil can come to be stuck by doing nothing.
        if room.news or time.monotonic() - drawn > 5:
            room.news, began = False, time.process_time()
            for teacher in list(sockets.TeacherSocket.everyone):
                async with teacher.busy:
                    await teacher.show()
            # A page that is slow to draw is drawn less often, which leaves the time to the pupils.
            drawn, rest = time.monotonic(), min(max(0.5, 20 * (time.process_time() - began)), 3)


async def serve(arguments: Namespace, pupils: Sequence[Pupil]) -> None:
    listeners = ports.listen(arguments.host, arguments.port, 8800)
    folder = arguments.data or system.data_folder()
    course = Course(Shelf(arguments.notebooks), say=lambda text: print(text, file=sys.stderr))
    for problem in course.skipped:
        print(problem, file=sys.stderr)
    try:
        room = recovery.start(folder, course, STAGES)
    except store.NotOurs:
        with suppress(OSError, ValueError):  # whoever starts it twice has likely lost the page
            address = (folder / ADDRESS).read_text(encoding="utf-8")
            if address.startswith("http://") and not arguments.no_browser:
                webbrowser.open(address)
        raise
    if room.rescue:
        text = _("Chưa dùng được dữ liệu trong “{path}”. Trang của thầy cô sẽ hướng dẫn.")
        print(text.format(path=folder), room.rescue.cause, file=sys.stderr)
    host, port = listeners[0].getsockname()[:2]
    room.addresses = lambda: [f"{address}:{port}" for address in addresses(host)]
    if pupils and not room.rescue:
        sockets.attempt(room, lambda: use_list(room, pupils))
    key, one_file = room.school.setting("key"), arguments.one_file or system.last_one_file()
    files = [
        ("/files/(.+)", pages.ClassFile, {"files": course.files}),
        (r"/(gamecore\.html)", pages.OneFile, {"files": {"gamecore.html": one_file.resolve()}}),
        (".*", pages.NoSuchPage),
    ]
    settings = {"room": room, "door": Door(room), "key": key, "one_file": one_file}
    server = pages.listen(listeners, ROUTES + files, websocket_ping_interval=20, **settings)
    own = f"127.0.0.1:{port}" if host == "0.0.0.0" else room.address
    # The course is here to stay, and every pupil would wait while the collector went through it.
    gc.collect()
    gc.freeze()
    tasks = [asyncio.create_task(f(room)) for f in (keep_time, keep_teachers_posted, keep_copies)]
    stop, teacher = ports.stop_signal(), f"http://{own}/teacher?key={key}"
    with suppress(OSError):  # a full disk must not stop the class
        (folder / ADDRESS).touch(0o600)
        (folder / ADDRESS).write_text(teacher, encoding="utf-8")
    ports.announce(teacher, arguments)
    print(_("Học sinh vào địa chỉ này:"), room.way_in, sep="\n")
    print(_("Các lớp và điểm được lưu trong {folder}", folder=folder.resolve()), flush=True)
    await stop.wait()
    for task in tasks:
        task.cancel()
    server.stop()
    if isinstance(room.db, DataFile):  # first, as Windows may not wait for a big backup
        room.db.stop_counting()
    back_up(room)
    with suppress(OSError):
        (folder / ADDRESS).unlink()
    room.db.close()
