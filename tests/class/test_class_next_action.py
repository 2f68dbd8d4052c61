"""The one thing that the teacher's page offers to do next, in each state of a period."""

import re
from html import unescape

import pytest
from support import JUNGLE, TROPICHAOS
from test_class_room import COURSE, Class

from gameclass import server
from gameclass.console import PANELS, Console
from gameclass.lesson import PER_PAGE
from gameclass.roster import Pupil
from gameclass.sockets import attempt
from gamecore.activities import Input
from gamecore.labs import Draws

GREEN = re.compile(r'class="[^"]*\bgc-main\b[^>]*>\s*([^<]*)')
PHONES = "abcde"


class Period(Class):
    def shown(self):
        """The reason, and what the green buttons say."""
        html = self.teacher()
        reason = re.search(r'id="reason">([^<]*)', html)
        return reason and unescape(reason[1]), *(each.strip() for each in GREEN.findall(html))

    def follow(self):
        return self.teacher(
            re.search(r'id="next-action"[^>]*data-press="(.*?)"', self.teacher())[1]
        )

    def pawn(self):
        return re.search(r'data-press="tab (\w+)"[^>]* title="Lớp đang làm', self.teacher())[1]

    def join(self, phones=PHONES):
        for phone in phones:
            assert not self.enter(phone, f"as {PHONES.index(phone) + 1}")

    def solve(self, phones, pages):
        for phone in phones:
            for page in pages:
                self.press(phone, f"page {page.id}")
                for given in page.activity.fresh().solve():
                    given = given._replace(screen=self.door.screen(phone)[1].number)
                    attempt(self.room, lambda p=phone, g=given: self.door.press(p, g, ""))

    def answer_all(self, phones):
        for phone in phones:
            self.press(phone, *["choose 0", "next"] * 5)


@pytest.fixture
def empty(tmp_path):
    made = Period(tmp_path)
    yield made
    made.db.close()


@pytest.fixture
def period(empty):
    with empty.db:
        server.use_list(empty.room, [Pupil(n, "", f"Lê Mẫu {n}") for n in range(1, 6)])
    return empty


@pytest.fixture
def quiz(period):
    period.join()
    period.teacher("tab quiz", "set count 5", "start")
    return period


def test_a_new_class_is_led_to_its_list_and_back_to_the_way_in(empty):
    assert empty.shown() == ("Lớp chưa có danh sách", "Nhập danh sách lớp")
    empty.follow()
    assert empty.shown()[1:] == ("Chọn tệp Excel hoặc CSV",)
    empty.teacher("paste", "list use", list="Lê Mẫu\nĐỗ Thử")
    assert empty.shown()[1:] == ("Chiếu mã vào lớp",)
    empty.follow()
    assert empty.shown() == ("0/2 em đã vào",)


def test_a_new_class_is_named_as_its_first_list_is_read(empty):
    assert 'name="class"' in empty.teacher("tab pupils", "paste", list="Lê Mẫu\nĐỗ Thử")
    empty.teacher("list use", **{"class": " 6A "})
    assert empty.room.name == "6A"
    assert 'name="class"' not in empty.teacher("paste", list="Lê Mẫu\nĐỗ Thử")


def test_with_no_list_the_lesson_can_begin_once_someone_has_joined(empty):
    empty.enter("a", "name", name="Lê Mẫu")
    assert empty.shown() == ("1 em đã vào", "Bắt đầu bài học")


def test_the_lesson_is_due_when_most_of_those_present_have_joined(period):
    period.join("abc")
    assert period.shown() == ("3/5 em đã vào",)
    period.room.people.set_absent(5, True)
    assert period.shown() == ("3/4 em đã vào",)
    period.join("de")
    assert period.shown() == ("1 em chờ vào lớp", "Xem ai đang chờ")  # the one who was absent
    period.teacher("tab pupils", "private yes", "door yes 5", "tab welcome")
    assert period.shown() == ("5/5 em đã vào", "Bắt đầu bài học")
    assert period.pawn() == "welcome"
    period.follow()
    assert period.console.tab == period.pawn() == "lesson"
    period.teacher("tab welcome")
    assert period.shown() == ("5/5 em đã vào", "Về bài học")


def test_locking_says_that_nobody_else_is_expected(period):
    period.join("a")
    period.teacher("locked yes")
    assert period.shown() == ("1/5 em đã vào", "Bắt đầu bài học")


