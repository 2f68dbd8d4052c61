"""No press of the teacher's, and no restart, loses what a class has done."""

import json
import re
import shutil
from itertools import combinations

import pytest
from support import TROPICHAOS
from test_class_quiz import Quizzed
from test_class_room import COURSE
from test_class_tables import Hall

from gameclass import export, lesson
from gameclass.console import Console
from gameclass.course import Course
from gameclass.report import Report
from gameclass.standings import leaders
from gameclass.tables.seating import share_out
from gamecore.activities import OFFER
from gamecore.lessons.shelf import BUILT_IN, Shelf


class School(Hall, Quizzed):
    def widest(self, table, column):
        return self.db.execute(f"SELECT max(length({column})) FROM {table}").fetchone()[0] or 0

    def play(self, count):
        """The first table's pupils make this many moves."""
        for _ in range(count):
            game = self.table.match.game
            move = self.table.match.bot(game.turn)(game.view(game.turn))
            for press in self.table.match.kit.presses(move, game.view(game.turn)):
                self.send(game.turn, press)


@pytest.fixture
def school(tmp_path):
    made = School(tmp_path)
    yield made
    made.db.close()


A, B = "Mẫu Số00", "Mẫu Số01"


def test_a_long_attempt_outlasts_a_restart_and_no_press_stores_more(school):
    school.join(1)
    school.press(A, *["pick 0", "drop 0"] * 30)
    early = school.widest("trails", "items")
    school.press(A, *["pick 0", "drop 0"] * 130, "pick 0", "move sell")
    before = school.door.screen(A)[1]
    school.restart()
    assert school.door.screen(A)[1][:2] == before[:2]
    assert "Làm được rồi" in before.html
    assert school.widest("progress", "inputs") <= school.widest("trails", "items") <= early + 2


def test_a_lesson_counts_its_main_part_and_ends_it_on_the_finishing_screen(school):
    school.join(1)
    main = len(Shelf().open(TROPICHAOS).main_part)
    pages = school.room.stage.lesson.pages
    boards = [page for page in pages[:main] if page.activity]
    assert f">1/{main}<" in school.html(A)
    assert 'href="?who=1"' in school.html(A)
    school.press(A, "pick 0", "move sell", f"page {pages[main - 1].id}")
    school.press(A, re.search(r'id="next"[^>]*data-press="([^"]+)"', school.html(A))[1])
    heading, ending = school.html(A).split('id="tally"')
    assert "Bạn đã tới cuối bài!" in heading
    assert f"{main - len(boards) + 1} trong {main} bước" in ending
    assert OFFER.findall(ending) == [f"page {page.id}" for page in [*boards[1:], pages[main]]]

    assert not school.press(A, "pick 0")  # there is no board here
    stage = school.room.stage
    (first,) = stage.marks[1].values()
    stage.marks[1].update({stage.indexes[page.id]: first for page in boards})
    assert "Giỏi quá!" in school.html(A)
    school.press(A, f"page {pages[main].id}")
    assert f">{main + 1}/{len(pages)}<" in school.html(A)

    school.press(A, f"page {lesson.END}")
    school.teacher("tab lesson", "hold yes")
    school.press(A, f"page {lesson.END}")
    assert "Cả lớp đang cùng làm bước này." in school.html(A)


def test_an_endless_attempt_starts_again_and_keeps_its_mark(school, monkeypatch):
    monkeypatch.setattr(lesson, "INPUT_LIMIT", 1)
    school.join(1)
    school.press(A, "pick 0", "move sell")
    before = school.door.screen(A)[1]
    school.restart()
    assert school.door.screen(A)[1][:2] == before[:2]
    assert before.status == "done"


def test_a_slip_after_many_presses_is_projected(school):
    school.join(1)
    school.press(A, *["pick 0", "drop 0"] * 30, "move take 1")
    assert "Bạn lấy 1 thẻ xoài" in school.teacher("tab lesson", "slip 1")


