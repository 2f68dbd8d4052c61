"""Backups, restoring one, and starting when the database can't be used."""

import io
import re
import shutil
import sqlite3
import zipfile
from contextlib import closing

import openpyxl
import pytest
from support import SAMPLES
from test_class_periods import PASS, done, refusal
from test_class_room import COURSE, LIST, Class

from gameclass import backups, export, recovery, server, store
from gameclass.console import Console
from gameclass.door import Door
from gameclass.report import Report


@pytest.fixture
def school(tmp_path):
    made = Class(tmp_path)
    with made.db:
        server.use_list(made.room, LIST)
    made.enter("a", "as 1", *PASS)
    yield made
    made.room.db.close()


def start_again(school, folder):
    school.room = recovery.start(folder, COURSE, server.STAGES)
    school.door, school.console = Door(school.room), Console(school.room)
    return school.teacher()


def upload(school, content):
    school.room.upload = content
    return refusal(school, "open")


def as_if_killed(school, folder, pattern="*"):
    """The files as they are at this moment, in another folder, which is given back."""
    (after := folder / "after").mkdir(exist_ok=True)
    for file in folder.glob(pattern):
        if file != after:
            (shutil.copytree if file.is_dir() else shutil.copy)(file, after / file.name)
    school.db.close()
    return after


def choices(html):
    """What each holds, in the order shown."""
    return re.findall(r"(\d+) lớp, (\d+) học sinh, (\d+) bài làm", html)


def changed(db, script):
    with closing(backups.in_memory(db.serialize())) as copy:
        copy.executescript(script)
        return copy.serialize()


def test_a_few_are_kept_in_order_even_if_the_date_goes_back(school, tmp_path, monkeypatch):
    backups.save(school.db, "upgrade")
    for day in [*range(28, 16, -1), *[1] * 7]:
        monkeypatch.setattr("time.strftime", lambda form, day=day: f"2026-02-{day:02}_0800")
        backups.save(school.db)
    *auto, upgrade = backups.kept(tmp_path)
    assert [int(each.day[8:]) for each in auto] == [1] * 5 + [17, 18, 19, 20, 21, 22]
    assert upgrade.reason == "upgrade"


def test_a_backup_moves_to_another_laptop_and_what_it_replaces_comes_back(school, tmp_path):
    other = Class(tmp_path / "other")
    key, file = other.room.school.setting("key"), backups.pack(school.db)
    assert school.room.school.setting("key").encode() not in backups.unpack(file)
    other.enter("b", "name", name="Mẫu Khác")
    other.teacher("tab classes", "name", "tab backups", name="7C")
    assert not upload(other, file)
    assert "(7C)" in other.teacher()
    other.teacher("sure yes")
    assert (done(other), other.room.school.setting("key")) == ({1: 1}, key)
    assert not other.enter("c", "as 2", *PASS)
    assert other.db.execute("SELECT count(*) FROM progress").fetchone()[0] == 2
    other.teacher("tab backups", "restore 1", "sure yes")
    assert "Mẫu Khác" in other.html("b")
    other.db.close()


def test_a_database_of_version_1_can_be_restored(school):
    with closing(sqlite3.connect(":memory:")) as old:
        old.executescript((SAMPLES / "classes-v1.sql").read_text(encoding="utf-8"))
        recovery.restore(school.room, old.serialize())
    assert school.room.code == "14180"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda db: b"", "không phải"),
        (lambda db: b"STT;Ho ten", "không phải"),
        (lambda db: changed(db, "DROP TABLE units"), "không phải"),
        (lambda db: backups.pack(db)[:900], "bị hỏng"),
        (lambda db: db.serialize()[:20_000], "bị hỏng"),
        (lambda db: changed(db, "DROP TABLE answers"), "bị hỏng"),
        (lambda db: changed(db, "UPDATE periods SET stage = '['"), "bị hỏng"),
        (lambda db: changed(db, "UPDATE periods SET stage = '[]'"), "bị hỏng"),
        (lambda db: changed(db, "PRAGMA user_version = 99"), "mới hơn"),
    ],
)
def test_a_bad_file_is_refused_and_nothing_changes(school, spoil, cause):
    school.teacher("tab classes", "tab backups")
    before = list(school.db.iterdump())
    assert cause in upload(school, spoil(school.db))
    assert list(school.db.iterdump()) == before


