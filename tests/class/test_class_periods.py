"""Periods, joining, teams and absence, and taking back what a teacher did."""

import pytest
from test_class_room import LIST, Class

from gameclass import server
from gameclass.door import WRONG_ON_ONE_DEVICE
from gameclass.people import alike
from gameclass.report import Report
from gameclass.roster import Pupil
from gameclass.sockets import attempt
from gamecore.activities import Input

NAMES = ["Lê Thị Mẫu", "Đỗ Văn Thử", "Trần Hùng Mẫu", "Phạm Thử Nghiệm"]
PASS = "pick 0", "move sell"


@pytest.fixture
def school(tmp_path):
    made = Class(tmp_path)
    with made.db:
        made.room.people.use_list([Pupil(n, "", name) for n, name in enumerate(NAMES, 1)])
    yield made
    made.db.close()


def done(school):
    """How many steps each pupil has passed, by the pupil's id."""
    lessons = Report(school.room).notebooks
    return {unit: p.done for each in lessons for unit, p in each.marks.items() if p.done}


def labels(school):
    return [pupil.label for pupil in school.room.people.pupils()]


def refusal(school, press, **fields):
    given = Input(press, school.console.redraw().number, 0, fields)
    return attempt(school.room, lambda: school.console.press(given))


def undo(school):
    school.teacher(f"undo {school.console.deed.id}")


def test_a_new_period_keeps_the_list_and_teams_but_not_who_was_here(school):
    school.teacher("teams make", teams="2")
    school.enter("a", "as 1", *PASS)
    school.teacher("locked yes", "tab pupils", "private yes", "edit 2", "pupil absent")
    html = school.teacher("tab classes", "period 1", "tab classes", "period 1")
    room = school.room
    assert ([each.number for each in room.periods()], room.locked) == ([1, 2], False)
    assert "Đã vào: 0 máy · 2 nhóm" in html and "4 học sinh" in html
    assert "Gõ mã lớp" in school.html("a")
    assert not school.enter("another phone", "as 1")
    assert "Làm được rồi" in school.html("another phone")


def test_a_restart_offers_the_classes_and_goes_on_whatever_the_date(school, monkeypatch):
    school.enter("a", "as 1", *PASS)
    for moment in (0.0, 4e9):
        monkeypatch.setattr("time.time", lambda moment=moment: moment)
        school.restart()
        assert "dạy lớp nào" in school.teacher()
        assert "Làm được rồi" in school.html("a")
    assert "Đã vào: 1 máy" in school.teacher("class 1")


def test_a_period_begun_by_mistake_asks_first_and_can_be_left(school):
    school.enter("a", "as 1", *PASS)
    school.room.online[1] = 1
    assert "1 máy đang học" in school.teacher("tab classes", "period 1")
    school.teacher("sure no")
    assert school.room.period.number == 1
    school.teacher("period 1", "sure yes", "tab classes", "back")
    assert "Làm được rồi" in school.html("a")


def test_a_periods_date_can_be_corrected(school):
    school.teacher("tab classes", "name", **{"name": "6A", "day-1": "2026-01-05"})
    assert school.room.period.title == "Tiết 1 (05/01)"
    assert "Tiết này từ 05/01" in school.teacher("tab welcome")
    school.teacher("go classes")
    assert "tiết 1 chưa đúng" in refusal(school, "name", **{"name": "6B", "day-1": ""})
    assert school.room.name == "6A"


def test_a_pupil_confirms_a_name_and_can_say_not_me_even_later(school):
    school.enter("a", "name", name="do van thu")
    assert "2. Đỗ Văn Thử" in school.html("a") and not school.room.people.joined()
    school.press("a", "not-me", "as 1")
    school.door.joining.ask_again("a")
    school.press("a", "not-me")
    assert "Bạn tên là gì" in school.html("a") and not school.room.people.taken("b")


def test_last_weeks_phone_is_offered_its_name(school):
    school.enter("a", "as 3")
    school.teacher("tab classes", "period 1")
    school.enter("a", "me")
    assert [unit.id for unit in school.room.people.joined()] == [3]


def test_another_browser_gets_the_name_once_the_first_is_gone_even_when_locked(school):
    school.enter("zalo", "as 1", *PASS)
    school.room.online[1] = 1
    school.teacher("locked yes")
    school.enter("chrome", "as 1")
    school.enter("stranger", "as 2")
    school.door.joining.beat()
    assert "Chờ thầy cô" in school.html("chrome")
    school.room.online[1] = 0
    for _beat in range(2):
        school.door.joining.beat()
    assert "Làm được rồi" in school.html("chrome")
    assert "đã khóa" in school.html("stranger")


def in_the_wrong_hands(school):
    """Pupil 1 passes a step, and then pupil 2 works on under that name."""
    school.enter("hers", "as 1", *PASS)
    school.enter("his", "as 1")
    step = next(page for page in school.room.stage.lesson.pages[1:] if page.activity)
    school.press("his", f"page {step.id}", "show")
    while school.door.screen("his")[1].timer:
        school.press("his", "tick")
    assert school.room.stage.states(1).count("shown") == 1