def test_time_in_a_pause_makes_nobody_stuck(school):
    school.join(1)
    school.html(A)
    school.wait(170_000)
    school.teacher("paused yes")
    school.wait(200_000)
    school.teacher("paused no")
    school.wait(1000)
    assert school.room.stage.states(1)[0] == "here"
    school.wait(10_000)
    assert school.room.stage.states(1)[0] == "stuck"


@pytest.mark.parametrize(("taught", "places"), [(None, [2, 6]), (0, [2, 6]), (4, [4, 6])])
def test_holding_and_releasing_the_class_sets_nobody_back(school, taught, places):
    school.join(2)
    steps = [f"page {page.id}" for page in school.room.stage.lesson.pages]
    school.press(A, steps[2])
    school.press(B, steps[6])
    school.teacher("tab lesson", "hold yes", *[steps[taught]] if taught is not None else [])
    assert school.room.stage.place(1) == school.room.stage.place(2)
    school.teacher("hold no")
    assert [school.room.stage.place(unit) for unit in (1, 2)] == places


def test_a_long_game_is_gone_back_to_after_a_lesson_and_a_restart(school):
    school.deal("tropichaos", 2, 2)
    school.play(30)
    moves, seen = school.moves, school.screen(0).html
    (saved,) = school.db.execute("SELECT record FROM tables").fetchone()
    assert len(moves) == 30
    assert len(json.loads(saved)["moves"]) <= 24
    assert "1 bàn chơi dở" in school.teacher("tab lesson", f"lesson {TROPICHAOS}")
    school.restart()
    school.teacher("tab lesson", "go tables round 1")
    assert (school.moves, school.screen(0).html) == (moves, seen)
    school.teacher("tab tables", "choose yes", "seat jungle_speed", "choose yes", "round 1")
    assert school.moves == moves


def test_a_quiz_is_gone_back_to_from_the_lesson(school):
    school.join(1)
    school.start()
    school.answer(A, 0, right=True)
    seen = school.html(A)
    school.teacher("tab lesson", f"lesson {TROPICHAOS}", "go quiz resume 1")
    assert school.html(A) == seen


def test_one_table_of_turns_is_ended_after_asking(school):
    school.deal("tropichaos", 4, 2)
    school.play(3)
    assert "Kết thúc 1 bàn" in school.teacher("tab tables", "stop 1")
    school.teacher("sure no")
    assert not school.table.match.is_over
    school.teacher("stop 1", "sure yes")
    assert [table.match.is_over for table in school.tables] == [True, False]
    for seat in (0, 1):
        assert "tính điểm đến lúc này" in school.screen(seat).html
        assert OFFER.findall(school.screen(seat).html) == ["review", "rules"]
    school.teacher("stop", "sure yes")
    assert len(leaders(school.room)) == 2  # the other table never began


def test_rounds_add_up_and_leave_out_the_absent(school):
    school.join(3)
    school.room.people.set_absent(3, True)
    points = {1: 0, 2: 0}
    for number in (1, 2):
        school.deal("tropichaos", 0, 2, round=number, seed=number)
        school.play(20)
        school.teacher("tab tables", "stop", "sure yes")
        assert len(school.tables) == 1
        for unit, place in zip(school.table.units, school.table.match.game.places(), strict=True):
            points[unit] += {1: 2, 2: 1}[place]
    school.restart()
    school.wait(200)
    assert {row.unit.id: row.score for row in leaders(school.room)} == points
    columns = {each.heading: each.values for each in export.by_round(Report(school.room))}
    assert columns["Tổng điểm"] == [points[1], points[2], None]
    assert "Số00" not in school.teacher("tab tables")
    assert 'class="podium"' in school.teacher("private yes")


