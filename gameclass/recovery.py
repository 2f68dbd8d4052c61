"""Restoring a backup, and starting up when the database is damaged or can't be written."""

import secrets
import shutil
import sqlite3
from collections.abc import Mapping
from contextlib import ExitStack, closing, suppress
from datetime import datetime
from pathlib import Path

from gameclass import Refusal, backups, datafile, store
from gameclass.backups import Backup, Contents
from gameclass.course import Course
from gameclass.room import Rescue, Room, Stage
from gamecore.text import _

# What a database that is not as we wrote it can raise, from the disk, SQLite or the JSON in it.
FAULTS = (OSError, sqlite3.Error, ValueError, LookupError, TypeError, AttributeError)


def _shape(db: sqlite3.Connection) -> dict[str, list[str]]:
    query = "SELECT name FROM sqlite_master WHERE type != 'index' AND name NOT LIKE 'sqlite%'"
    columns = "SELECT name FROM pragma_table_info(?)"
    return {name: [c for (c,) in db.execute(columns, [name])] for (name,) in db.execute(query)}


def trial(content: bytes, course: Course, stages: Mapping[str, type[Stage]]) -> Room:
    """A database, checked, migrated and opened in memory. Raises Refusal if it won't do."""
    with ExitStack() as on_failure, closing(backups.in_memory(b"")) as new:
        try:
            db = on_failure.enter_context(closing(backups.in_memory(content)))
            backups.check(db)
            if content and not (store.version(db) and "units" in _shape(db)):
                raise backups.foreign()
            if store.version(db) > store.VERSION:
                text = _("Bản sao lưu này được tạo bằng bản mới hơn. Hãy cập nhật ứng dụng.")
                raise Refusal(text)
            store.prepare(db)
            store.prepare(new)
            if _shape(db) != _shape(new):
                raise backups.damaged()
            room = Room(db, course, stages)
        except Refusal:
            raise
        except FAULTS:
            raise backups.damaged() from None
        on_failure.pop_all()
    return room


def back_up(room: Room) -> None:
    if room.rescue:
        return
    try:
        is_blank = backups.contents(room.db) <= Contents(classes=1)
        if not is_blank or backups.kept(room.folder):
            backups.save(room.db)
    except (sqlite3.Error, OSError) as error:
        room.trouble = _("Chưa tự sao lưu được ({cause}). Có thể ổ đĩa đã đầy.", cause=error)


def restore(room: Room, content: bytes) -> None:
    """Put another database in place of this one, which is kept. Not within a transaction."""
    with closing(trial(content, room.course, room.stages).db) as source:
        epoch = room.db.execute("SELECT max(epoch) + 1 FROM classes").fetchone()[0]
        with source:  # the teacher's page stays open, and presses on their way are dropped
            source.execute("REPLACE INTO settings VALUES ('key', ?)", [room.school.setting("key")])
            source.execute("UPDATE classes SET epoch = epoch + ?", [epoch])
        try:
            if room.rescue:
                if backups.contents(room.db) > backups.contents(source):
                    backups.save(room.db, "replaced", room.folder)
                backups.save(source, "auto", room.folder)
                _replace_damaged(room.folder)
                reopen(room)
            else:
                backups.save(room.db, "replaced")
                source.execute(f"PRAGMA application_id = {datafile.number(room.db) + 1}")
                source.backup(room.db)  # all or nothing
                room.use(room.db)
                back_up(room)
        except (sqlite3.Error, OSError) as error:
            text = _("Chưa khôi phục được ({cause}). Có thể ổ đĩa đã đầy.", cause=error)
            raise Refusal(text) from None


def _replace_damaged(folder: Path) -> None:
    """With the latest backup."""
    draft, aside = folder / "draft", f"damaged-{secrets.token_hex(3)}-"
    shutil.copy(backups.kept(folder)[0].path, draft)
    for file in list(folder.glob(f"{store.FILE}*")):
        file.rename(file.with_name(aside + file.name))
    draft.rename(folder / store.FILE)


