"""Joining and lessons in a class, with no sockets."""

import socket
import sqlite3
from types import SimpleNamespace

import pytest
from support import SAMPLES, TROPICHAOS

from gameclass import addresses, lesson, server, store
from gameclass.console import Console
from gameclass.course import Course
from gameclass.door import WRONG_CODES, Door
from gameclass.panels.teaching import missed_most
from gameclass.people import alike
from gameclass.report import Report
from gameclass.room import Room
from gameclass.roster import Pupil
from gameclass.sockets import attempt
from gamecore.activities import OFFER, Input
from gamecore.lessons.shelf import Shelf

COURSE = Course(Shelf())
LIST = [Pupil(1, "0012", "Lê Mẫu"), Pupil(2, "0013", "Lê Mẫu"), Pupil(3, "", "<b>Thử</b>")]


class Class:
    def __init__(self, folder, course=COURSE):
        self.db = store.connect(folder)
        self.restart(course)

    def restart(self, course=COURSE):
        self.room = Room(self.db, course, server.STAGES)
        self.room.addresses = lambda: ["127.0.0.1:1"]
        self.door, self.console = Door(self.room), Console(self.room)

    def html(self, device):
        return self.door.screen(device)[1].html

    def press(self, device, *presses, **fields):
        """Gives the last press's refusal. A name that is chosen is confirmed too."""
        for press in presses:
            given = Input(press, self.door.screen(device)[1].number, 0, fields)
            error = attempt(self.room, lambda given=given: self.door.press(device, given, "sample"))
            if press.startswith("as ") and 'data-press="me"' in self.html(device):
                error = self.press(device, "me")
        return error

    def enter(self, device, *presses, **fields):
        """The teacher lets in a name that is not in the list."""
        error = self.press(device, "code", code=self.room.code)
        for press in presses:
            error = error or self.press(device, press, **fields)
            if press == "name" and (mine := self.door.joining.device(device)) and mine.waiting:
                attempt(self.room, lambda mine=mine: self.door.joining.let_in(mine))
        return error

    def teacher(self, *presses, **fields):
        for press in presses:
            assert press in OFFER.findall(self.console.redraw().html), press
            given = Input(press, self.console.number, 0, fields)
            assert not attempt(self.room, lambda given=given: self.console.press(given))
        return self.console.redraw().html


@pytest.fixture
def school(tmp_path):
    made = Class(tmp_path)
    with made.db:
        server.use_list(made.room, LIST)
    yield made
    made.db.close()


def test_our_own_notebooks_load_with_nothing_skipped():
    assert COURSE.skipped == []
    assert TROPICHAOS in COURSE.lessons


def test_a_name_belongs_to_one_device_until_the_teacher_moves_it(school):
    assert "Lê Mẫu" not in school.html("a")  # not before the code
    school.enter("a", "as 2", "pick 0", "move sell")
    school.room.online[2] = 1
    school.enter("b", "as 2")
    assert "đang mở ở máy khác" in school.html("b")
    school.press("b", "not-me")
    assert "trùng tên" in school.press("b", "name", name=" lê  mẫu")
    school.teacher("tab pupils", "private yes", "edit 2", "pupil release")
    assert not school.press("b", "as 2")
    assert "Làm được rồi" in school.html("b")
    assert "Bạn tên là gì" in school.html("a")


def test_the_teacher_can_rename_remove_and_lock(school):
    school.enter("a", "name", name="Tên Gõ")
    school.teacher("tab pupils", "private yes", "edit 4", "pupil rename", rename="=1+1")
    assert "=1+1" in school.html("a")
    school.teacher("edit 4", "pupil remove", "tab welcome", "locked yes")
    school.enter("b", "as 1")
    assert "đã khóa" in school.html("b")


def test_names_are_text_and_take_a_deliberate_press(school):
    school.enter("a", "as 3")
    assert "&lt;b&gt;Thử" in school.html("a")
    for tab in school.console.panels:  # the backups are reached from the classes, just before
        assert tab == "tallies" or "Thử&lt;" not in school.teacher(f"tab {tab}")
    assert "&lt;b&gt;Thử" in school.teacher("tab lesson", "private yes")
    assert "Thử&lt;" not in school.teacher("tab welcome", "tab lesson")


@pytest.mark.parametrize(("name", "cause"), [(" ", "gõ tên"), ("a" * 81, "dài quá 80")])
def test_a_bad_name_is_refused(school, name, cause):
    assert cause in school.enter("a", "name", name=name)


def test_guessing_the_code_is_cut_off(school):
    refusals = [school.press("a", "code", code="0") for _guess in range(2 * WRONG_CODES)]
    assert "Mã chưa đúng" in refusals[0]
    assert "quá nhiều lần" in refusals[-1]


