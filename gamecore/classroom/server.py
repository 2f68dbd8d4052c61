"""Puts the class server together, and runs it."""

import asyncio
import secrets
import socket
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import platformdirs
from tornado import web
from tornado.httpserver import HTTPServer

from gamecore.classroom import pages, sockets, store
from gamecore.classroom.addresses import addresses
from gamecore.classroom.course import Course
from gamecore.classroom.door import Door
from gamecore.classroom.export import Export
from gamecore.classroom.lesson import LessonStage
from gamecore.classroom.quiz import QuizStage
from gamecore.classroom.room import Room, Stage
from gamecore.classroom.roster import Pupil
from gamecore.classroom.tables import TablesStage
from gamecore.lessons.shelf import Shelf

STAGES: dict[str, type[Stage]] = {
    "lesson": LessonStage,
    "tables": TablesStage,
    "quiz": QuizStage,
}


class PupilPage(pages.Handler):
    def get(self) -> None:
        if not self.device:
            token = secrets.token_urlsafe(24)
            self.set_cookie(
                "gamecore-device", token, httponly=True, samesite="Lax", expires_days=365
            )
            self.device = pages.digest(token)
        door, error = self.settings["door"], ""
        if code := self.get_query_argument("c", ""):
            address = self.request.remote_ip
            error = sockets.attempt(self.room, lambda: door.try_code(self.device, code, address))
        # The first screen comes with the page, so it can be pressed before the socket is up.
        self.page(first={**door.screen(self.device)[1]._asdict(), "error": error})


ROUTES: list[Any] = [
    ("/", PupilPage),
    ("/pictures/(.+)", pages.Picture),
    ("/socket", sockets.PupilSocket),
    ("/teacher", pages.Teacher),
    ("/teacher/socket", sockets.TeacherSocket),
    (r"/teacher/export/(results\.xlsx|pupils\.csv|rules\.csv)", Export),
]


def use_list(room: Room, pupils: Sequence[Pupil]) -> None:
    """Another list than the open class has means another class."""
    mark = pages.digest(repr(list(pupils)))
    if room.recall("list") == mark:
        return  # the same list again, as on a restart: the teacher's corrections stand
    listed = {pupil.name for pupil in room.people.pupils() if pupil.number is not None}
    if listed and 2 * sum(pupil.name in listed for pupil in pupils) < len(pupils):
        room.open()
    room.people.use_list(pupils)
    room.keep("list", mark)


async def keep_time(room: Room) -> None:
    beats = 0
    while True:
        await asyncio.sleep(0.1)
        beats += 1
        if not room.paused:
            sockets.attempt(room, lambda: room.stage.beat(time.monotonic()))
        sockets.flush(room)
        # Now and then even with no news, as a pupil can come to be stuck by doing nothing.
        if (room.news and beats % 5 == 0) or beats % 50 == 0:
            room.news = False
            for teacher in list(sockets.TeacherSocket.everyone):
                teacher.send()


async def serve(
    shelf: Shelf,
    listeners: list[socket.socket],
    data: Path | None,
    pupils: Sequence[Pupil] | None,
    ready: Callable[[str, str], None],
    stop_signal: Callable[[], asyncio.Event],
    one_file: Path,
) -> None:
    db = store.connect(data or platformdirs.user_data_path("gamecore", appauthor=False))
    course = Course(shelf, say=lambda text: print(text, file=sys.stderr, flush=True))
    for problem in course.skipped:
        print(problem, file=sys.stderr)
    room, key = Room(db, course, STAGES), store.teacher_key(db)
    host, port = listeners[0].getsockname()[:2]
    room.addresses = lambda: [f"{address}:{port}" for address in addresses(host)]
    if pupils:
        with db:
            use_list(room, pupils)
    app = web.Application(
        [
            *ROUTES,
            ("/files/(.+)", pages.ClassFile, {"files": course.files}),
            (r"/(gamecore\.html)", pages.OneFile, {"files": {"gamecore.html": one_file}}),
        ],
        room=room,
        door=Door(room),
        key=key,
        one_file=one_file,
        default_handler_class=pages.NoSuchPage,
        compress_response=True,
        websocket_ping_interval=20,
        log_function=lambda handler: None,  # an address may hold the key
    )
    server = HTTPServer(app, max_body_size=1024, idle_connection_timeout=60, body_timeout=10)
    server.add_sockets(listeners)
    own = f"127.0.0.1:{port}" if host == "0.0.0.0" else room.address
    clock = asyncio.create_task(keep_time(room))
    stop = stop_signal()
    ready(f"http://{own}/teacher?key={key}", f"http://{room.address}/?c={room.code}")
    await stop.wait()
    clock.cancel()
    server.stop()
    db.close()
