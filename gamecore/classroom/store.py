"""The classes' database."""

import secrets
import sqlite3
from pathlib import Path

from gamecore.text import _

VERSION = 1
FILE = "classes.sqlite3"


class Unusable(OSError):
    pass


def connect(folder: Path) -> sqlite3.Connection:
    """`with db:` commits. A commit outlives a killed server, and a second server is refused."""
    path = folder / FILE
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        db = sqlite3.connect(path, timeout=1)
        db.row_factory = sqlite3.Row
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        version = db.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            text = _("“{path}” được tạo bằng bản mới hơn. Hãy cập nhật ứng dụng.", path=path)
            raise Unusable(text)
        db.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
        )
        if not version:
            schema = Path(__file__).with_name("schema.sql").read_text(encoding="utf-8")
            db.executescript(f"BEGIN; {schema} PRAGMA user_version = {VERSION}; COMMIT;")
        with db:
            key = secrets.token_urlsafe(32)
            db.execute("INSERT OR IGNORE INTO settings VALUES ('key', ?)", [key])
    except sqlite3.Error as error:
        text = _("Không mở được “{path}” ({cause}). Hãy chọn thư mục khác bằng --data.")
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            text = _("Lớp học đang mở ở một cửa sổ khác. Hãy dùng cửa sổ đó, hoặc đóng nó trước.")
        raise Unusable(text.format(path=path, cause=error)) from None
    return db


def teacher_key(db: sqlite3.Connection) -> str:
    return str(db.execute("SELECT value FROM settings WHERE name = 'key'").fetchone()[0])
