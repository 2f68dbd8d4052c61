"""Dated copies of the classes' database, and the file that takes it to another laptop."""

import io
import re
import sqlite3
import time
import zipfile
import zlib
from contextlib import closing
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from gameclass import Refusal, datafile
from gamecore.text import _

FOLDER, MEMBER = "backups", "classes.sqlite3"
SIZE_LIMIT = (2 << 30) - 256  # SQLite's own, for a database in memory, and so for `pack` too
UNPACKED_LIMIT, SWELLING = 300 << 20, 30  # a ZIP may give so many bytes, or so many times its size
LATEST, DAYS = 5, 7  # of each reason, these are kept: the latest few, and the last of each day
# The serial number gives the order, since the laptop's date may be wrong.
NAME = re.compile(r"(\d+)_(\d{4}-\d\d-\d\d)_(\d{4})_(auto|upgrade|replaced)\.sqlite3")
HEADER = b"SQLite format 3\0"


class Contents(NamedTuple):
    answers: int = 0
    pupils: int = 0
    classes: int = 0

    def __str__(self) -> str:
        return _("{classes} lớp, {pupils} học sinh, {answers} bài làm", **self._asdict())


def contents(db: sqlite3.Connection) -> Contents:
    """Of a database of any version."""
    tables = {name for (name,) in db.execute("SELECT name FROM sqlite_master")}

    def count(table: str, which: str = "") -> int:
        query = f"SELECT count(*) FROM {table} {which}"
        return int(db.execute(query).fetchone()[0]) if table in tables else 0

    work = sum(map(count, ("answers", "progress", "placings")))
    pupils = "WHERE active AND NOT team" + " AND merged ISNULL" * ("pieces" in tables)
    return Contents(work, count("units", pupils), count("classes"))


@lru_cache(maxsize=128)
def _contents_of(path: Path, changed: int) -> Contents | None:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?immutable=1", uri=True)) as db:
            return contents(db)
    except sqlite3.Error:
        return None


class Backup(NamedTuple):
    serial: int
    day: str
    clock: str
    reason: str
    path: Path
    contents: Contents | None  # None if it can't be read

    @property
    def when(self) -> str:
        return f"{'/'.join(reversed(self.day.split('-')))} {self.clock[:2]}:{self.clock[2:]}"


def folder_of(db: sqlite3.Connection) -> Path:
    return Path(db.execute("PRAGMA database_list").fetchone()[2]).parent


def kept(folder: Path) -> list[Backup]:
    """The latest first."""
    names = ((NAME.fullmatch(path.name), path) for path in (folder / FOLDER).glob("*.sqlite3"))
    found = (
        Backup(int(m[1]), m[2], m[3], m[4], path, _contents_of(path, path.stat().st_mtime_ns))
        for m, path in names
        if m
    )
    return sorted(found, reverse=True)


def has_lost_work(db: sqlite3.Connection) -> bool:
    """A clean stop makes a backup, so a file that was closed has all that the latest one has."""
    latest = next((each.contents for each in kept(folder_of(db)) if each.contents), None)
    if not latest or datafile.number(db):
        return False
    mine = contents(db)
    return mine.answers < latest.answers or mine.classes < latest.classes


def check(db: sqlite3.Connection) -> None:
    if (verdict := db.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise sqlite3.DatabaseError(verdict.splitlines()[-1])


def save(db: sqlite3.Connection, reason: str = "auto", folder: Path | None = None) -> None:
    """A copy gets its name only once it is whole and sound, so a bad one pushes out no good one."""
    folder = folder or folder_of(db)
    serial = max((each.serial for each in kept(folder)), default=0) + 1
    (folder / FOLDER).mkdir(mode=0o700, exist_ok=True)
    draft = folder / FOLDER / "draft"
    try:
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as copy:
            db.backup(copy)
            copy.executescript(f"PRAGMA journal_mode = DELETE; {datafile.UNNUMBERED};")
            check(copy)
        name = f"{serial:04}_{time.strftime('%Y-%m-%d_%H%M')}_{reason}.sqlite3"
        draft.replace(draft.with_name(name))
    finally:
        draft.unlink(missing_ok=True)
    alike = [each for each in kept(folder) if each.reason == reason]
    daily = sorted({each.day: each for each in reversed(alike)}.values(), reverse=True)
    for each in set(alike[LATEST:]) - set(daily[:DAYS]):
        each.path.unlink(missing_ok=True)


def in_memory(content: bytes) -> sqlite3.Connection:
    """Needs no room on the disk."""
    db = sqlite3.connect(":memory:")
    if content:
        db.deserialize(content[:18] + b"\1\1" + content[20:])  # these say "no write-ahead log"
    return db


def pack(db: sqlite3.Connection) -> bytes:
    """Without the teacher's key, as the file may be sent through a chat."""
    with closing(in_memory(db.serialize())) as copy:
        copy.executescript("PRAGMA secure_delete = ON; DELETE FROM settings WHERE name = 'key';")
        copy.execute(datafile.UNNUMBERED)
        content = copy.serialize()
    packed = _zipped(content, zipfile.ZIP_DEFLATED)
    return _zipped(content, zipfile.ZIP_STORED) if _is_bomb(len(content), packed) else packed


def _zipped(content: bytes, method: int) -> bytes:
    with zipfile.ZipFile(file := io.BytesIO(), "w", method) as archive:
        archive.writestr(MEMBER, content)
    return file.getvalue()


def _is_bomb(size: int, packed: bytes) -> bool:
    return size > min(max(UNPACKED_LIMIT, SWELLING * len(packed)), SIZE_LIMIT)


def unpack(content: bytes) -> bytes:
    """Takes what `pack` gave, or a database's own file."""
    if content.startswith(b"PK"):
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive, archive.open(MEMBER) as member:
                about = archive.getinfo(MEMBER)
                # Other methods unpack without regard to the size that is asked for.
                ours = about.compress_type in (zipfile.ZIP_DEFLATED, zipfile.ZIP_STORED)
                safe = ours and not _is_bomb(about.file_size, content)
                content = member.read(about.file_size) if safe else b""
        except KeyError:
            content = b""
        except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
            raise damaged() from None
    if not content.startswith(HEADER):
        raise foreign()
    return content


def foreign() -> Refusal:
    return Refusal(_("Tệp này không phải là bản sao lưu các lớp. Dữ liệu hiện có vẫn còn nguyên."))


def damaged() -> Refusal:
    return Refusal(_("Bản sao lưu này bị hỏng. Dữ liệu hiện có vẫn còn nguyên."))
