"""What the teacher projects and sends: a table, its replay, a free board, and real boxes."""

import re
from functools import partial

import pytest
from support import TROPICHAOS
from test_class_next_action import Period
from test_class_room import COURSE
from test_class_tables import Hall

from gameclass import export, server
from gameclass.console import Console
from gameclass.report import Report
from gameclass.roster import Pupil
from gameclass.sockets import attempt
from gameclass.standings import leaders
from gamecore.activities import OFFER, Input
from gamecore.games.tropichaos import coach
from gamecore.text import decimal


class Projected(Hall, Period):
    def reopen(self):
        """The server starts again, and the teacher's page reconnects."""
        self.console.keep_place()
        self.restart()
        self.console = Console(self.room)

    def green(self):
        (_reason, label) = self.shown()
        return label

    def twice(self, press):
        self.teacher()
        given = Input(press, self.console.number)
        for _tap in range(2):
            assert not attempt(self.room, lambda: self.console.press(given))
        return self.teacher()

    def play_out(self, table, by_cost=max):
        while not table.match.is_over:
            seat = table.match.game.turn
            view = table.match.game.view(seat)
            table.match.play(by_cost(view.legal_moves(), key=partial(coach.cost, view)))
        with self.db:
            key = next(key for key, each in self.room.stage.tables.items() if each is table)
            self.room.stage._change(key, table.next_screen)

    def points(self):
        return {row.unit.id: row.score for row in leaders(self.room)}


@pytest.fixture
def room(tmp_path):
    made = Projected(tmp_path)
    yield made
    made.db.close()


@pytest.fixture
def played(room):
    room.deal("tropichaos", 3, 3, level="easy")
    room.play_out(room.table)
    room.teacher("tab tables")
    return room


@pytest.fixture
def boxes(room):
    with room.db:
        server.use_list(room.room, [Pupil(n, "", f"Lê Mẫu {n}") for n in range(1, 8)])
    assert "Lê Mẫu" not in room.teacher("tab tables", "boxes tropichaos")
    room.follow()
    return room


def names(*units):
    return [f"name {unit}" for unit in units]


def test_a_tapped_table_is_live_with_no_hand_and_no_name(room):
    room.deal("tropichaos", 2, 2)
    before = room.teacher("tab tables", "show 1")
    late = Input("close", room.console.number)
    room.send(room.table.match.game.turn, "move take 0")
    after = room.teacher()
    assert after != before and room.console.screen.flights
    assert "Số0" not in after and "pick" not in after
    assert room.table.public(("Thỏ", "Gấu")).html in after
    assert "Số0" in room.teacher("private yes")
    room.reopen()
    assert 'class="public"' in room.teacher() and "Số0" not in room.teacher()
    late = late._replace(screen=room.console.number)
    room.send(room.table.match.game.turn, "move take 0")
    room.teacher()
    assert "table-cards" in room.console.press(late).html  # though a move has replaced its screen


def test_the_green_button_leads_through_three_votes_to_the_standings(played):
    asked, costs = [], [coach.cost(g.view(g.turn), m) for g, m in played.table.match.positions()]
    assert played.green() == "Cùng xem lại một ván"
    html = played.follow()
    while press := re.search(r'gc-main"[^>]* data-press="(ask (\d+))"', html):
        assert "Số0" not in html and played.green()
        asked.append(int(press[2]))
        played.twice(press[1])
        assert played.green() == "Mở kết quả"
        html = played.twice("reveal")
        assert re.search(rf"Kém chừng {decimal(costs[asked[-1]], 1)} điểm · \w+ đã đi", html)
        html = played.twice("onward")
        assert f"nước thứ {asked[-1] + 1} trong" in html
    assert sorted(costs[at] for at in asked) == sorted(costs)[-3:]
    assert played.green() == "Về các bàn"
    played.teacher("close")
    assert played.green() == "Xem xếp hạng"
    assert "Số0" in played.html("Mẫu Số00") and "review" in OFFER.findall(played.html("Mẫu Số00"))


def test_the_green_button_replays_the_table_with_the_costliest_move(room):
    room.deal("tropichaos", 4, 2)
    room.play_out(room.tables[0], min)
    room.play_out(room.tables[1])
    room.teacher("tab tables")
    assert "Bàn 2" in room.follow() and room.green().startswith("Bình chọn nước")


def test_votes_are_secret_until_shown_count_once_and_outlive_a_restart(played):
    points = played.points()
    played.teacher(re.search(r"ask \d+", played.follow())[0])
    played.press("Mẫu Số00", "vote 0", "vote 0")
    played.press("Mẫu Số01", "vote 0", "vote 1", "vote 9", "vote x")
    played.reopen()
    played.join(1)
    played.press("Mẫu Số03", "vote 1")
    assert "3/4 máy đã chọn" in played.teacher()
    for html in (played.teacher(), played.html("Mẫu Số00")):
        assert not re.search("phiếu|Hay nhất|Kém|đã đi|gc-right|Nên ", html)
    played.teacher("reveal")
    played.press("Mẫu Số02", "vote 0")
    played.reopen()
    for html in (played.teacher(), played.html("Mẫu Số02")):
        assert re.findall(r'data-count="(\d)"', html)[:2] == ["1", "2"]
    assert "Số0" not in played.teacher() and "Số0" in played.teacher("private yes")
    assert "Xem lại: nước thứ" in played.teacher("onward")
    assert played.points() == points


