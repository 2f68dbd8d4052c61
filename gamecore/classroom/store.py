"""The classes' database."""

import secrets
import sqlite3
from collections.abc import Mapping
from contextlib import ExitStack, closing
from pathlib import Path

from gamecore.text import _

VERSION = 2
FILE = "classes.sqlite3"
SLIPS_STEP = "json_extract(source, '$.notebook'), json_extract(source, '$.cell')"
# Read these in place of the tables: they leave out work on a step that has changed or gone.
VIEWS = f"""
CREATE TEMP VIEW current_progress AS SELECT * FROM progress AS work
    WHERE EXISTS (SELECT 1 FROM steps
        WHERE (notebook, cell, edition) = (work.notebook, work.cell, work.edition))
    OR edition = '' AND notebook NOT IN (SELECT notebook FROM steps);
CREATE TEMP VIEW current_slips AS SELECT rowid AS id, * FROM slips AS work
    WHERE EXISTS (SELECT 1 FROM steps
        WHERE (notebook, cell, edition) = ({SLIPS_STEP}, work.edition))
    OR edition = '' AND NOT EXISTS (SELECT 1 FROM steps
        WHERE notebook = json_extract(source, '$.notebook'));
"""


class Unusable(OSError):
    pass


def connect(folder: Path) -> sqlite3.Connection:
    """`with db:` commits. A commit outlives a killed server, and a second server is refused."""
    path = folder / FILE
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        with ExitStack() as on_failure:
            db = on_failure.enter_context(closing(sqlite3.connect(path, timeout=1)))
            _prepare(db, path)
            on_failure.pop_all()
    except sqlite3.Error as error:
        text = _("Không mở được “{path}” ({cause}). Hãy chọn thư mục khác bằng --data.")
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            text = _("Lớp học đang mở ở một cửa sổ khác. Hãy dùng cửa sổ đó, hoặc đóng nó trước.")
        raise Unusable(text.format(path=path, cause=error)) from None
    return db


def _prepare(db: sqlite3.Connection, path: Path) -> None:
    db.row_factory = sqlite3.Row
    db.execute("PRAGMA locking_mode = EXCLUSIVE")
    version = db.execute("PRAGMA user_version").fetchone()[0]
    if version > VERSION:
        raise Unusable(_("“{path}” được tạo bằng bản mới hơn. Hãy cập nhật ứng dụng.", path=path))
    db.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
    )
    if 0 < version < VERSION:
        with closing(sqlite3.connect(path.with_stem(f"{path.stem}-v{version}"))) as copy:
            db.backup(copy)
    if version < VERSION:
        migrations = [f"migrate-{n + 1}.sql" for n in range(version, VERSION)]
        files = map(Path(__file__).with_name, migrations if version else ["schema.sql"])
        script = "".join(file.read_text(encoding="utf-8") for file in files)
        db.executescript(f"BEGIN; {script} PRAGMA user_version = {VERSION}; COMMIT;")
    db.executescript(VIEWS)
    with db:
        db.execute("INSERT OR IGNORE INTO settings VALUES ('key', ?)", [secrets.token_urlsafe(32)])


def note_editions(db: sqlite3.Connection, notebooks: Mapping[str, Mapping[str, str]]) -> None:
    """Say which work counts from now on. A notebook that is not here today keeps its steps."""
    db.executemany("DELETE FROM steps WHERE notebook = ?", [[name] for name in notebooks])
    rows = [(name, *step) for name, steps in notebooks.items() for step in steps.items()]
    db.executemany("INSERT INTO steps VALUES (?, ?, ?)", rows)
    # Version 1 knew no editions, so its work is taken to be on the step as it is first seen.
    for table, step in (("progress", "progress.notebook, progress.cell"), ("slips", SLIPS_STEP)):
        now = f"SELECT edition FROM steps WHERE (notebook, cell) = ({step})"
        db.execute(f"UPDATE {table} SET edition = ({now}) WHERE edition = '' AND EXISTS ({now})")


def teacher_key(db: sqlite3.Connection) -> str:
    return str(db.execute("SELECT value FROM settings WHERE name = 'key'").fetchone()[0])