@pytest.mark.parametrize("left", [0, 10, 30_000])
def test_a_damaged_database_offers_the_last_good_backup(school, tmp_path, left):
    backups.save(school.db)
    backups.save(school.db)
    school.db.close()
    backups.kept(tmp_path)[0].path.write_bytes(b"damaged too")
    path = tmp_path / store.FILE
    path.write_bytes(remains := path.read_bytes()[:left])
    assert "Tệp dữ liệu các lớp bị" in start_again(school, tmp_path)
    assert done(school) == {1: 1}
    assert "chưa lưu được" in school.enter("b", "as 2")
    assert "dạy lớp nào" in school.teacher("recover")
    assert not school.enter("b", "as 2", *PASS)
    assert [file.read_bytes() for file in tmp_path.glob("damaged-*.sqlite3")] == [remains]
    school.room.db.close()
    start_again(school, tmp_path)
    assert (school.room.rescue, done(school)) == (None, {1: 1, 2: 1})


def test_a_killed_server_goes_on_with_every_answer_and_no_alarm(school, tmp_path):
    start_again(school, as_if_killed(school, tmp_path))
    assert (school.room.rescue, done(school)) == (None, {1: 1})


def test_after_a_clean_stop_the_file_alone_is_whole(school, tmp_path):
    school.db.close()
    start_again(school, as_if_killed(school, tmp_path, store.FILE))
    assert (school.room.rescue, done(school)) == (None, {1: 1})


def test_a_killed_servers_file_alone_does_not_pass_for_whole(school, tmp_path):
    school.db.execute("PRAGMA wal_checkpoint")
    school.enter("b", "as 2", *PASS)
    after = as_if_killed(school, tmp_path, store.FILE)
    other = Class(tmp_path / "other")
    other.teacher("tab classes", "tab backups")
    assert not upload(other, (after / store.FILE).read_bytes())
    assert "có thể thiếu" in other.teacher()
    other.db.close()
    for _start in range(2):
        html = start_again(school, after)
        assert "có thể bị thiếu" in html and choices(html) == [("1", "3", "1")]
    school.teacher("recover")
    school.room.db.close()
    start_again(school, after)
    assert (school.room.rescue, done(school)) == (None, {1: 1})


@pytest.mark.parametrize(
    "spoil",
    [lambda log: b"", lambda log: log[:-5000], lambda log: log[:-9000] + b"?" * 9 + log[-8991:]],
    ids=["emptied", "cut", "overwritten"],
)
def test_a_damaged_log_is_told_and_the_short_file_is_not_backed_up(school, tmp_path, spoil):
    backups.save(school.db)
    school.enter("b", "as 2", *PASS)
    after = as_if_killed(school, tmp_path)
    log = after / f"{store.FILE}-wal"
    log.write_bytes(spoil(log.read_bytes()))
    assert "có thể bị thiếu" in start_again(school, after)
    server.back_up(school.room)
    assert len(backups.kept(after)) == 1


def test_a_missing_file_is_told_and_the_fullest_backup_leads(school, tmp_path):
    backups.save(school.db)
    with school.db:
        school.db.execute("DELETE FROM progress")
    backups.save(school.db)
    school.db.close()
    (tmp_path / store.FILE).unlink()
    for _start in range(2):
        html = start_again(school, tmp_path)
        assert "bị mất" in html and choices(html) == [("1", "3", "1"), ("1", "3", "0")]
    school.teacher("recover")
    assert done(school) == {1: 1}
    assert backups.kept(tmp_path)[0][::3] == (3, "auto")


def test_an_older_file_is_told_and_choosing_it_pushes_out_no_fuller_backup(school, tmp_path):
    school.db.close()
    older = (tmp_path / store.FILE).read_bytes()
    start_again(school, tmp_path)
    school.enter("b", "as 2", *PASS)
    server.back_up(school.room)
    school.room.db.close()
    (tmp_path / store.FILE).write_bytes(older)
    assert choices(start_again(school, tmp_path)) == [("1", "3", "2"), ("1", "3", "1")]
    school.teacher("restore 0", "sure yes")
    assert done(school) == {1: 1}
    for _hour in range(2 * backups.LATEST):
        server.back_up(school.room)
    assert ("1", "3", "2") in choices(school.teacher("tab classes", "tab backups"))