def test_a_vote_asks_before_it_halts_other_tables_which_then_play_on(room):
    room.deal("tropichaos", 4, 2)
    room.play_out(room.table)
    other = room.tables[1]
    device = room.room.people.unit(other.units[other.match.game.turn]).name
    ask = re.search(r"ask \d+", room.teacher("tab tables", "show 1"))[0]
    assert "sẽ dừng lại" in room.teacher(ask)
    room.teacher("sure yes", "tab results")
    room.follow()
    room.teacher("onward")
    room.press(device, "move take 0")
    assert len(room.tables[1].match.moves) == 1


def test_a_race_is_replayed_with_no_vote(room):
    room.deal("jungle_speed", 1, 2)
    room.wait(20_000)
    room.teacher("tab tables", "show 1", "close", "stop", "sure yes", "show 1")
    assert room.green() == "Tiến"


def test_each_device_tries_the_position_by_itself_until_it_is_recalled(room):
    room.join(2)
    room.teacher("tab quiz", "start", "tab board", "move take 0", "undo", "move take 1")
    position = room.console.panel.inner.game
    assert room.green() == "Gửi cho cả lớp"
    room.twice("send")
    start, tap = room.html("Mẫu Số01"), room.door.screen("Mẫu Số00")[1].number
    for _restart in range(2):
        with room.db:
            room.door.press("Mẫu Số00", Input("move take 0", tap), "sample")
        room.reopen()
    room.join(1)
    games = [room.room.stage._board(unit).game for unit in (1, 2, 3)]
    assert games == [position.play("take 0"), position, position]
    assert room.html("Mẫu Số01") == start and "1/3 máy đã thử" in room.teacher()
    assert "0/3 máy đã thử" in room.teacher("game jungle_speed", "send")
    assert "gc-js" in room.html("Mẫu Số00") and room.green() == "Thu lại, học tiếp"
    room.teacher("tab results")
    room.teacher("tab board", "recall")
    assert room.console.tab == "quiz" and "Câu 1 trong" in room.html("Mẫu Số00")


def test_the_offer_to_undo_a_table_does_not_follow_into_the_next_round(boxes):
    assert "Hoàn tác" in boxes.teacher(*names(1, 2), "enter", "choose yes")
    assert "Hoàn tác" not in boxes.teacher("boxes tropichaos")


def test_the_offer_to_undo_a_table_leaves_the_next_tables_names_clear(boxes):
    assert "Hoàn tác" in boxes.teacher(*names(1, 2), "enter")
    assert "Hoàn tác" not in boxes.teacher(*names(3))


def test_namesakes_at_tables_are_told_apart_by_their_numbers(room):
    with room.db:
        server.use_list(room.room, [Pupil(n, "", "Lê Mẫu") for n in (1, 2)])
    for n in (1, 2):
        room.enter(f"phone {n}", f"as {n}")
    assert "số 1" not in room.teacher("tab tables", "seat tropichaos")
    assert sorted(re.findall(r"Lê Mẫu <small>số (\d)", room.teacher("private yes"))) == ["1", "2"]


def test_real_tables_reach_the_standings_the_podium_and_the_export(boxes):
    boxes.teacher(*names(3, 7, 1, 7, 2), "tie 2")
    boxes.twice("name 4")
    boxes.reopen()
    boxes.follow()
    assert boxes.green() == "Ghi bàn này"
    assert "name 3" not in OFFER.findall(boxes.twice("enter"))
    boxes.teacher(*names(7, 6, 5), "enter")
    assert boxes.points() == {3: 4, 1: 3, 2: 3, 4: 1, 7: 4, 6: 3, 5: 2}
    assert boxes.shown() == ("7/7 em đã có hạng", "Xem xếp hạng")
    assert re.findall(r'data-team="(\d)" data-place="1"', boxes.follow()) == ["3", "7"]
    assert boxes.green() == "Tổng kết tiết học"
    assert export.by_round(Report(boxes.room))[-1].values == [3, 3, 4, 1, 2, 3, 4]
    boxes.enter("latecomer", "as 5")
    assert "hạng 3" in boxes.html("latecomer")


def test_a_real_table_is_corrected_or_removed_and_each_can_be_undone(boxes):
    boxes.teacher(*names(1, 2, 3), "enter", "table 1", *names(1, 3, 4, 1), "enter")
    assert boxes.points() == {2: 4, 4: 3, 1: 2}
    boxes.teacher(f"undo {boxes.console.deed.id}")
    assert boxes.points() == {1: 4, 2: 3, 3: 2}
    boxes.teacher("table 1", *names(1, 2, 3), "enter")
    assert boxes.points() == {}
    boxes.teacher(f"undo {boxes.console.deed.id}", "choose yes", "boxes tropichaos")
    boxes.teacher(*names(1, 2, 3, 4, 5), "enter")  # one more than the round's four seats
    boxes.teacher("choose yes", "round 1", "table 1", *names(1, 1), "enter")
    assert boxes.points() == {1: 2 + 4, 2: 4 + 3, 3: 3 + 2, 4: 1, 5: 1}


def test_two_pages_cannot_place_one_pupil_at_two_tables(boxes):
    boxes.teacher(*names(1, 2))
    first, boxes.console = boxes.console, Console(boxes.room)
    boxes.teacher("tab tables", "private yes", *names(3, 2), "enter")
    assert "bàn khác" in attempt(boxes.room, lambda: first.press("enter"))
    assert boxes.points() == {3: 4, 2: 3}


def test_real_boxes_need_names(room):
    room.teacher("tab tables")
    assert "nhập danh sách" in attempt(room.room, lambda: room.console.press("boxes tropichaos"))


def test_the_draws_have_a_tab_only_with_their_lab(room):
    bag = next(name for name in COURSE.lessons if "chiec-tui" in name)
    assert "Rút thẻ</span>" not in room.teacher("tab lesson", f"lesson {TROPICHAOS}")
    assert "Rút thẻ</span>" in room.teacher(f"lesson {bag}")
