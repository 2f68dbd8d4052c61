"""A table for friends, with no sockets and a made-up clock."""

import json
import re
import shutil
import time

import pytest
from friending import NAMES, next_presses
from support import SAMPLES

from gameclass import Refusal
from gameclass.friends import evening, hall
from gameclass.friends.visitor import Visitor
from gameclass.tables.table import OFFLINE
from gamecore.activities import OFFER, Input
from gamecore.drawing.faces import face


class Home:
    """A device is known by its guest's name."""

    def __init__(self, folder):
        self.folder, self.visitors = folder, {}
        self.restart()

    def restart(self):
        self.hall = hall.Hall(self.folder, "sample", seed="sample")
        self.booking = self.hall.open()
        self.booking.online.update(list(self.visitors))

    @property
    def evening(self):
        return self.booking.evening

    @property
    def match(self):
        return self.evening.table.match

    def screen(self, device):
        if device not in self.visitors:
            self.visitors[device] = Visitor(device, "http://sample.invalid/1")
            self.booking.online[device] = 1
        return self.visitors[device].screen(self.evening)

    def offers(self, device):
        return OFFER.findall(self.screen(device).html)

    def press(self, device, *presses, number=None, **fields):
        for press in presses:
            given = Input(press, number or self.screen(device).number, 0, fields)
            why = self.booking.change(lambda now, g=given: self.visitors[device].press(now, g))
        return why

    def join(self, *names):
        for name in names:
            assert not self.press(name, "name", name=name)

    def wait(self, ms):
        for _ in range(ms // 100):
            self.booking.change(lambda now: now.beat(100))

    def play_out(self):
        while not self.match.is_over:
            seat, presses, _move = next_presses(self.match)
            self.press(self.match.names[seat], *presses)


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path)


def test_the_first_to_join_is_the_host_whose_main_button_deals_tropichaos(home):
    home.join(*NAMES[:2])
    assert re.findall(r'gc-main"[^>]*press="(\w+)"', home.screen(NAMES[0]).html) == ["deal"]
    home.press(NAMES[1], "game jungle_speed", "remove 1", "deal")
    assert not home.evening.table
    number = home.screen(NAMES[0]).number
    home.press(NAMES[0], "deal", "deal", number=number)
    assert (home.match.start.name, home.match.names) == ("tropichaos", NAMES[:2])
    assert home.evening.epoch == 1


def test_the_hosts_choices_reach_the_game_and_bots_take_the_faces_that_are_left(home):
    home.press(NAMES[0], "face bear")
    home.join(*NAMES[:2])
    choices = "game jungle_speed", "set quick", "minutes 3", "bots 6", "level hard", "deal"
    home.press(NAMES[0], *choices)
    home.restart()
    assert [player.bot for player in home.match.players] == [None, None, *["hard"] * 6]
    assert home.match.names[2:] == ("Rùa", "Cáo", "Sóc", "Voi", "Khỉ", "Mèo")
    assert (home.match.game.rules.end, home.match.clock.minutes) == ("first", 3)
    for seat in (0, 1):
        drawn = home.evening.table.screen(seat).html
        assert face("Gấu") in drawn and face("Thỏ") in drawn


def test_a_host_who_is_alone_plays_a_bot(home):
    home.join(NAMES[0])
    home.press(NAMES[0], "deal")
    assert [player.bot for player in home.match.players] == [None, "easy"]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (" ", "Bạn gõ tên mình vào đã nhé."),
        ("bạn", "Bạn gõ tên mình vào đã nhé."),
        ("a" * 13, "Tên dài quá 12 chữ cái. Bạn gõ ngắn hơn nhé."),
        ("ma\u0302\u0303u  ba", "Bàn đã có người tên mẫu ba. Bạn chọn tên khác nhé."),
    ],
)
def test_a_name_is_refused_in_a_sentence(home, typed, said):
    home.join("Mẫu Ba")
    assert home.press("other", "name", name=typed) == said
    assert len(home.evening.guests) == 1