def test_with_teams_it_is_they_that_are_counted(period):
    period.join()
    period.teacher("teams make", teams="2")
    period.press("a", "as 6")
    assert period.shown() == ("1/2 nhóm đã vào",)


def test_a_waiting_name_comes_first_and_is_not_shown_until_asked_for(period):
    period.join()
    period.follow()
    period.enter("x")
    period.press("x", "name", name="Tên Gõ")
    assert period.shown() == ("1 em chờ vào lớp", "Xem ai đang chờ")
    assert "Tên Gõ" not in period.teacher() + period.follow()
    assert period.shown() == ("1 em chờ vào lớp", "Hiện tên học sinh")
    period.teacher("private yes")
    assert period.shown() == ("1 em chờ vào lớp", "Cho vào")
    period.teacher("door yes 6")
    assert period.shown() == ("Lớp đang học bài", "Về bài học")


def test_a_class_with_no_phones_is_taught_from_the_projector(period):
    period.follow()
    assert period.shown() == ("Chưa có máy nào vào lớp", "Chiếu bài")
    assert "next-action" not in period.follow()
    assert period.console.panel.index == 0


def test_with_no_phones_the_main_steps_lead_to_the_quiz(period):
    lesson, projected = COURSE.lessons[TROPICHAOS], []
    assert lesson.main < len(lesson.pages)
    period.follow()
    html = period.follow()
    while onward := re.search(r'id="next"[^>]* data-press="(.*?)"', html):
        projected.append(period.console.panel.index)
        html = period.teacher(onward[1])
    assert projected == list(range(lesson.main))
    assert period.shown() == ("Đã chiếu xong bài học", "Cho lớp kiểm tra")
    period.teacher(f"lesson {JUNGLE}")
    assert period.shown()[1:] == ("Chiếu bài",)


def test_with_no_phones_projecting_goes_on_from_where_it_stopped(period):
    period.teacher("tab lesson", f"page {COURSE.lessons[TROPICHAOS].pages[2].id}", "back")
    period.follow()
    assert period.console.panel.index == 2


def test_a_step_that_many_are_stuck_on_is_offered_but_never_to_a_held_class(period):
    period.join()
    period.follow()
    for phone, expected in (("a", "Chiếu bài"), ("b", "Chiếu bước 1")):
        period.press(phone, "move take 0", "retry", "move take 0")
        assert period.shown()[1:] == (expected,)
    assert period.shown()[0] == "2 máy đang kẹt ở bước 1"
    period.teacher(f"page {COURSE.lessons[TROPICHAOS].pages[2].id}", "hold yes", "back")
    period.follow()
    assert period.door.screen("a")[1].number // PER_PAGE % 1000 == 2


def test_a_step_that_was_projected_is_offered_again_only_if_many_more_get_stuck(period):
    def get_stuck(phones):
        for phone in phones:
            period.press(phone, "move take 0", "retry", "move take 0")

    period.join()
    period.follow()
    get_stuck("ab")
    period.follow()
    period.teacher("back")
    get_stuck("c")
    assert period.shown()[1:] == ("Chiếu bài",)
    get_stuck("d")
    assert period.shown() == ("4 máy đang kẹt ở bước 1", "Chiếu bước 1")


def test_a_lesson_that_is_mostly_done_leads_to_a_quiz_unless_there_was_one(period):
    period.join("ab")
    period.follow()
    lesson = COURSE.lessons[TROPICHAOS]
    boards = [page for page in lesson.pages[: lesson.main] if page.activity]
    period.solve("a", boards)
    assert period.shown() == ("Lớp đã làm 50% bài học", "Chiếu bài")
    period.solve("b", boards[:-1])
    assert period.shown()[1:] == ("Cho lớp kiểm tra",)
    period.follow()
    assert period.shown() == ("Chọn đề kiểm tra", "Bắt đầu")
    period.teacher("start", "end 1.0", "tab lesson", f"lesson {TROPICHAOS}")
    assert period.shown()[1:] == ("Tổng kết tiết học",)


