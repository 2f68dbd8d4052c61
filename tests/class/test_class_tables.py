"""Games at tables in a class, with no sockets and a made-up clock."""

import json
import re

import pytest
from test_class_room import Class

import gamecore
from gameclass.tables import race, table, turns
from gamecore.activities import OFFER, Input
from gamecore.activities.play import record
from gamecore.activities.play.match import Match
from gamecore.games import tropichaos
from gamecore.text import speaking

DUEL = [["7-red"], ["7-blue"], ["1-green"]]
CALM = [["7-red"], ["12-blue"], ["1-green"]]


class Hall(Class):
    """A device is known by its pupil's name."""

    def join(self, count):
        for _ in range(count):
            name = f"Mẫu Số{len(self.room.people.joined()):02}"
            self.enter(name, "name", name=name)
            self.room.online[self.room.people.acting(name).id] = 1

    def restart(self, *course):
        super().restart(*course)
        self.room.online.update(unit.id for unit in self.room.people.joined())

    def deal(self, game, devices, size, **changes):
        self.join(devices)
        usual = {"round": 1, "seed": 7, "settings": {}, "level": "hard", "minutes": 5}
        with self.db:
            self.room.begin("tables", game=game, size=size, **{**usual, **changes})
        self.wait(100)

    def race(self, face_up, devices, first_time=False, **more):
        self.deal("jungle_speed", devices, 3, first_time=first_time)
        position = self.table.match.game.to_dict()
        draw = [[f"{shape}-yellow", f"{shape}-red"] for shape in (5, 9, 17)]
        game = gamecore.from_dict({**position, "face_up": face_up, "draw": draw, "pot": [], **more})
        saved = record.write(Match(game, self.table.match.players, 7))
        with self.db:
            change = "UPDATE tables SET record = ?, state = ?"
            self.db.execute(change, [json.dumps(saved), '{"phase": "running"}'])
        self.restart()
        self.wait(100)

    def wait(self, ms):
        for _ in range(ms // 100):
            with self.db:
                if not self.room.paused:
                    self.room.stage.beat(100)

    @property
    def tables(self):
        return list(self.room.stage.tables.values())

    @property
    def table(self):
        return self.tables[0]

    @property
    def moves(self):
        return [str(move) for move in self.table.match.moves]

    def device(self, seat):
        return self.room.people.unit(self.table.units[seat]).name

    def screen(self, seat):
        return self.door.screen(self.device(seat))[1]

    def send(self, seat, press, ms=0, number=None):
        with self.db:
            given = Input(press, number or self.screen(seat).number, ms)
            self.door.press(self.device(seat), given, "sample")


@pytest.fixture
def hall(tmp_path):
    made = Hall(tmp_path)
    yield made
    made.db.close()


def test_one_press_seats_everyone_evenly_and_latecomers_replace_bots(hall):
    hall.join(6)
    hall.teacher("tab tables", "seat tropichaos")

    def people():
        return [len(each.people) for each in hall.tables]

    assert people() == [3, 3]
    hall.join(2)
    hall.wait(100)
    assert people() == [4, 4]
    hall.join(1)
    hall.wait(100)
    hall.restart()
    assert people() == [4, 4, 1]


def test_the_teachers_choices_reach_the_tables_and_names_take_a_press(hall):
    hall.join(2)
    choices = ["size 3", "level hard", "settings jungle_speed", "set quick", "minutes 3"]
    assert "Số00" not in hall.teacher("tab tables", *choices, "seat jungle_speed")
    assert [player.bot for player in hall.table.match.players] == [None, None, "hard"]
    assert (hall.table.match.game.rules.end, hall.table.race.clock.left) == ("first", 180_000)
    assert "Số00" in hall.teacher("private yes")
    assert "1/1 bàn đã xong" in hall.teacher("stop", "sure yes")
    assert "Hòa rồi" in hall.screen(0).html


def test_with_names_hidden_a_table_shows_pawns_and_which_seats_are_empty(hall):
    hall.deal("tropichaos", 2, 3)
    hall.room.online[hall.table.units[0]] = 0
    html = hall.teacher("tab tables")
    assert sorted(re.findall(r"</i><small>(.*?)</small>", html)) == ["", "máy", "vắng"]
    assert 'class="seats"' not in hall.teacher("private yes")


def test_a_device_sees_and_plays_only_its_own_seat(hall):
    hall.deal("tropichaos", 2, 2)
    hall.send(1, "move take 0")
    hall.send(0, "coach")
    assert hall.moves == []
    assert "Mách nước" not in hall.screen(0).html
    seen = hall.screen(0)
    match = hall.table.match
    position = match.game.to_dict()
    other = next(kind for kind in ("kiwi", "mango") if kind not in position["hands"][1])
    position["bag"][position["bag"].index(other)] = position["hands"][1][0]
    position["hands"][1] = [other]
    theirs, match.game = hall.screen(1), gamecore.from_dict(position)
    hall.table.redraw()
    assert hall.screen(0) == seen
    assert hall.screen(1) != theirs


def test_a_press_sent_again_after_a_restart_counts_once(hall):
    hall.deal("tropichaos", 2, 2)
    hall.send(0, "move take 0")
    number = hall.screen(1).number
    hall.send(1, "move take 1")
    hall.send(0, "move take 2")
    before = hall.screen(1)
    hall.restart()
    hall.send(1, "move take 1", number=number)
    assert hall.moves == ["take 0", "take 1", "take 2"]
    assert hall.screen(1)[:2] == before[:2]


def test_a_bot_moves_by_the_servers_clock_which_a_pause_stops(hall):
    hall.deal("tropichaos", 1, 2)
    hall.send(0, "move take 0")
    hall.send(0, "tick", 9000)
    hall.teacher("paused yes")
    hall.wait(60_000)
    hall.teacher("paused no")
    hall.wait(500)
    assert len(hall.moves) == 1
    hall.wait(4000)
    assert len(hall.moves) == 2


def test_a_bot_plays_for_a_pupil_who_is_offline_or_idle_until_they_are_back(hall):
    hall.deal("tropichaos", 2, 2)
    unit = hall.table.units[0]
    hall.room.online[unit] = 0
    hall.wait(table.OFFLINE - 500)
    assert hall.moves == []
    hall.wait(3000)
    assert len(hall.moves) == 1
    hall.room.online[unit] = 1
    hall.wait(turns.TurnTable.PATIENCE + 5000)
    assert len(hall.moves) == 2
    assert "back" in OFFER.findall(hall.screen(1).html)
    hall.send(1, "back")
    assert hall.table.match.people == [0, 1]


def test_a_table_with_nobody_online_waits(hall):
    hall.deal("jungle_speed", 2, 4)
    hall.room.online.clear()
    hall.wait(60_000)
    assert hall.moves == []


@pytest.mark.parametrize("game", ["tropichaos", "jungle_speed"])
def test_a_game_that_nobody_touches_still_ends(hall, game):
    hall.deal(game, 2, 3, level="medium", minutes=1)
    hall.wait(400_000)
    hall.restart()
    assert hall.table.match.is_over
    assert "thắng!" in hall.screen(0).html
    assert OFFER.findall(hall.screen(0).html) == ["review", "rules"]
    hall.send(0, "review")  # a bot played for this pupil, who is blamed for nothing
    assert OFFER.findall(hall.screen(0).html) == ["result", "replay 0"]


def test_a_pupil_looks_up_a_rule_while_the_others_play_and_is_told_of_their_turn(hall):
    hall.deal("tropichaos", 2, 2)
    number = hall.screen(1).number
    hall.send(1, "rules")
    assert "data-rule" not in hall.screen(0).html
    assert "Đến lượt bạn rồi" not in hall.screen(1).html
    hall.send(0, "move take 0")
    hall.table.press(1, Input("search", number, fields={"q": "bằng điểm thì ai thắng"}))
    assert re.findall(r'data-rule="(\w+)"', hall.screen(1).html)[0] == "T15"
    assert "Đến lượt bạn rồi" in hall.screen(1).html
    hall.send(1, "close")
    hall.send(1, "move take 0")
    assert hall.moves == ["take 0", "take 0"]


def test_the_public_screen_is_the_same_whatever_the_hands_hold(hall):
    hall.deal("tropichaos", 2, 2)
    screens = []
    for fruit in ("kiwi", "mango"):
        sold = [{"spring": fruit}] * 2
        hall.table.match.game = tropichaos.position(hand=fruit, others=[fruit], sold=sold)
        hall.table.redraw()
        screens.append(seen := hall.table.public())
    assert screens[0] == seen
    assert "Số00" in seen.html
    assert "Số00" not in hall.table.public(("A", "B")).html
    assert not OFFER.findall(seen.html)


def test_a_watcher_of_a_race_has_nothing_to_press(hall):
    hall.race(DUEL, 3)
    assert (OFFER.findall(hall.table.public().html), hall.table.public().timer) == ([], None)
    hall.send(0, "move grab 0", 600)
    hall.wait(2500)
    assert "0,60" in hall.table.public().html
    assert not OFFER.findall(hall.table.public().html)


def test_each_pupil_reviews_their_own_fouls_and_replays_them(hall):
    hall.race(CALM, 3)
    hall.send(1, "move grab 1", 600)
    hall.wait(2500)
    hall.teacher("tab tables", "stop", "sure yes")
    hall.restart()
    for seat in (0, 1):
        hall.send(seat, "review")
    assert "không giành nhầm" in hall.screen(0).html
    assert "Nước thứ 1." in hall.screen(1).html and "Bạn giành nhầm" in hall.screen(1).html
    hall.send(1, "replay 0")
    hall.send(1, "step next")
    assert "nước thứ 1 trong 1" in hall.screen(1).html
    assert "không giành nhầm" in hall.screen(0).html
    hall.send(1, "close")
    hall.send(1, "result")
    assert "Hòa rồi" in hall.screen(1).html


def test_the_coach_reviews_what_a_pupil_played(hall):
    hall.deal("tropichaos", 2, 2)
    game = tropichaos.position(hand="kiwi kiwi kiwi kiwi", others=["mango"], marker=11)
    hall.table.match.start = hall.table.match.game = game
    hall.send(0, "move take 0")
    hall.teacher("tab tables", "stop", "sure yes")
    for seat in (0, 1):
        hall.send(seat, "review")
    assert "Nước thứ 1.</b> Bạn đã lấy" in hall.screen(0).html
    assert "Nước thứ" not in hall.screen(1).html


def test_the_quicker_hand_wins_over_a_slow_line_and_a_restart(hall):
    hall.race(DUEL, 3)
    number = hall.screen(0).number
    hall.wait(600)
    hall.send(0, "move grab 0", 600)
    hall.wait(900)
    hall.restart()
    hall.send(0, "move grab 0", 600, number)
    hall.send(1, "move grab 1", 500, number)
    hall.wait(2500)
    assert hall.moves == ["grab 1"]
    hall.send(2, "move grab 2", 900, number)  # it would have been a foul
    assert all(time in hall.screen(0).html for time in ("0,50", "0,60", "0,90"))
    hall.wait(race.HOLD)
    assert hall.moves == ["grab 1"]
    assert "move flip 0" in OFFER.findall(hall.screen(0).html)


@pytest.mark.parametrize(("lead", "winner"), [(20, "grab 0"), (-20, "grab 1")])
def test_a_slow_line_decides_no_race_against_a_bot(hall, lead, winner):
    hall.race(DUEL, 1)
    ms = hall.table.match.bot(1).plan(hall.table.match.game.view(1)).ms - lead
    hall.wait(ms + 1000)
    hall.send(0, "move grab 0", ms)
    hall.wait(100)
    assert hall.moves == [winner]


def test_a_flip_is_quick_on_quick_lines(hall):
    hall.race(CALM, 3)
    for seat in range(3):
        hall.send(seat, "tick", 1)
    hall.wait(700)
    hall.send(0, "move flip 0", 700)
    hall.wait(100)
    assert hall.moves == ["flip 0"]


@pytest.mark.parametrize(("ms", "played"), [(600, "grab 2"), (800, "flip 0")])
def test_a_flip_waits_for_a_slow_line(hall, ms, played):
    hall.race(CALM, 3)
    hall.send(1, "tick", 1)
    hall.wait(700)
    hall.send(0, "move flip 0", 700)
    hall.wait(300)
    hall.send(2, "tick", 1)
    number = hall.screen(2).number
    hall.wait(ms)
    hall.send(2, "move grab 2", ms, number)
    hall.wait(1000)
    assert hall.moves == [played]
    # The wait is on the game's clock, unless a foul has given the round's time back.
    assert (hall.table.race.clock.played >= 1600) == (played == "flip 0")


@pytest.mark.parametrize(("ms", "arrives"), [(0, 0), (40, 0), (249, 0), (300, 2700)])
def test_an_impossible_time_cannot_win(hall, ms, arrives):
    hall.race(DUEL, 3)
    hall.wait(min(arrives, 800))
    hall.send(0, "move grab 0", 800)
    hall.wait(max(arrives - 800, 0))
    hall.send(1, "move grab 1", ms)
    hall.wait(3000)
    assert hall.moves == ["grab 0"]


def test_a_flip_is_made_for_a_pupil_who_stalls_and_a_lone_foul_takes_no_time(hall):
    hall.race(CALM, 3)
    for seat in range(3):
        hall.send(seat, "tick", 1)
    hall.wait(4800)
    assert hall.moves == []
    hall.wait(500)
    assert hall.moves == ["flip 0"]
    assert "máy lật giúp bạn" in hall.screen(0).html
    hall.send(0, "move grab 0", 600)
    hall.wait(2500)
    assert (hall.moves, hall.table.race.clock.played) == (["flip 0", "grab 0"], 0)


def test_a_first_race_waits_until_everyone_has_read_even_through_a_restart(hall):
    hall.race(DUEL, 2, first_time=True)
    for rule in ("goal", "J3", "J5"):
        hall.wait(60_000)
        assert OFFER.findall(hall.screen(0).html) == [f"read {rule}"]
        assert not OFFER.findall(hall.table.public(("A", "B", "C")).html)
        hall.send(0, f"read {rule}")
        hall.restart()
        hall.send(0, "move grab 0", 600)
        hall.wait(table.READING - 1000)
        assert f"Chờ {hall.table.match.names[1]} đọc xong" in hall.screen(0).html
        assert "Chờ B đọc xong" in hall.table.public(("A", "B", "C")).html
        hall.send(1, f"read {rule}")
        hall.wait(race.RaceTable.BREATH + 100)
    assert (hall.moves, hall.table.race.clock.played, hall.table.match.people) == ([], 0, [0, 1])
    assert "Chạm xấp bài úp" in hall.screen(0).html
    assert "Chạm xấp bài úp" not in hall.screen(1).html
    hall.send(1, "move grab 1", 400)
    hall.wait(2500)
    assert OFFER.findall(hall.screen(0).html) == ["read J6"]


def test_one_who_never_reads_holds_up_a_first_game_only_once(hall):
    hall.join(2)
    hall.teacher("tab tables", "size 2", "first yes", "seat tropichaos")
    hall.send(0, "read goal")
    hall.wait(table.READING + 100)
    hall.send(0, "read T4")
    hall.wait(100)
    assert "Chạm 1 thẻ ở Chợ" in hall.screen(0).html
    hall.send(1, "back")
    assert "Chưa đến lượt bạn" in hall.screen(1).html


def test_no_pupil_cuts_the_count_of_three_short(hall):
    hall.race([["outward"], [], []], 3, all_flip=True)
    assert "gc-count" in hall.screen(1).html
    hall.send(1, "move flip-all", 300)
    hall.wait(2200)
    assert hall.moves == []
    hall.wait(2200)
    assert hall.moves == ["flip-all"]


def test_a_reload_does_not_start_a_hands_clock_again(hall):
    hall.race(DUEL, 3)
    hall.send(1, "tick", 1)
    hall.wait(900)
    hall.send(0, "move grab 0", 900)
    hall.send(1, "tick", 1)
    hall.wait(300)
    hall.send(1, "move grab 1", 300)
    hall.wait(2000)
    assert hall.moves == ["grab 0"]


def test_nobody_grabs_or_flips_for_another_seat(hall):
    hall.race(DUEL, 3)
    hall.send(1, "move grab 0", 400)
    hall.send(1, "move flip 0", 400)
    hall.wait(4000)
    assert hall.moves == []


def test_a_device_that_paints_nothing_is_soon_not_waited_for(hall):
    hall.race(CALM, 3)
    for seat in (0, 1):
        hall.send(0, "tick", 1)
        hall.send(1, "tick", 1)
        hall.send(seat, f"move flip {seat}", 300)
        hall.wait(2200)
    assert hall.table.match.people == [0, 1]
    hall.send(2, "tick", 1)
    assert hall.table.match.people == [0, 1, 2]


def test_a_seat_follows_its_device_into_another_language(hall):
    hall.deal("tropichaos", 2, 2)
    assert "Đế cắm thẻ" in hall.html("Mẫu Số00")
    with speaking("en"):
        assert "Đế cắm thẻ" not in hall.html("Mẫu Số00")
