"""The plain HTTP side: the pupils' page, and the teacher's behind its key."""

import hashlib
import hmac
import re
import secrets
from functools import cache, cached_property
from pathlib import Path
from socket import socket
from typing import Any

from markupsafe import Markup
from tornado import web
from tornado.httpserver import HTTPServer

from gameclass.room import Room
from gamecore.drawing import source
from gamecore.text import LANGUAGES, SOURCE, _, speaking
from gamecore.web import board
from gamecore.web.files import LinkedFile
from gamecore.web.page import page

STATIC = Path(__file__).parent / "static"
POLICY = (
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; "
    "img-src 'self' data:; media-src 'self' data:; "
    "connect-src 'self' ws:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


@cache
def style(teacher: bool) -> Markup:
    sheets = [source(f"gamecore/web/static/{name}.css") for name in ("page", "hearing", "stars")]
    own = [STATIC / "class.css", *(sorted(STATIC.glob("teacher*.css")) if teacher else [])]
    sheets += [sheet.read_text(encoding="utf-8") for sheet in own]
    return Markup("\n".join([board.style(), *sheets]))


def listen(listeners: list[socket], routes: list[Any], **settings: Any) -> HTTPServer:
    """With no log, as an address may hold a key, or be an invitation."""
    app = web.Application(routes, compress_response=True, log_function=lambda _: None, **settings)
    server = HTTPServer(app, max_body_size=1024, idle_connection_timeout=60, body_timeout=10)
    server.add_sockets(listeners)
    return server


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


class Handler(web.RequestHandler):
    @property
    def room(self) -> Room:
        room: Room = self.settings["room"]
        return room

    @cached_property
    def device(self) -> str:
        token = self.get_cookie("gamecore-device") or ""
        return digest(token) if re.fullmatch(r"[\w-]{20,64}", token) else ""

    def know_device(self, path: str = "/") -> None:
        """A new one gets a cookie."""
        if not self.device:
            token = secrets.token_urlsafe(24)
            self.set_cookie(
                "gamecore-device", token, path=path, httponly=True, samesite="Lax", expires_days=365
            )
            self.device = digest(token)

    @cached_property
    def language(self) -> str:
        """`?lang=` chooses it, and a cookie remembers."""
        chosen = self.get_query_argument("lang", "")
        if chosen in LANGUAGES:
            self.set_cookie("gamecore-language", chosen, samesite="Lax", expires_days=365)
            return chosen
        kept = self.get_cookie("gamecore-language")
        return kept if kept in LANGUAGES else SOURCE

    async def _execute(self, *args: Any, **kwargs: Any) -> None:
        with speaking(self.language):
            await super()._execute(*args, **kwargs)

    def is_key(self, text: str | None) -> bool:
        return hmac.compare_digest(digest(text or ""), digest(self.settings["key"]))

    def require_key(self) -> None:
        if not self.is_key(self.get_cookie("gamecore-teacher")):
            raise web.HTTPError(403)

    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.set_header("Content-Security-Policy", POLICY)
        self.set_header("Referrer-Policy", "same-origin")
        self.set_header("X-Content-Type-Options", "nosniff")

    def page(self, teacher: bool = False, first: object = None, message: str = "") -> None:
        context = {"teacher": teacher, "first": first, "message": message, "style": style(teacher)}
        context["one_file"] = not teacher and self.settings["one_file"].is_file()
        self.finish(page("gameclass/shell", **context))

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        messages = {
            403: _("Trang này chỉ dành cho thầy cô. Hãy mở địa chỉ in ở cửa sổ lệnh."),
            404: _("Không có trang này."),
        }
        self.page(message=messages.get(status_code, _("Trang này đang gặp lỗi.")))

    def log_exception(self, *info: Any) -> None:
        if not isinstance(info[1], web.HTTPError):
            super().log_exception(*info)


class ClassFile(Handler, LinkedFile):
    pass


class Picture(Handler):
    def get(self, name: str) -> None:
        if name not in self.room.course.pictures:
            raise web.HTTPError(404)
        mime, content = self.room.course.pictures[name]
        self.set_header("Content-Type", mime)
        self.set_header("Content-Security-Policy", "sandbox")
        self.set_header("Cache-Control", "max-age=31536000, immutable")  # named by its content
        self.finish(content)


class OneFile(LinkedFile):
    """The whole course, for a pupil to take home."""

    def get_content_type(self) -> str:
        return "application/octet-stream"  # which is sent as it is, with its length

    def set_extra_headers(self, path: str) -> None:
        super().set_extra_headers(path)
        self.set_header("Content-Disposition", 'attachment; filename="gamecore.html"')


class NoSuchPage(Handler):
    def prepare(self) -> None:
        raise web.HTTPError(404)


class Teacher(Handler):
    def get(self) -> None:
        if self.is_key(key := self.get_query_argument("key", "")):
            # The key moves to a cookie, since the address bar is on the projector.
            self.set_cookie("gamecore-teacher", key, httponly=True, samesite="Lax", expires_days=30)
            self.redirect("/teacher")
        else:
            self.require_key()
            self.page(teacher=True)