def test_the_draws_are_offered_once_when_the_class_has_drawn(period):
    name, page = next(
        (name, page)
        for name, lesson in COURSE.lessons.items()
        for page in lesson.pages
        if isinstance(page.activity, Draws)
    )
    period.join("a")
    period.teacher("tab lesson", f"lesson {name}")
    period.press("a", f"page {page.id}", "tally 7")
    assert period.shown() == ("Lớp đã rút thẻ xong", "Chiếu kết quả rút thẻ")
    assert "panel-tallies" in period.follow()
    period.follow()
    assert period.shown()[1:] == ("Chiếu bài",)


def test_a_quiz_is_waited_for_and_collecting_it_early_asks_first(quiz):
    quiz.answer_all("abc")
    assert quiz.shown() == ("3/5 máy đã làm xong",)
    quiz.answer_all("d")
    assert quiz.shown() == ("4/5 máy đã làm xong", "Thu bài")
    assert "Còn 1 máy chưa làm xong" in quiz.follow()
    assert not quiz.room.stage.state.ended
    quiz.teacher("sure yes")
    assert quiz.shown() == ("Bài kiểm tra đã xong", "Tổng kết tiết học")


def test_a_quiz_that_all_have_finished_is_collected_at_once(quiz):
    quiz.answer_all(PHONES)
    quiz.follow()
    assert quiz.room.stage.state.ended


@pytest.mark.parametrize("tab", ["welcome", "lesson", "results", "pupils"])
def test_other_screens_lead_back_to_a_running_quiz(quiz, tab):
    quiz.teacher("another yes", f"tab {tab}")
    assert quiz.shown()[1:] == ("Về bài kiểm tra",)
    assert quiz.pawn() == "quiz"
    assert 'id="finished"' in quiz.follow()


def test_a_projected_question_has_the_screen_to_itself_even_in_a_pause(period):
    period.teacher("tab quiz", "start", "members no", teams="2")
    period.teacher("paused yes")
    assert period.shown() == (None, "Mở đáp án")


def test_a_paused_class_is_let_go_on_from_where_the_teacher_is(quiz):
    quiz.teacher("paused yes", "tab pupils")
    assert quiz.shown() == ("Lớp đang tạm dừng", "Cho lớp làm tiếp")
    quiz.follow()
    assert not quiz.room.paused and quiz.console.tab == "pupils"


def test_tables_are_waited_for_and_the_lessons_game_is_the_one_offered(period):
    period.join()
    html = period.teacher("tab lesson", f"lesson {JUNGLE}", "tab tables", "size 3")
    assert re.findall(r'gc-main"[^>]*"seat (\w+)', html) == ["jungle_speed"]
    period.teacher("seat tropichaos", "stop 1", "sure yes")
    assert period.shown() == ("1/2 bàn đã chơi xong",)
    period.teacher("tab results")
    assert period.shown() == ("Lớp đang chơi ở các bàn", "Về các bàn chơi")
    period.follow()
    period.teacher("stop", "sure yes")
    assert period.shown() == ("2/2 bàn đã chơi xong", "Tổng kết tiết học")


def test_a_round_ends_with_its_standings_and_a_latecomer_waits_for_the_next(period):
    period.join("a")
    period.teacher("tab tables", "seat tropichaos")
    (table,) = period.room.stage.tables.values()
    period.press("a", "move take 0")
    assert table.match.moves
    period.teacher("stop", "sure yes", "tab pupils", "tab welcome")
    period.join("b")
    attempt(period.room, lambda: period.room.stage.beat(0))
    assert "chờ vòng sau" in period.html("b")
    period.follow()
    assert period.shown() == ("1/1 bàn đã chơi xong", "Xem xếp hạng")
    assert "Xếp hạng sau các vòng" in period.follow()
    assert period.shown() == ("1/1 bàn đã chơi xong", "Tổng kết tiết học")


def test_results_lead_to_homework_and_that_to_the_next_period(quiz):
    for number in (1, 2):
        quiz.teacher(f"end {2 * number - 1}.0")
        quiz.follow()
        assert quiz.shown() == ("Chưa giao bài về nhà", "Giao bài về nhà")
        assert quiz.pawn() == "results"
        quiz.follow()
        assert quiz.shown()[1:] == ("Giao bài",)  # the form, even with an earlier homework
        quiz.teacher("assign")
        assert quiz.shown() == ("Đã giao bài về nhà", "Sang tiết sau")
        quiz.follow()
        quiz.follow()
        assert (quiz.room.period.number, quiz.shown()) == (number + 1, ("0/5 em đã vào",))
        quiz.teacher("tab homework")
        assert quiz.shown()[1:] == ("Tìm mã và chấm",)
        quiz.teacher("tab quiz", "set kind own", "start")