def test_a_name_stays_text_on_every_screen(home):
    home.join('<i>"&', NAMES[0])
    screens = [home.screen("stranger"), home.screen(NAMES[0])]
    home.press('<i>"&', "deal", "move take 0")
    screens += [home.screen(NAMES[0]), home.evening.table.public()]
    home.press('<i>"&', "stop")
    for screen in [*screens, home.screen(NAMES[0])]:
        assert "&lt;i&gt;&#34;&amp;" in screen.html and '<i>"' not in screen.html


def test_a_ninth_is_told_that_the_table_is_full_and_a_sixth_takes_turns_at_tropichaos(home):
    names = [f"Mẫu {n}" for n in range(8)]
    home.join(*names)
    assert "Bàn đã đủ 8 người rồi." in home.screen("ninth").html
    assert home.offers("ninth") == [f"ask {n}" for n in range(1, 9)]
    home.press(names[0], "deal", "move take 0", "stop")
    assert home.match.names == tuple(names[:5])
    home.press(names[0], "deal")
    assert set(names[5:]) < set(home.match.names)


def test_a_late_guest_watches_until_the_next_deal_which_another_begins(home):
    home.join(*NAMES[:2])
    home.press(NAMES[0], "deal", "move take 0")
    home.join(NAMES[2])
    assert home.evening.table.public().html in home.screen(NAMES[2]).html
    assert home.offers(NAMES[2]) == ["remove 3"]
    home.press(NAMES[2], "move take 1")
    assert len(home.match.moves) == 1
    first = home.match.start
    home.press(NAMES[0], "stop", "deal")
    assert home.match.names == (NAMES[1], NAMES[2], NAMES[0])
    assert home.match.start.bag != first.bag


def test_a_game_counts_once_in_the_tally_and_each_guest_reviews_it(home):
    home.join(*NAMES[:2])
    home.press(NAMES[0], "deal", "stop", "deal")  # with no move, the first counts for nothing
    home.play_out()
    home.restart()
    home.wait(200)
    scores = home.match.game.scores()
    tally = [(guest.games, guest.wins) for guest in home.evening.guests]
    assert scores[0] != scores[1]
    assert tally == [(1, score == max(scores)) for score in scores]
    home.press(NAMES[1], "review", "replay 0", "step next")
    assert "nước thứ 1 trong" in home.screen(NAMES[1]).html
    assert {"deal", "lobby", "review"} < set(home.offers(NAMES[0]))


def test_a_restart_gives_each_seat_back_and_a_press_sent_again_counts_once(home):
    home.join(*NAMES[:2])
    home.press(NAMES[0], "deal", "move take 0")
    number = home.screen(NAMES[1]).number
    home.press(NAMES[1], "move take 1")
    home.press(NAMES[0], "pick 0")
    before = [home.screen(name)[:2] for name in NAMES[:2]]
    home.restart()
    home.press(NAMES[1], "move take 1", number=number)
    assert [home.screen(name)[:2] for name in NAMES[:2]] == before


def test_a_locked_phone_keeps_its_seat_and_another_becomes_the_host(home):
    home.join(*NAMES[:2])
    home.press(NAMES[0], "deal")
    home.booking.online[NAMES[0]] = 0
    home.wait(OFFLINE + 3000)
    assert (len(home.match.moves), home.evening.host) == (1, 1)
    home.wait(evening.HOST_AWAY)
    home.booking.online[NAMES[0]] = 1
    home.wait(100)
    assert home.match.people == [0, 1]
    assert "stop" in home.offers(NAMES[1]) and "stop" not in home.offers(NAMES[0])


def test_a_host_who_leaves_is_replaced_at_once_and_sees_no_hand_on_coming_back(home):
    home.join(*NAMES[:2])
    home.press(NAMES[0], "deal", "move take 0", "remove 1")
    assert "stop" in home.offers(NAMES[1])
    home.join(NAMES[0])
    assert "Trên tay" not in home.screen(NAMES[0]).html


def test_a_second_browser_gets_the_seat_and_its_hand_only_when_the_host_agrees(home):
    home.join(*NAMES[:3])
    home.press(NAMES[0], "deal", "move take 0")
    seat = home.screen(NAMES[1])
    home.press("second", "name", "ask 2", "give 2", "name", name=NAMES[1].lower())
    home.press(NAMES[2], "give 2")
    assert home.offers("second") == ["keep 2"]
    home.press(NAMES[0], "keep 2", "give 2")
    assert home.screen(NAMES[1]) == seat
    home.press("second", "ask 2")
    home.press(NAMES[0], "give 2", "give 2")
    home.restart()
    assert home.screen("second")[:2] == seat[:2]
    assert "name" in home.offers(NAMES[1])