@pytest.mark.parametrize("back_by_herself", [False, True])
def test_a_name_that_was_taken_goes_back_with_its_work_as_it_was(school, back_by_herself):
    in_the_wrong_hands(school)
    if back_by_herself:
        school.press("hers", "as 1")
    school.restart()
    page = school.teacher("tab pupils")
    assert "1 việc cần xem" in page
    assert '"badge">1<' in page
    school.teacher("private yes", "moved no 2")
    assert "Làm được rồi" in school.html("hers")
    assert Report(school.room).notebooks[0].marks == {1: (1, 0, "")}
    school.press("his", "as 2")
    school.teacher("count 2 2")
    assert Report(school.room).notebooks[0].marks == {1: (1, 0, ""), 2: (0, 1, "")}
    school.teacher("undo 1", "undo 2")
    assert Report(school.room).notebooks[0].marks == {1: (1, 1, "")}


def test_a_team_that_gets_its_name_back_is_rid_of_the_other_devices_answers(school):
    school.teacher("teams make", teams="2")
    school.enter("theirs", "as 5")
    school.teacher("tab quiz", "set count 5", "start")
    school.press("theirs", "choose 0", "next")
    school.enter("other", "as 5")
    school.teacher("tab pupils", "private yes", "door yes 2")
    school.press("other", "choose 0", "next", "choose 0", "next")

    def answered():
        return {unit: mark.answered for unit, mark in Report(school.room).quizzes[0].marks.items()}

    undo(school)
    school.teacher("count 2 0")
    assert "Câu 2 trong 5" in school.html("theirs")
    assert answered() == {1: 1, 3: 1}
    undo(school)
    assert answered() == {1: 3, 3: 3}


def test_a_name_that_was_given_back_moves_only_with_the_teachers_leave(school):
    in_the_wrong_hands(school)
    school.teacher("tab pupils", "private yes", "moved no 2", "count 2 0")
    school.press("his", "as 1")
    school.door.joining.beat()
    assert "hãy báo thầy cô" in school.html("his")
    assert "badge" not in school.teacher(f"door yes {school.door.joining.device('his').id}")
    assert "Làm được rồi" in school.html("his")


def test_a_change_of_phone_that_the_teacher_accepts_keeps_all_the_work(school):
    in_the_wrong_hands(school)
    assert "badge" not in school.teacher("tab pupils", "private yes", "moved yes 2")
    assert Report(school.room).notebooks[0].marks == {1: (1, 1, "")}


def test_typed_names_wait_and_are_let_in_or_removed_together(school):
    for device in "abc":
        school.enter(device)
        school.press(device, "name", name=f"<i>Gõ {device}")
    assert len(labels(school)) == 4
    assert "3 em chờ" in school.teacher() and "Gõ a" not in school.teacher("tab pupils")
    assert "&lt;i&gt;Gõ a" in school.teacher("private yes")
    school.teacher("door no 1", "door yes 2 3")
    assert labels(school)[4:] == ["<i>Gõ b", "<i>Gõ c"]
    school.teacher("edit typed", "pupil remove")
    assert len(labels(school)) == 4


def test_one_phones_wrong_codes_do_not_stop_others_at_its_address(school):
    refusals = [school.press("a", "code", code="0") for _guess in range(400)]
    assert "quá nhiều lần" in refusals[WRONG_ON_ONE_DEVICE + 1]
    for phone in range(45):
        assert all("chưa đúng" in school.press(str(phone), "code", code="0") for _n in range(3))
    assert not school.enter("b", "as 1")


def test_teams_part_neighbours_and_differ_the_next_time(school):
    people, seen = school.room.people, []
    people.use_list([Pupil(n, "", f"Mẫu {n}") for n in range(1, 25)])
    for _time in range(2):
        people.make_teams(6)
        seen.append({tuple(m.number for m in people.members(team.id)) for team in people.teams()})
        assert all(max(team) - min(team) > 12 and len(team) == 4 for team in seen[-1])
    assert seen[0] != seen[1]


def test_a_result_stays_with_those_who_were_in_the_team(school):
    school.teacher("teams make", teams="2")
    school.enter("a", "as 5", *PASS)
    school.teacher("tab pupils", "private yes", "edit 1", "team 6", "edit 2", "team 5")
    school.press("a", "retry", *PASS)
    assert done(school) == {1: 1, 3: 1}


def test_what_a_team_earned_with_no_members_is_not_hidden_by_adding_one(school):
    school.teacher("teams make", teams="4")
    school.teacher("tab pupils", "private yes", "edit 1", "team 0")
    school.enter("a", "as 5", *PASS)
    school.teacher("tab welcome", "place")
    assert [member.id for member in school.room.people.members(5)] == [1]
    assert done(school) == {5: 1}