def test_a_teacher_who_deleted_the_file_can_start_afresh_once(school, tmp_path):
    backups.save(school.db)
    school.db.close()
    (tmp_path / store.FILE).unlink()
    start_again(school, tmp_path)
    school.teacher("afresh", "sure yes")
    school.room.db.close()
    start_again(school, tmp_path)
    assert (school.room.rescue, school.room.people.pupils()) == (None, [])


def test_a_restore_is_backed_up_at_once_and_a_kill_after_it_is_still_told(school, tmp_path):
    file = backups.pack(school.db)
    school.enter("b", "as 2", *PASS)
    recovery.restore(school.room, backups.unpack(file))
    html = school.teacher("tab classes", "tab backups")
    assert choices(html) == [("1", "3", "1"), ("1", "3", "2")]
    assert "có thể bị thiếu" in start_again(school, as_if_killed(school, tmp_path, store.FILE))


def test_a_zip_bomb_is_refused_but_no_backup_of_ours_is_taken_for_one(school, monkeypatch):
    monkeypatch.setattr(backups, "UNPACKED_LIMIT", 1 << 20)
    with school.db:
        school.db.execute("INSERT INTO settings VALUES ('sample', zeroblob(4 << 20))")
    whole = backups.unpack(backups.pack(school.db))
    assert len(whole) > 4 << 20
    school.teacher("tab classes", "tab backups")
    for method in (zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2):
        with zipfile.ZipFile(bomb := io.BytesIO(), "w", method) as archive:
            archive.writestr(store.FILE, whole)
        assert "không phải" in upload(school, bomb.getvalue())


def test_with_no_backup_what_can_be_read_is_offered(school, tmp_path):
    query = "SELECT rootpage FROM sqlite_master WHERE name = 'places'"
    page = school.db.execute(query).fetchone()[0]
    school.db.close()
    with (tmp_path / store.FILE).open("r+b") as file:
        file.seek(4096 * (page - 1))
        file.write(b"\xff" * 4096)
    assert "phần còn đọc được" in start_again(school, tmp_path)
    assert done(school) == {1: 1}


def test_on_a_full_disk_all_can_be_exported_until_there_is_room(school, tmp_path):
    resource = pytest.importorskip("resource")
    school.db.close()
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))  # no file may grow
    try:
        html, marks = start_again(school, tmp_path), done(school)
        still, file = refusal(school, "recover"), backups.pack(school.room.db)
        book = export.as_xlsx(Report(school.room))
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert "ổ đĩa đã đầy" in html and "Vẫn chưa lưu được" in still
    assert marks == {1: 1} and "Lê Mẫu".encode() in backups.unpack(file)
    first = list(openpyxl.load_workbook(io.BytesIO(book)).worksheets[0].values)[1]
    assert first == (1, "0012", "Lê Mẫu", None, 1, 0)
    school.teacher("recover")
    assert not school.enter("b", "as 2", *PASS)


def test_version_1s_days_become_periods_and_a_teams_marks_stay_with_those_present(tmp_path):
    with closing(sqlite3.connect(tmp_path / store.FILE)) as old:
        old.executescript((SAMPLES / "classes-v1.sql").read_text(encoding="utf-8"))
        old.executescript("""
            INSERT INTO units (id, class, name, team, active) VALUES (4, 1, 'Nhóm 1', 1, 0);
            INSERT INTO members VALUES (4, 2), (4, 3);
            INSERT INTO absences VALUES (3, '2026-01-05');
            INSERT INTO quizzes VALUES (2, 1, 'together', 'tropichaos', '["T9", "T10"]', 0);
            INSERT INTO answers VALUES (2, 4, 0, 'T9', 0, 0, 1, '2026-01-05'),
                (2, 4, 1, 'T10', 0, 0, 0, '2026-01-12');""")
    school = Class(tmp_path)
    assert [each.date for each in school.room.periods()][:2] == ["05/01", "12/01"]
    marks = Report(school.room).quizzes[1].marks
    assert {unit: mark[:3] for unit, mark in marks.items()} == {2: (1, 2, 2), 3: (0, 1, 2)}
    school.db.close()
