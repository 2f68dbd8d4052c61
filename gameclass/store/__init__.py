"""The classes' database. This opens and migrates it, and the modules beside it have its SQL."""

import secrets
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from gameclass import backups
from gameclass.datafile import DataFile
from gamecore.text import _

VERSION = 3
FILE = "classes.sqlite3"


class NotOurs(OSError):
    """Another server has the file, or a newer release wrote it."""


class Short(sqlite3.DatabaseError):
    """The file lacks work that it once had, or may."""


def connect(folder: Path) -> sqlite3.Connection:
    """`with db:` commits. A commit outlives a killed server, and a second server is refused."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with ExitStack() as on_failure:
        db = on_failure.enter_context(closing(DataFile(folder / FILE)))
        _take(db, folder / FILE)
        prepare(db)
        on_failure.pop_all()
    return db


def version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _take(db: DataFile, path: Path) -> None:
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    if version(db) > VERSION:
        raise NotOurs(_("“{path}” được tạo bằng bản mới hơn. Hãy cập nhật ứng dụng.", path=path))
    backups.check(db)
    if db.lacks_commits() or backups.has_lost_work(db):
        raise Short
    db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON;"
    )
    db.start_counting()
    if 0 < version(db) < VERSION:
        backups.save(db, "upgrade")


def prepare(db: sqlite3.Connection) -> None:
    """Bring it to this version."""
    db.row_factory = sqlite3.Row
    db.execute("PRAGMA temp_store = MEMORY")
    if version(db) < VERSION:
        _migrate(db)
    db.execute("PRAGMA foreign_keys = ON")
    with db:
        db.execute("INSERT OR IGNORE INTO settings VALUES ('key', ?)", [secrets.token_urlsafe(32)])


def _migrate(db: sqlite3.Connection) -> None:
    """Make today's tables, and fill them from an earlier version's. All or nothing."""
    parts = {0: ["schema"], 1: ["migrate-2", "aside", "schema", "migrate-3"]}
    script = "".join(
        Path(__file__).with_name(f"{name}.sql").read_text(encoding="utf-8")
        for name in parts.get(version(db), parts[1][1:])
    )
    db.executescript(f"BEGIN; {script} PRAGMA user_version = {VERSION}; COMMIT;")