def test_a_file_that_came_under_two_names_counts_once_when_they_merge(school):
    people = school.room.people
    with school.db:
        quiz = school.room.work.set_quiz("home", "tropichaos", [], 0)
        for unit, seeds in ((1, [7, 8]), (people.add("Le Thi Mau").id, [9, 8, 7])):
            rows = [(-1 - index, "T9", seed, 0, True) for index, seed in enumerate(seeds)]
            school.room.work.hand_in(unit, quiz, rows)
    school.teacher("tab pupils", "private yes", "merge 1 5")
    assert Report(school.room).practice[0].marks[1].answered == 3
    undo(school)
    counts = Report(school.room).practice[0].marks
    assert (counts[1].answered, counts[5].answered) == (2, 3)


def test_a_past_absence_is_corrected_and_own_work_clears_one(school):
    school.teacher("teams make", teams="2")
    school.enter("a", "as 5", *PASS)
    school.teacher("tab classes", "period 1", "tab pupils", "private yes", "edit 3", "away yes 1")
    assert done(school) == {1: 1}
    school.teacher("away no 1", "edit 0")
    assert done(school) == {1: 1, 3: 1}
    school.enter("b", "as 2")
    school.teacher("edit 2", "pupil absent")
    assert not school.room.people.joined()
    school.press("b", *PASS)
    assert done(school)[2] == 1
    school.teacher("edit 2")
    assert "có bài làm" in refusal(school, "pupil absent")


def test_a_removed_pupil_comes_back_with_the_marks(school):
    school.enter("a", "as 1", *PASS)
    school.teacher("tab pupils", "private yes", "edit 1", "pupil remove")
    assert not done(school)
    undo(school)
    assert done(school) == {1: 1} and "Làm được rồi" in school.html("a")
    school.teacher("edit 1", "pupil remove")
    school.restart()
    school.teacher("tab pupils", "private yes", "back 1")
    assert done(school) == {1: 1}


def test_another_classs_list_opens_a_new_class_or_asks_and_can_be_undone(school):
    before, other = labels(school), "Vũ Khác Một\nVũ Khác Hai"
    assert "một lớp khác" in school.teacher("tab pupils", "paste", list=other)
    assert "4 em của lớp" in school.teacher("list use")
    school.teacher("sure yes")
    assert labels(school) == ["1. Vũ Khác Một", "2. Vũ Khác Hai"]
    undo(school)
    assert labels(school) == before
    school.teacher("paste", "list new", list=other, **{"class": "6B"})
    assert (school.room.name, len(labels(school))) == ("6B", 2)
    server.use_list(school.room, [Pupil(n, "", name) for n, name in enumerate(NAMES, 1)])
    assert (school.room.id, labels(school)) == (1, before)


def test_new_teams_in_a_quiz_ask_first_and_can_be_undone(school):
    school.teacher("teams make", teams="2")
    school.enter("a", "as 5")
    school.teacher("tab quiz", "set kind together", "start")
    school.press("a", "choose 0")
    before = school.html("a"), Report(school.room).quizzes
    assert "vẫn thuộc về" in school.teacher("tab welcome", "teams make", teams="3")
    school.teacher("sure yes")
    assert len(school.room.people.teams()) == 3
    assert Report(school.room).quizzes == before[1]
    undo(school)
    assert (school.html("a"), Report(school.room).quizzes) == before


def test_two_names_merge_into_the_listed_one_and_part_again(school):
    school.enter("a", "as 1", "move take 0")
    school.enter("b", "name", name="le thi mau")
    school.enter("b", "namesake")
    school.teacher("tab pupils", "private yes", "door yes 2")
    school.press("b", *PASS)
    work = "SELECT * FROM progress JOIN pieces ON piece = id"
    before = [tuple(row) for row in school.db.execute(work)]
    school.teacher("merge 1 5")
    assert (len(labels(school)), done(school)) == (4, {1: 1})
    assert "1. Lê Thị Mẫu" in school.html("b")
    school.restart()
    school.teacher("tab pupils", "private yes", "undo 2")
    assert [tuple(row) for row in school.db.execute(work)] == before
    assert labels(school)[-1] == "le thi mau"


def test_a_change_is_undone_even_under_a_later_one(school):
    school.teacher("tab pupils", "private yes")
    for name in ("Tên Hai", "Tên Ba"):
        school.teacher("edit 1", "pupil rename", rename=name)
    school.teacher("undo 1")
    assert labels(school)[0] == "1. Tên Ba"
    school.teacher("undo 2")
    assert labels(school)[0] == "1. Lê Thị Mẫu"


def test_only_missing_accents_make_names_alike(school):
    people = school.room.people
    assert [pupil.id for pupil in alike(people.pupils(), "TRAN HUNG MAU")] == [3]
    assert not alike(people.pupils(), "Trần Hưng Mẫu")
    people.use_list(LIST)
    assert len(alike(people.pupils(), "le mau")) == 2