def test_one_press_makes_45_pupils_into_12_teams_and_leaves_out_the_absent(school):
    people = school.room.people
    people.use_list([Pupil(n, "", f"Mẫu {n}") for n in range(1, 47)])
    people.set_absent(people.pupils()[0].id, True)
    assert 'value="12"' in school.teacher()
    school.teacher("teams make", teams="12")
    sizes = [len(people.members(team.id)) for team in people.teams()]
    assert sorted(sizes) == [3] * 3 + [4] * 9
    school.enter("a", f"as {people.teams()[2].id}")
    assert "Nhóm 3" in school.html("a")


def test_a_list_whose_columns_are_unclear_is_asked_about(school):
    html = school.teacher("tab pupils", "paste", list="Đỗ Mẹ Mẫu\t<b> Thử\nVũ Mẹ Thử\tPhạm Mẫu\tx")
    assert "Cột nào ghi tên học sinh?" in html
    assert 'data-press="list use"' not in html
    assert "1. &lt;b&gt; Thử" in school.teacher("read columns", column1="full")
    school.teacher("read skip 1", "list new", **{"class": "6B"})
    assert [pupil.label for pupil in school.room.people.pupils()] == ["1. Phạm Mẫu"]


def test_the_projector_shows_a_lists_other_columns_only_when_asked(school):
    listed = "Họ tên\tHọ tên mẹ\nTrần Thử\tĐỗ Mẹ Mẫu"
    assert "Đỗ Mẹ Mẫu" not in school.teacher("tab pupils", "paste", list=listed)
    assert "Đỗ Mẹ Mẫu" in school.teacher("read again")


def test_a_pasted_list_is_shown_before_it_is_used_and_keeps_those_already_here(school):
    school.enter("a", "name", name="trần thử")
    html = school.teacher("tab pupils", "paste", list="Trần Thử\nPhạm Mẫu")
    assert "2. Phạm Mẫu" in html
    assert len(school.room.people.pupils()) == 4
    school.teacher("list use")
    assert [pupil.label for pupil in school.room.people.pupils()] == ["1. Trần Thử", "2. Phạm Mẫu"]
    assert "1. Trần Thử" in school.html("a")


def test_done_stuck_and_shown_are_told_apart_and_the_commonest_slip_is_projected(
    school, monkeypatch
):
    school.enter("a", "as 1", "move take 1", "retry", "pick 0", "move sell")
    school.enter("b", "as 2", "move take 0", "retry", "move take 1")
    school.enter("c", "as 3", "show", "tick", "retry", "pick 0", "move sell")
    school.enter("d", "name", name="Mẫu Chậm")
    assert [school.room.stage.states(n)[0] for n in (1, 2, 3, 4)] == [
        "done",
        "stuck",
        "shown",
        "here",
    ]
    school.html("d")
    monkeypatch.setattr(lesson, "STUCK_SECONDS", -1)
    assert school.room.stage.states(4)[0] == "stuck"
    (missed,) = missed_most(school.room)
    assert (missed.rule, missed.units, missed.what) == ("T9", 2, "lấy xoài")
    html = school.teacher("tab lesson", "private yes", f"slip {missed.slip}")
    assert "Bạn lấy 1 thẻ xoài" in html
    assert "Lê Mẫu" not in html


def test_pupils_are_held_to_the_teachers_step_or_paused(school):
    school.enter("a", "as 1")
    early = school.door.screen("a")[1].number
    school.teacher("tab lesson", "hold yes", "page ton-kho-ban-choi")
    school.door.press("a", Input("move take 2", early), "sample")
    school.press("a", "page so-le-ban-choi")
    assert "Coi chừng tồn kho" in school.html("a")
    assert "Chợ tồn kho!" not in school.html("a")
    assert "Chợ tồn kho!" in school.teacher("move take 2")
    school.teacher("paused yes")
    assert "nhìn lên bảng" in school.html("a")
    school.teacher("paused no", "hold no")
    assert "Coi chừng tồn kho" in school.html("a")


def test_a_restart_brings_back_the_very_screen(school):
    school.enter("a", "as 1", "page so-chan-ban-choi", "move take 0", "retry", "hint 1", "pick 2")
    before = school.door.screen("a")
    school.restart()
    assert school.door.screen("a") == before


def test_a_full_disk_is_reported_and_the_press_can_be_made_again(school):
    school.enter("a", "as 1", "pick 0")
    before = school.html("a")
    school.db.execute("PRAGMA max_page_count = 1")
    assert "chưa lưu được" in school.press("a", "move sell", padding="x" * 50_000)
    assert "ổ đĩa đã đầy" in school.teacher()
    assert school.html("a") == before
    school.db.execute("PRAGMA max_page_count = 100000")
    assert not school.press("a", "move sell")