def reopen(room: Room) -> None:
    """Leave the copy in memory for the file on the disk."""
    try:
        on_disk = _open(room.folder, room.course, room.stages)
    except FAULTS as error:
        raise Refusal(_("Vẫn chưa lưu được ({cause}).", cause=error)) from None
    room.rescue = None
    room.use(on_disk.db)


def _open(folder: Path, course: Course, stages: Mapping[str, type[Stage]]) -> Room:
    with ExitStack() as on_failure:
        db = on_failure.enter_context(closing(store.connect(folder)))
        room = Room(db, course, stages)
        on_failure.pop_all()
    return room


def _reader(path: Path) -> sqlite3.Connection:
    """Needs no room on the disk. A killed server's last presses are in the log, if any."""
    log = path.with_name(f"{path.name}-wal")
    how = "mode=rw" if log.exists() and log.stat().st_size else "immutable=1"
    db = sqlite3.connect(f"{path.resolve().as_uri()}?{how}", uri=True)
    db.execute("PRAGMA locking_mode = EXCLUSIVE")  # or the log would need an index file
    return db


def _readable(db: sqlite3.Connection) -> bytes:
    """Each table's rows, as far as the damage."""
    with closing(backups.in_memory(b"")) as copy:
        db.execute("PRAGMA writable_schema = ON")  # which lets a file that was cut short be read
        query = "SELECT type, name, sql FROM sqlite_master WHERE name NOT LIKE 'sqlite%'"
        for kind, name, sql in db.execute(query).fetchall():
            copy.execute(sql)
            with suppress(sqlite3.Error):
                for row in db.execute(f'SELECT * FROM "{name}"') if kind == "table" else ():
                    copy.execute(f'INSERT INTO "{name}" VALUES ({",".join("?" * len(row))})', row)
        copy.executescript(f"PRAGMA user_version = {store.version(db)};")
        return copy.serialize()


def read(choice: Backup) -> bytes:
    """A backup is whole in its one file, so it reads as the database's own file does."""
    with closing(_reader(choice.path)) as db:
        return backups.unpack(_readable(db) if choice.reason == "part" else db.serialize())


def _remains(path: Path, course: Course, stages: Mapping[str, type[Stage]]) -> list[Backup]:
    """What can be had from the file itself."""
    for reason in ("whole", "part"):
        with suppress(*FAULTS):
            changed = datetime.fromtimestamp(path.stat().st_mtime)
            choice = Backup(0, f"{changed:%Y-%m-%d}", f"{changed:%H%M}", reason, path, None)
            with closing(trial(read(choice), course, stages).db) as db:
                return [choice._replace(contents=backups.contents(db))]
    return []


def _fullness(choice: Backup) -> tuple[bool, Contents, bool]:
    """Answers are no use without their pupils, and a part may lack what is not counted."""
    assert choice.contents
    return choice.contents.pupils > 0, choice.contents, choice.reason != "part"


def start(folder: Path, course: Course, stages: Mapping[str, type[Stage]]) -> Room:
    """The room, or else the fullest copy of it that can be had, in memory, with `rescue` set."""
    path = folder / store.FILE
    try:
        return _open(folder, course, stages)
    except store.NotOurs:
        raise
    except FAULTS as error:
        cause, short = str(error), isinstance(error, store.Short)
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            text = _("Lớp học đang mở ở một cửa sổ khác. Hãy dùng cửa sổ đó, hoặc đóng nó trước.")
            raise store.NotOurs(text) from None
    if not path.is_file():
        text = _("Không mở được “{path}” ({cause}). Hãy chọn thư mục khác bằng --data.")
        raise OSError(text.format(path=path, cause=cause))
    choices = _remains(path, course, stages)
    if not short and choices and choices[0].reason == "whole":
        fault = "full"
    else:
        fault = "missing" if not path.stat().st_size else "short" if short else "damaged"
        choices += [each for each in backups.kept(folder) if each.contents]
        choices.sort(key=_fullness, reverse=True)
    room = trial(b"", course, stages)
    while choices:
        with suppress(*FAULTS):
            room = trial(read(choices[0]), course, stages)
            break
        del choices[0]
    room.folder, room.rescue = folder, Rescue(cause, fault, choices)
    return room