def test_a_team_quiz_warns_that_those_who_have_joined_will_choose_a_team(period):
    assert "sẽ phải chọn nhóm" not in period.teacher("tab quiz", "set kind together")
    period.join("a")
    assert "sẽ phải chọn nhóm" in period.teacher()


def test_marking_homework_as_a_period_opens_does_not_wrap_it_up(period):
    period.teacher("tab homework", "assign", "tab classes", "period 1")
    for tab in ("homework", "results"):
        period.teacher(f"tab {tab}")
        assert period.pawn() == "welcome"
        assert "panel-welcome" in period.follow()
    period.teacher("tab homework", "tab classes")
    assert period.shown()[1:] == ("Dạy tiếp tiết này",)


def test_a_class_with_no_list_is_not_sent_to_homework(empty):
    empty.teacher("tab lesson", "tab results")
    assert empty.shown() == ("Tiết học đã xong", "Sang tiết sau")


def test_a_restart_offers_the_same_period_and_another_day_a_new_one(quiz):
    quiz.restart()
    assert quiz.shown()[1:] == ("Dạy tiếp tiết này",)
    with quiz.db:
        quiz.room.change(day="2020-09-07")
    quiz.restart()
    assert quiz.shown()[1:] == ("Mở tiết mới cho lớp này",)
    quiz.room.online[1] = 1  # a phone has reopened its old tab
    assert quiz.shown()[1:] == ("Mở tiết mới cho lớp này",)


def test_the_teachers_old_tab_does_not_go_on_with_another_days_period(quiz):
    quiz.console.keep_place()
    with quiz.db:
        quiz.room.change(day="2020-09-07")
    quiz.restart()
    assert Console(quiz.room).tab == "classes"


def test_phones_that_come_back_keep_their_period_if_the_date_has_gone_back(quiz):
    with quiz.db:
        quiz.room.change(day="2999-09-07")
    quiz.restart()
    quiz.room.online[1] = 1
    assert quiz.shown()[1:] == ("Dạy tiếp tiết này",)
    assert 'id="finished"' in quiz.follow()


def test_a_press_meant_for_an_action_that_pupils_have_replaced_does_nothing(quiz):
    quiz.answer_all(PHONES)
    assert "go quiz collect 1.0" in quiz.teacher()
    late = Input("go quiz collect 1.0", quiz.console.number)
    quiz.enter("x")
    quiz.press("x", "name", name="Tên Gõ")
    quiz.teacher()
    quiz.console.press(late)
    assert not quiz.room.stage.state.ended


@pytest.mark.parametrize("paused", [False, True])
def test_no_screen_has_two_green_buttons_or_a_name(quiz, paused):
    quiz.answer_all(PHONES)
    quiz.enter("x")
    quiz.press("x", "name", name="Lê Mẫu Gõ")
    for start in ([], ["tab tables", "seat tropichaos"], ["tab lesson", f"lesson {TROPICHAOS}"]):
        quiz.teacher(*start, *["paused yes"] * paused)
        for tab in PANELS:  # the backups are reached from the classes, just before
            if tab in ("tallies", "board"):  # only with its lab; projected, so with no reason
                continue
            assert "Lê Mẫu" not in quiz.teacher(f"tab {tab}")
            reason, _only = quiz.shown()
            assert reason


def test_a_larger_class_takes_no_more_queries_to_draw(quiz):
    def queries():
        counts = {}
        for tab in ("welcome", "lesson", "quiz", "board"):
            quiz.teacher(f"tab {tab}")
            quiz.db.set_trace_callback((asked := []).append)
            quiz.teacher()
            # One more is made for each of the five rules missed most, as chance gives them.
            examples = sum("GROUP BY what" in query for query in asked)
            assert examples <= 5
            counts[tab] = len(asked) - examples
        return counts

    few = queries()
    quiz.room.people.use_list([Pupil(n, "", f"Lê Mẫu {n}") for n in range(1, 46)])
    for unit in range(6, 46):
        quiz.enter(str(unit), f"as {unit}", "choose 0")
    assert queries() == few
