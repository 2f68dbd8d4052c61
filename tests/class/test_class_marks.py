"""Every mark belongs to the right pupil, and a teacher can put any mark right."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
from support import SAMPLES
from test_class_homework import Teacher, handed
from test_class_periods import NAMES, PASS, done, labels, refusal, undo
from test_class_quiz import Quizzed

from gameclass import export, store
from gameclass.questions.model import OwnQuestion
from gameclass.report import Report
from gameclass.roster import Pupil
from gameclass.store.bank import Bank

OWN = [OwnQuestion("Câu mẫu", ("x", "y"), "A", "Vì x."), OwnQuestion("Mấy?", (), "1/3")]
NAMED = "tab pupils", "private yes"


class School(Quizzed):
    def marks(self, index=0):
        """By pupil: right, answered and out of."""
        quizzes = Report(self.room).quizzes
        return {unit: m[:3] for unit, m in quizzes[index].marks.items()} if quizzes else {}

    def quiz(self, device, *rights):
        for right in rights:
            self.answer(device, self.question(device) - 1, right)
            self.press(device, "next")

    def question(self, device):
        return int(re.search(r"Câu (\d+) trong", self.html(device))[1])

    def not_me(self, device):
        self.door.joining.ask_again(device)
        self.press(device, "not-me")

    def new_list(self, names):
        self.teacher("tab pupils", "paste", "list use", list="\n".join(names))

    def in_teams(self):
        self.start("kind together", teams="2")
        self.teacher("members no")

    def reveal(self, index, **right):
        for team, is_right in right.items():
            self.teacher(f"enter 1.{index} {team[1:]} {self.options(0, index)[not is_right]}")
        self.run("reveal")
        self.run("next")


@pytest.fixture
def school(tmp_path):
    made = School(tmp_path)
    with made.db:
        made.room.people.use_list([Pupil(n, "", name) for n, name in enumerate(NAMES, 1)])
        Bank(made.db).add("Mẫu", OWN)
    yield made
    made.db.close()


def test_a_number_means_whoever_had_it_when_the_homework_was_set(school):
    teacher = Teacher(school.room)
    work = teacher.assign("add T9", "size 5")
    codes = [handed(work, number, "1" * number) for number in (1, 2, 3, 4)]
    teacher.paste(codes[1])
    school.new_list([NAMES[0], "Vũ Mới Mẫu", *NAMES[1:]])
    assert "Đã chấm 3 mã mới. 1 mã lặp lại" in teacher.paste(*codes)
    assert "Số 2 đã có mã khác" in teacher.paste(handed(work, 2, "0"))
    assert school.marks() == {n: (n, n, 5) for n in (1, 2, 3, 4)}


def test_the_code_of_one_who_has_left_goes_to_nobody_unless_the_teacher_says_so(school):
    teacher = Teacher(school.room)
    work = teacher.assign("add T9", "size 5")
    school.new_list([NAMES[0], *NAMES[2:]])
    assert "không còn trong lớp" in teacher.paste(handed(work, 2, "1"))
    assert not school.marks()
    teacher.press("replace 0", "sure yes")
    assert school.marks() == {3: (1, 1, 5)}


def test_a_code_that_was_moved_or_voided_is_not_taken_again(school):
    teacher = Teacher(school.room)
    work = teacher.assign("add T9", "size 5")
    teacher.paste(codes := handed(work, 1, "1"), other := handed(work, 2, "0"))
    school.teacher(*NAMED, "edit 1", "work 1", "pick 1", "count 1 3")
    school.teacher("work 0", "edit 0", "edit 2", "work 2", "again 2")
    assert "Đã chấm 1 mã mới. 2 mã lặp lại" in teacher.paste(codes, other, handed(work, 2, "11"))
    assert school.marks() == {2: (2, 2, 5), 3: (1, 1, 5)}


def test_a_pupil_who_is_added_gets_the_next_number_and_homework(school):
    teacher = Teacher(school.room)
    work = teacher.assign("add T9", "size 5")
    school.teacher("tab pupils", "add", new="Vũ Mới Mẫu")
    assert labels(school)[-1] == "5. Vũ Mới Mẫu"
    assert "Chưa nộp: 2, 3, 4, 5" in teacher.paste(handed(work, 1, "1"))
    teacher.paste(handed(work, 5, "11"))
    assert school.marks()[5] == (2, 2, 5)


def test_adding_a_name_twice_asks_first_and_an_addition_can_be_undone(school):
    assert "Đã thêm Vũ Mới Mẫu, số 5" in school.teacher("tab pupils", "add", new="Vũ Mới Mẫu")
    assert "Lớp đã có 5. Vũ Mới Mẫu" in school.teacher("add", new="vu moi mau")
    school.teacher("sure no")
    assert len(labels(school)) == 5
    school.teacher("add", "sure yes", new="Vũ Mới Mẫu")
    assert labels(school)[4:] == ["5. Vũ Mới Mẫu", "6. Vũ Mới Mẫu"]
    school.teacher(f"undo {school.console.deed.id}")
    assert labels(school)[4:] == ["5. Vũ Mới Mẫu"]


def test_an_added_pupils_number_stays_hers_in_a_homework_when_a_new_list_comes(school):
    teacher = Teacher(school.room)
    work = teacher.assign("add T9", "size 5")
    school.teacher("tab pupils", "add", new="Vũ Mới Mẫu")
    school.new_list([NAMES[0], "Vũ Mới Mẫu", *NAMES[1:]])
    teacher.paste(handed(work, 5, "11"), handed(work, 4, "1"))
    assert school.marks() == {4: (1, 1, 5), 5: (2, 2, 5)}


def test_a_pupil_who_comes_back_does_not_share_a_number(school):
    school.teacher(*NAMED, "edit 4", "pupil remove")
    school.new_list(NAMES[:3])
    school.teacher("add", new="Vũ Mới Mẫu")
    school.teacher(*NAMED, "undo 2", "back 4")
    assert {p.id: p.number for p in school.room.people.pupils()} == {1: 1, 2: 2, 3: 3, 4: 5, 5: 4}


def test_a_pupil_who_is_added_again_is_told_the_number_that_she_now_has(school):
    school.teacher(*NAMED, "edit 4", "pupil remove")
    school.new_list(NAMES[:3])
    school.teacher("add", new="Vũ Mới Mẫu")
    school.teacher(*NAMED, "undo 2")
    assert f"Đã thêm {NAMES[3]}, số 5" in school.teacher("add", new=NAMES[3])
    assert f"5. {NAMES[3]}" in labels(school)


def test_no_undoing_merges_two_pupils_into_each_other(school):
    school.teacher(*NAMED, "edit 1", "edit 2", "merge 1 2")
    school.new_list(NAMES[::-1])
    school.teacher(*NAMED, "edit 1", "edit 2", "merge 2 1")
    assert "lần gộp tên sau đó" in refusal(school, "undo 2")
    school.teacher("undo 3", "undo 2", "undo 1")
    assert [label[3:] for label in labels(school)] == NAMES


def under_her_name(school):
    """Pupil 2 answers three questions as pupil 1, and then asks for his own name."""
    school.enter("his", "as 1")
    school.start()
    school.quiz("his", True, True, False)
    school.not_me("his")
    school.press("his", "as 2")


@pytest.mark.parametrize(("press", "marks", "his"), [("2", {2: (2, 3, 5)}, 4), ("0", {}, 1)])
def test_work_under_a_classmates_name_is_moved_or_voided_in_one_press(school, press, marks, his):
    under_her_name(school)
    school.enter("hers", "as 1")
    assert "Chờ thầy cô" in school.html("hers")
    assert "1 việc cần xem" in school.teacher("tab results")
    assert "Lê Thị Mẫu" not in school.teacher("tab pupils")
    assert re.findall("gc-main.*>(.+)</button", school.teacher("private yes")) == [
        "Chuyển cho 2. Đỗ Văn Thử"
    ]
    assert "cần xem" not in school.teacher(f"count 1 {press}")
    assert school.marks() == marks
    for _beat in range(2):
        school.door.joining.beat()
    if press == "0":  # he has seen keys, so that is still for the teacher to allow
        school.teacher("door yes 1")
    school.press("his", "next")
    assert (school.question("hers"), school.question("his")) == (1, his)


def test_an_absent_name_waits_and_can_be_marked_absent_again(school):
    school.teacher(*NAMED, "edit 1", "pupil absent")
    school.enter("his", "as 1")
    assert "ghi là vắng" in school.html("his")
    school.teacher("door yes 1")
    school.start()
    school.quiz("his", True)
    school.not_me("his")
    school.teacher(*NAMED, "count 1 0", "edit 1", "pupil absent")
    assert school.room.people.unit(1).absent and not school.marks()


def test_after_a_marked_answer_a_change_of_name_waits_but_not_after_a_lessons_step(school):
    school.enter("other", "as 3", *PASS)
    school.not_me("other")
    school.press("other", "as 4")
    assert "4. Phạm" in school.html("other") and "Chờ thầy cô" not in school.html("other")
    under_her_name(school)
    school.restart()
    school.door.joining.beat()
    assert "đã làm bài bằng tên khác" in school.html("his")
    school.press("his", "not-me", "name", name="Tên Khác")
    assert "Chờ thầy cô" in school.html("his")
    school.press("his", "not-me", "as 1")
    assert school.question("his") == 4


def test_a_second_phone_comes_with_a_warning_and_a_way_back(school):
    school.enter("hers", "as 1")
    school.start()
    school.quiz("hers", True, True)
    school.enter("his", "as 1")
    school.door.joining.beat()
    assert "đang dùng ở máy khác" in school.teacher(*NAMED)
    school.teacher("door yes 2")
    school.quiz("his", False, False)
    undo(school)
    school.press("his", "as 2")
    school.teacher("count 2 2")
    school.door.joining.beat()
    assert school.question("hers") == 3
    # He never saw the first two, and can still answer them.
    school.quiz("his", True, True, True)
    assert school.marks() == {1: (2, 2, 5), 2: (3, 5, 5)}
    assert "Đúng 3 trong 5 câu" in school.html("his")


def test_a_pupil_who_is_removed_in_a_team_quiz_comes_back_with_her_teams_mark(school):
    school.in_teams()
    school.teacher(*NAMED, "edit 1", "pupil remove")
    deed = school.console.deed.id
    school.teacher("tab quiz")
    school.reveal(0, t5=True, t6=False)
    school.teacher(*NAMED, f"undo {deed}")
    assert school.marks() == {1: (1, 1, 1), 2: (0, 1, 1), 3: (1, 1, 1), 4: (0, 1, 1)}


def test_teams_that_are_dealt_again_and_undone_leave_no_rows(school):
    school.in_teams()
    school.reveal(0, t5=True, t6=False)
    school.teacher("tab welcome", "teams make", "sure yes", teams="3")
    deed = school.console.deed.id
    school.teacher("tab quiz")
    school.reveal(1, t7=True, t8=True, t9=True)
    school.teacher(*NAMED, f"undo {deed}")
    report = Report(school.room)
    assert [unit.name for unit in report.units] == NAMES
    assert report.quizzes[0].mean == 7.5
    assert [team.id for team in school.room.people.teams()] == [5, 6]


@pytest.mark.parametrize(("phone", "let_in"), [("a", True), ("a", False), ("b", False)])
def test_a_removed_pupil_who_types_her_name_again_is_still_one(school, phone, let_in):
    school.enter("a", "as 1", *PASS)
    school.teacher(*NAMED, "edit 1", "pupil remove")
    school.enter(phone)
    school.press(phone, "name", name=NAMES[0])
    school.teacher(*["door yes 1"] * let_in, "undo 1")
    school.door.joining.beat()
    assert (len(labels(school)), done(school)) == (4, {1: 1})
    assert "Làm được rồi" in school.html(phone)


def with_own_questions(school):
    for unit, (option, typed) in enumerate([(0, "1/3"), (1, "0,5")], 1):
        school.enter(str(unit), f"as {unit}")
        if unit == 1:
            school.teacher("tab quiz", "set game teacher", "start")
        school.press(str(unit), f"choose {option}", "next", "check", answer=typed)


def test_a_corrected_key_marks_all_again_and_holds_from_then_on(school):
    with_own_questions(school)
    school.run("end")
    school.teacher("go results keys 1", "key 1 B")
    assert school.marks() == {1: (1, 2, 2), 2: (1, 2, 2)}
    assert "không phải là một số" in refusal(school, "key 2", key2="nửa")
    school.teacher("key 2", key2="1/2")
    assert school.marks() == {1: (0, 2, 2), 2: (2, 2, 2)}
    assert "Đúng 2 trong 2 câu" in school.html("2")
    assert [kept.question[2:] for kept in Bank(school.db).sets()["Mẫu"]] == [("B", ""), ("1/2", "")]
    school.teacher(*NAMED, "undo 1")
    assert school.marks() == {1: (1, 2, 2), 2: (1, 2, 2)}


def test_a_key_that_is_mended_in_its_set_marks_all_again_too(school):
    with_own_questions(school)
    school.teacher("tab questions", "open Mẫu", "write 1")
    assert "chấm lại" in school.teacher("save", task="Câu mẫu", A="x", B="y", key="B")
    assert school.marks() == {1: (1, 2, 2), 2: (1, 2, 2)}


def test_a_key_that_is_mended_twice_with_its_explanation_marks_all_again_and_is_undone(school):
    with_own_questions(school)
    for key, right in (("B", 1), ("A", 2)):
        number = Bank(school.db).sets()["Mẫu"][0].id
        school.teacher(*["tab questions", "open Mẫu"] * (key == "B"), f"write {number}")
        school.teacher("save", task="Câu mẫu", A="x", B="y", key=key, explain=f"Vì {key}.")
        assert school.marks()[1] == (right, 2, 2)
        assert Bank(school.db).sets()["Mẫu"][0].question[2:] == (key, f"Vì {key}.")
    school.teacher(*NAMED, "undo 2")
    assert (school.marks()[1][0], Bank(school.db).sets()["Mẫu"][0].question.key) == (1, "B")


def test_a_second_quiz_to_take_again_does_not_take_the_place_of_the_first(school):
    school.enter("a", "as 1")
    school.start()
    school.quiz("a", True)
    school.run("end")
    school.teacher("another yes", "start")
    school.quiz("a", True)
    school.teacher(*NAMED, "edit 1", "work 1", "again 1")
    assert "một bài kiểm tra khác" in refusal(school, "again 2")
    assert (school.room.people.unit(1).again, school.marks()) == (1, {1: (1, 1, 5)})


def test_a_dropped_question_counts_for_nobody(school):
    school.enter("a", "as 1")
    school.start()
    school.quiz("a", False, True)
    school.teacher("tab results", "keys 1", "drop yes 0", "drop yes 2")
    assert (school.marks(), school.question("a")) == ({1: (1, 1, 3)}, 4)
    school.teacher("drop no 0")
    assert school.marks() == {1: (1, 2, 4)}


def test_a_quiz_is_taken_again_next_week_on_other_positions(school):
    school.enter("a", "as 1")
    school.start()
    school.quiz("a", False, False)
    school.run("end")
    school.teacher("tab classes", "period 1", "tab results", "private yes", "go pupils work 1")
    assert "đúng 0, đã làm 2" in school.teacher("again 1")
    school.restart()
    school.enter("b", "as 1")
    for index in range(5):
        stage = school.room.stage_of(school.room.people.unit(1))[0]
        board = stage.boards[1][1] if school.question("b") == index + 1 else None
        school.press("b", f"choose {board.key}", *["tick"] * 9, "next")
    assert school.marks() == {1: (5, 5, 5)}
    assert len({row["seed"] for row in school.rows()}) == 7
    school.press("b", "done", *PASS)
    assert done(school) == {1: 1}


def test_work_that_was_moved_and_then_voided_is_still_in_the_pupils_row(school):
    under_her_name(school)
    school.teacher(*NAMED, "count 1 2", "edit 2", "work 2", "count 1 0", "count 1 2")
    assert school.marks() == {2: (2, 3, 5)}


def test_a_teams_work_goes_to_another_teams_members_and_back(school):
    school.in_teams()
    school.reveal(0, t5=True)
    school.teacher(*NAMED, "edit 3", "team 6", "edit 1", "work 1", "pick 1", "count 1 6")
    assert school.marks().keys() == {2, 3, 4}
    school.teacher("work 0", "edit 0", "edit 2", "work 2", "count 1 0", "count 1 5")
    assert school.marks().keys() == {1, 3}


def test_a_voided_lesson_starts_afresh(school):
    school.enter("a", "as 1", *PASS)
    school.teacher(*NAMED, "edit 1", "work 1", "again 1")
    assert not done(school) and "Làm được rồi" not in school.html("a")
    undo(school)
    assert done(school) == {1: 1} and "Làm được rồi" in school.html("a")


def test_teams_are_shown_with_numbers_and_last_weeks_absentee_has_one(school):
    school.teacher(*NAMED, "edit 4", "pupil absent")
    page = school.start("kind together", teams="2")
    assert re.findall(r"<span>(\d)\. ", page) == ["1", "3", "2"]
    school.enter("a")
    assert "1. Lê Thị Mẫu, 3. Trần" in school.html("a")
    school.teacher("tab classes", "period 1")
    assert re.findall(r"<span>(\d)\. ", school.start("kind together")) == ["1", "3", "2", "4"]


def test_ticks_lapse_with_the_names(school):
    school.teacher(*NAMED, "edit 1", "tab results", *NAMED, "edit 2", "pupil remove")
    assert [label[0] for label in labels(school)] == ["1", "3", "4"]


def exported(school):
    report = Report(school.room)
    files = {name: export.as_csv(sheet(report)) for name, sheet in export.SHEETS.items()}
    return {name: files[name].decode("utf-8-sig").splitlines() for name in files}


def test_a_term_of_version_2_exports_what_that_release_did(tmp_path):
    """Its last quiz is on the projector, with two typed numbers in and the key not yet out."""
    with closing(sqlite3.connect(tmp_path / store.FILE)) as old:
        old.executescript((SAMPLES / "classes-v2-term.sql").read_text(encoding="utf-8"))
    school = School(tmp_path)
    then = json.loads((SAMPLES / "classes-v2-term.json").read_text(encoding="utf-8"))
    assert exported(school) == then
    assert "Nhóm đã chọn 1/3" in school.html("t")
    school.teacher("tab results", "keys 1", "key 2", key2="1/2")
    assert school.marks() == {1: (1, 2, 2), 2: (1, 2, 2)}
    school.db.close()


def test_a_merge_and_a_change_of_device_from_version_2_can_still_be_put_right(tmp_path):
    """Pupils 1 and 2 were merged, and another device went on with pupil 3's quiz and step."""
    with closing(sqlite3.connect(tmp_path / store.FILE)) as old:
        old.executescript((SAMPLES / "classes-v2-pending.sql").read_text(encoding="utf-8"))
    then = json.loads((SAMPLES / "classes-v2-pending.json").read_text(encoding="utf-8"))
    school = School(tmp_path)
    assert exported(school) == then["stored"]
    assert "đúng 1, đã làm 2" in school.teacher(*NAMED)
    (merge,), ((_stint, pieces, _now),) = school.room.people.deeds(), school.console.panel.doubts()
    school.teacher(f"undo {merge.id}", f"count {','.join(str(each.id) for each in pieces)} 0")
    assert exported(school) == then["before"]
    school.db.close()


def test_a_chain_of_merges_from_version_2_is_undone_link_by_link(tmp_path):
    """Pupil 3 was merged into 2, and 2 into 1. That release's exports go back from then."""
    with closing(sqlite3.connect(tmp_path / store.FILE)) as old:
        old.executescript((SAMPLES / "classes-v2-merges.sql").read_text(encoding="utf-8"))
    then = json.loads((SAMPLES / "classes-v2-merges.json").read_text(encoding="utf-8"))
    school = School(tmp_path)
    school.teacher(*NAMED)
    now = [exported(school)]
    for merge in school.room.people.deeds():
        school.teacher(f"undo {merge.id}")
        now.append(exported(school))
    assert [{name: each[name] for name in then[0]} for each in now] == then
    school.db.close()