@pytest.mark.parametrize("seed", range(3))
def test_45_pupils_meet_nobody_twice_in_five_rounds(seed):
    earlier = []
    for number in range(5):
        tables = share_out(range(1, 46), 4, earlier, 10 * seed + number)
        assert sorted(unit for table in tables for unit in table) == list(range(1, 46))
        assert sorted(map(len, tables)) == [3] * 3 + [4] * 9
        earlier += tables
    pairs = [pair for table in earlier for pair in combinations(sorted(table), 2)]
    assert len(pairs) == len(set(pairs))


def test_the_next_round_at_the_tables_has_other_pairs(school):
    school.join(4)
    pairs = set()
    for number in (1, 2, 3):
        school.deal("tropichaos", 0, 2, round=number)
        pairs |= {frozenset(table.units) for table in school.tables}
    assert len(pairs) == 6


def test_a_team_quiz_ended_in_a_question_has_one_total_and_can_go_on(school):
    school.start(teams="2")
    school.enter("a", "as 2")

    def totals():
        marks = Report(school.room).quizzes[0].marks
        phone = re.search(r"Đúng (\d) trong (\d) câu", school.html("a")).groups()
        tab = re.search(r" · (\d) câu", school.teacher())[1]
        assert tuple(map(int, phone)) == (marks[2].right, marks[2].out_of)
        return int(tab), [(marks[team].right, marks[team].out_of) for team in (1, 2)]

    school.teacher(f"enter 1.0 1 {school.options(0, 0)[0]}")
    school.answer("a", 0, right=True)
    school.run("reveal")
    school.run("next")
    school.teacher(f"enter 1.1 1 {school.options(0, 1)[0]}")
    assert "Câu 2 chưa mở đáp án" in school.run("end")
    assert totals() == (1, [(1, 1), (1, 1)])
    for press in ("tab results", "keys 1"):
        assert "Kiểm tra 1: Tropichaos, 1 câu" in school.teacher(press)
    school.teacher("tab quiz")
    school.run("reopen")
    school.answer("a", 1, right=False)
    html = school.run("reveal")
    counts = list(map(int, re.findall(r'data-count="(\d)"', html)))
    assert [n for n, count in enumerate(counts) if count] == sorted(school.options(0, 1))
    school.run("end")
    assert totals() == (2, [(2, 2), (1, 2)])
    with school.db:
        school.room.people.make_teams(2)
    assert re.findall(r'data-team="(\d)" data-place="(\d)"', school.teacher()) == [
        ("1", "1"),
        ("2", "2"),
    ]


def test_a_countdown_stands_still_in_a_pause_and_closes_only_the_devices(school):
    school.start(teams="2")
    school.enter("a", "as 2")
    school.teacher("count 1.0 20", "paused yes")
    school.wait(30_000)
    school.teacher("paused no")
    school.wait(15_500)
    assert ">5</button>" in school.teacher()
    school.wait(5000)
    school.press("a", "choose 0")
    assert "Hết giờ" in school.html("a")
    school.teacher("enter 1.0 1 0")
    assert [row["unit"] for row in school.rows()] == [1]
    school.teacher("count 1.0 20")
    school.press("a", "choose 0")
    assert len(school.rows()) == 2


def test_the_teachers_guide_is_no_lesson_but_their_copy_is(tmp_path):
    guide = "vi/10-tu-soan-bai.ipynb"
    shutil.copy(BUILT_IN / guide, tmp_path / "bai.ipynb")
    assert guide not in COURSE.lessons
    assert set(Course(Shelf(tmp_path)).lessons) - set(COURSE.lessons) == {"bai.ipynb"}


@pytest.mark.parametrize(
    "presses",
    [
        ["tab lesson", "page ton-kho-ban-choi", "move take 2"],
        ["tab tables", "size 3", "settings jungle_speed", "minutes 3"],
        ["tab quiz", "set count 15"],
    ],
)
def test_the_teachers_page_keeps_its_place_over_a_restart(school, presses):
    school.teacher(*presses)
    before = school.console.screen
    school.console.keep_place()
    school.restart()
    assert Console(school.room).screen[:2] == before[:2]