def test_a_past_class_reopens_and_can_be_deleted(school):
    school.enter("a", "as 1", "pick 0", "move sell")
    school.teacher("tab classes", "class 0")
    assert "Gõ mã lớp" in school.html("a")
    school.teacher("tab classes", "class 1")
    assert "Làm được rồi" in school.html("a")
    school.teacher("tab classes", "delete 1", "sure yes")
    for table in ("units", "devices", "progress"):
        assert not school.db.execute(f"SELECT * FROM {table}").fetchall()


def test_the_same_list_goes_on_with_the_class_and_another_opens_a_new_one(school):
    school.room.people.rename(1, "Đã Sửa")
    server.use_list(school.room, LIST)
    assert school.room.people.pupils()[0].name == "Đã Sửa"
    server.use_list(school.room, [Pupil(1, "", "Lớp Khác")])
    assert school.room.id == 2


def test_a_database_from_a_newer_release_is_left_alone(tmp_path):
    db = sqlite3.connect(tmp_path / store.FILE)
    db.execute(f"PRAGMA user_version = {store.VERSION + 1}")
    db.close()
    with pytest.raises(store.NotOurs, match="bản mới hơn"):
        store.connect(tmp_path)


def test_a_database_of_version_1_opens_whole(tmp_path):
    db = sqlite3.connect(tmp_path / store.FILE)
    db.executescript((SAMPLES / "classes-v1.sql").read_text(encoding="utf-8"))
    db.close()
    school = Class(tmp_path)
    school.room.open(1)
    report = Report(school.room)
    assert [(unit.code, unit.name) for unit in report.units] == [(p.code, p.name) for p in LIST]
    assert [(mark.right, mark.out_of) for mark in report.quizzes[0].marks.values()] == [(1, 10)]
    assert report.notebooks[0].marks[1].done == 1
    assert report.away(2) == "Vắng 25/12"
    assert missed_most(school.room)[0].rule == "T9"
    assert "Trên tay: " in school.html("a")  # at a table, a card in hand
    school.db.close()


def test_a_mark_that_version_1_gave_for_free_practice_is_kept(tmp_path):
    db = sqlite3.connect(tmp_path / store.FILE)
    db.executescript((SAMPLES / "classes-v1.sql").read_text(encoding="utf-8"))
    with db:
        db.execute("INSERT INTO quizzes VALUES (9, 1, 'home', 'tropichaos', '[]', 0)")
        for question, correct in enumerate((1, 1, 1, 0)):
            row = [question, question, correct]
            db.execute("INSERT INTO answers VALUES (9, 1, ?, 'T7', ?, 0, ?, '2026-12-25')", row)
    db.close()
    school = Class(tmp_path)
    school.room.open(1)
    assert Report(school.room).practice[0].marks[1][:3] == (3, 4, 7.5)
    school.db.close()


def test_a_deleted_class_leaves_nothing_of_its_own(school):
    school.enter("a", "as 1", "move take 0")
    school.teacher("tab quiz", "start")
    school.room.stage.end()
    school.room.people.set_absent(2, True)
    school.teacher("tab classes", "delete 1", "sure yes")
    tables = [row[0] for row in school.db.execute("SELECT tbl_name FROM sqlite_master")]
    rows = {table: school.db.execute(f"SELECT * FROM {table}").fetchall() for table in tables}
    counts = {table: len(left) for table, left in rows.items() if left and "sqlite" not in table}
    del counts["steps"]  # of the notebooks, and no class's own
    assert counts == {"classes": 1, "periods": 1, "settings": 2}  # a new class, and the key


def test_with_no_list_there_may_be_more_teams_than_names(tmp_path):
    school = Class(tmp_path)
    school.enter("a", "name", name="Lê Hoà Mẫu")
    assert alike(school.room.people.pupils(), "lê hòa mẫu")
    school.teacher("teams make", teams="12")
    assert len(school.room.people.teams()) == 12
    school.db.close()


def test_wifi_comes_first_among_the_laptops_addresses(monkeypatch):
    cards = {"lo": "127.0.0.1", "vEthernet (WSL)": "192.0.2.1", "Ethernet": "192.0.2.2"}
    cards |= {"Wi-Fi": "192.0.2.3", "off": "192.0.2.4"}
    found = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()}
    states = {name: SimpleNamespace(isup=name != "off") for name in cards}
    monkeypatch.setattr(addresses.psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(addresses.psutil, "net_if_stats", lambda: states)
    assert addresses.addresses("0.0.0.0") == ["192.0.2.3", "192.0.2.2", "192.0.2.1"]