def test_anyone_gives_the_hosts_seat_back_and_one_who_is_alone_and_away_just_takes_it(home):
    home.join(NAMES[0])
    home.press("second", "name", "ask 1", name=NAMES[0])
    assert home.offers("second") == ["keep 1"]
    home.booking.online[NAMES[0]] = 0
    home.press("second", "keep 1", "ask 1")
    assert "deal" in home.offers("second")
    home.join(NAMES[1])
    home.press("third", "name", "ask 1", name=NAMES[0])
    home.press(NAMES[1], "give 1")
    assert "deal" in home.offers("third")


def test_a_failure_goes_back_to_what_was_stored(home, caplog):
    home.join(*NAMES[:2])
    home.press(NAMES[0], "deal", "move take 0")
    assert "gặp lỗi" in home.booking.change(lambda now: (now.clear(), 1 / 0))
    assert len(home.match.moves) == 1
    caplog.clear()


def test_a_game_goes_on_where_nothing_can_be_stored_and_says_so_once(tmp_path, caplog):
    (tmp_path / "file").touch()
    home = Home(tmp_path / "file")
    home.join(*NAMES[:2])
    home.press(NAMES[0], "deal", "move take 0")
    assert (len(home.match.moves), caplog.text.count("Chưa lưu được")) == (1, 1)


def test_an_idle_table_ends_and_leaves_no_file(home):
    home.join(NAMES[0])
    home.hall.sweep(time.time() + hall.IDLE - 60)
    assert home.hall.bookings
    home.hall.sweep(time.time() + hall.IDLE + 60)
    assert not home.hall.bookings and not list(home.folder.iterdir())


def test_tables_are_limited_and_an_empty_one_is_used_again(home):
    for _ in range(hall.TABLE_LIMIT):
        booking = home.hall.open(another=True)
        assert home.hall.open(another=True) is booking
        booking.evening.join("sample", NAMES[0], "")
    with pytest.raises(Refusal, match="đủ 100 bàn"):
        home.hall.open(another=True)


def with_sample(folder, **changes):
    saved = json.loads((SAMPLES / "table-v1.json").read_bytes())
    (folder / "table-1.json").write_text(json.dumps(saved | changes), encoding="utf-8")


def test_the_sample_opens_whole(tmp_path):
    with_sample(tmp_path, touched=time.time())
    home = Home(tmp_path)
    assert [(g.name, g.face, g.games) for g in home.evening.guests] == [
        (NAMES[0], "rabbit", 1),
        (NAMES[1], "bear", 1),
    ]
    assert list(map(str, home.match.moves)) == ["take 0", "take 1"]
    assert "drop 0" in home.offers(NAMES[1])


def test_an_old_table_is_deleted_and_a_damaged_or_newer_file_is_named_and_kept(tmp_path, caplog):
    with_sample(tmp_path, version=2)
    shutil.move(tmp_path / "table-1.json", tmp_path / "table-2.json")
    (tmp_path / "table-3.json").write_text('{"format', encoding="utf-8")
    with_sample(tmp_path, touched=0)
    assert not hall.Hall(tmp_path, "sample").bookings
    assert sorted(file.name for file in tmp_path.iterdir()) == ["table-2.json", "table-3.json"]
    assert "table-2.json" in caplog.text and "table-3.json" in caplog.text


def test_a_first_game_teaches_each_rule_once_through_a_restart_and_a_rematch(tmp_path):
    home = Home(tmp_path)
    home.join(*NAMES[:2])
    home.press(NAMES[0], "first yes", "deal")
    for rule in ("goal", "T4"):
        home.press(NAMES[0], f"read {rule}")
        home.restart()
        assert [f"read {rule}" in home.offers(name) for name in NAMES[:2]] == [False, True]
        home.press(NAMES[1], f"read {rule}")
        home.wait(100)
    home.press(NAMES[0], "stop", "deal")
    assert "Chạm 1 thẻ ở Chợ" in home.screen(NAMES[0]).html
