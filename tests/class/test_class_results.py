"""Marks, exports and result files."""

import base64
import csv
import io
import json
import re
import unicodedata
from urllib.error import HTTPError

import pytest
from classing import Device, class_server
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import load_workbook
from support import SAMPLES

from gameclass import export, server, store
from gameclass.console import Console
from gameclass.course import Course
from gameclass.report import Report
from gameclass.room import Room
from gameclass.roster import Pupil
from gameclass.sockets import attempt
from gameclass.store.work import Where
from gamecore.activities import Input, result_file
from gamecore.activities.subjects import rule_titles
from gamecore.lessons.shelf import Shelf

COURSE = Course(Shelf())
NAMES = ["Lê Mẫu", "Lê Mẫu", "Nguyễn Văn Mẫu", "Thử Thị Hòa"]
SAMPLE = (SAMPLES / "result-v1-tropichaos.json").read_bytes()
DATA = json.loads(SAMPLE)


@pytest.fixture
def room(tmp_path):
    db = store.connect(tmp_path)
    room = Room(db, COURSE, server.STAGES)
    with db:
        room.people.use_list([Pupil(n, f"001{n}", name) for n, name in enumerate(NAMES, 1)])
    yield room
    db.close()


def quiz(room, rules, answers):
    """`answers` has, for each unit, a 1, 0 or space for each question."""
    made = room.work.set_quiz("own", "tropichaos", rules.split(), 0)
    for unit, marks in answers.items():
        for index, (rule, mark) in enumerate(zip(rules.split(), marks, strict=True)):
            if mark != " ":
                piece = room.work.piece(unit, "quiz", made, marked=True)
                room.work.note_answer(piece, index, rule, 0, 0, int(mark))


def teams(room, count):
    """Neighbours in the list are put together."""
    room.people.make_teams(count)
    made, pupils = [team.id for team in room.people.teams()], room.people.pupils()
    for index, pupil in enumerate(pupils if made else []):
        room.people.move(pupil.id, made[index * len(made) // len(pupils)])
    return made


def sheets(room):
    return load_workbook(io.BytesIO(export.as_xlsx(Report(room)))).worksheets


def marks(room):
    return list(sheets(room)[0].iter_rows(min_row=2, min_col=5, values_only=True))


def file(**changes):
    return json.dumps({**DATA, **changes}).encode()


def hand_in(room, *files):
    console = Console(room)
    console.press("tab results")
    number = console.number
    for content in files:
        fields = {"file_name": "Lê Mẫu.json", "file": base64.b64encode(content).decode()}
        press = Input("open", number, 1, fields)
        assert attempt(room, lambda press=press: console.press(press)) == ""
    assert len(console.panel.receipts) == len(files)
    return console


def test_unanswered_questions_are_wrong_but_no_answer_is_blank(room):
    quiz(room, "T9 T9 T10", {1: "110", 2: "1  ", 3: "000"})
    quiz(room, "T9", {})
    assert marks(room) == [(6.7, 2, 3), (3.3, 1, 1), (0, 0, 3), (None, None, None)]
    rules = list(sheets(room)[1].iter_rows(min_row=2, values_only=True))
    assert [(row[1], *row[3:]) for row in rules] == [("T9", 5, 3, 60, 1), ("T10", 2, 0, 0, 2)]


def test_half_a_tenth_rounds_up(room):
    quiz(room, "T9 " * 8, {1: "10000000"})
    assert marks(room)[0][0] == 1.3


def test_members_get_their_former_teams_result_after_their_own(room):
    first, second = teams(room, 2)
    quiz(room, "T9 T10", {first: "11", second: "10", 2: "00", 3: "0 "})
    teams(room, 1)
    room.people.set_absent(4, True)
    assert marks(room) == [(10, 2, 2, "Nhóm 1"), (0, 0, 2, None), (0, 0, 2, "Nhóm 2"), (None,) * 4]


def test_an_absence_blanks_the_marks_of_its_own_period_alone(room):
    team = teams(room, 1)[0]
    quiz(room, "T9", {team: "1"})
    room.people.set_absent(1, True)
    room.db.execute("UPDATE periods SET day = '2026-01-05'")
    room.new_period()
    assert not room.people.unit(1).absent
    quiz(room, "T9", {team: "1"})
    room.people.set_absent(2, True)
    assert [(row[0], row[4]) for row in marks(room)[:3]] == [(None, 10), (10, None), (10, 10)]
    assert sheets(room)[0]["D2"].value == "Vắng 05/01"


def test_a_teams_answer_counts_once_for_its_rule(room):
    quiz(room, "T9", {teams(room, 1)[0]: "0"})
    assert Report(room).rules[0][3:] == (1, 0, 4)


def test_a_team_with_no_members_is_a_row_and_classes_stay_apart(room):
    quiz(room, "T9", {1: "1"})
    room.open()
    quiz(room, "T9 T10", {teams(room, 2)[1]: "10"})
    teams(room, 0)
    assert list(sheets(room)[0].values)[1:] == [(None, None, "Nhóm 2", "Nhóm", 5, 1, 2)]


def test_progress_tells_done_from_shown_in_any_notebook(room):
    team = teams(room, 2)[0]
    steps = [(1, "a", "tried"), (1, "b", "shown"), (team, "a", "done"), (team, "b", "done")]
    steps += [(3, "a", "tried")]
    for unit, cell, status in steps:
        piece = room.work.piece(unit, "lesson", "lab", marked=False)
        room.work.note_step(piece, Where("lab", cell), (status, 0, False), 0, [])
    assert marks(room) == [(1, 1, "Nhóm 1"), (2, 0, "Nhóm 1"), (0, 0, None), (None,) * 3]


def test_names_and_codes_stay_text(room):
    room.open()
    names = ["=1+1", "+1", "-1", "@A1", "#N/A", "a;=1", '\t=1,"b"', "a\0\x1b\r\n\uffffb"]
    codes = ["0012", "12", "1E5", "1234567890123456", "=1", "HS01", "1/2", '0"&A1']
    room.people.use_list([Pupil(n, *pair) for n, pair in enumerate(zip(codes, names, strict=True))])
    sheet = sheets(room)[0]
    assert [cell.value for cell in sheet["B"][1:]] == codes
    assert [cell.value for cell in sheet["C"][1:]] == [*names[:6], '=1,"b"', "a b"]
    assert {cell.data_type for cell in sheet["B"] + sheet["C"]} == {"s"}
    assert sheet.freeze_panes == "D2"
    content = export.as_csv(export.by_pupil(Report(room)))
    assert content.startswith(b"\xef\xbb\xbfSTT,")
    _numbers, codes, names, _notes = zip(*csv.reader(io.StringIO(content.decode())), strict=True)
    assert names[1:] == ("'=1+1", "'+1", "'-1", "'@A1", "#N/A", "a;'=1", '\'=1,"b"', "a b")
    assert codes[1:5] == ('="0012"', "12", '="1E5"', '="1234567890123456"')
    assert codes[5:] == ("'=1", "HS01", '="1/2"', '0"&A1')


@pytest.mark.parametrize("game", ["tropichaos", "jungle-speed"])
def test_stored_seeds_keep_their_meaning(game):
    """If this fails, files that learners hold would be marked against other questions."""
    result = result_file.read((SAMPLES / f"result-v1-{game}.json").read_bytes())
    assert [n for n in range(34) if not result_file.is_right(result, n)] == [4, 9, 14, 19, 24, 29]


def test_a_file_counts_once_and_a_later_one_adds_what_is_new(room):
    early = file(answers=DATA["answers"][:5])
    room.people.set_absent(3, True)
    hand_in(room, early, early)
    assert marks(room)[2] == (None, 4, 5)
    changed = [[*DATA["answers"][0][:2], (DATA["answers"][0][2] + 1) % 2]]
    console = hand_in(room, SAMPLE, early, file(answers=changed), SAMPLE.decode().encode("utf-16"))
    assert [each.taken.new for each in console.panel.receipts] == [29, 0, 0, 0]
    assert marks(room)[2] == (None, 28, 34)


@pytest.mark.parametrize(
    ("name", "number", "unit", "said"),
    [
        (unicodedata.normalize("NFD", " NGUYỄN  văn\xa0mẫu"), None, 3, "Đã chấm 34 câu"),
        ("Thử Thị Hoà", 4, 4, "Đã chấm 34 câu"),
        ("Thử Thị Hòa", 1, 4, "số thứ tự trong tệp khác"),
        ("Thử Thị Hóa", None, 5, "chưa có trong lớp"),
        ("lê mẫu", 2, 2, "Đã chấm 34 câu"),
        ("Lê Mẫu", None, None, "2 em cùng tên"),
        ("Lê Mẫu", 3, None, "2 em cùng tên"),
    ],
)
def test_a_name_is_matched_to_the_list(room, name, number, unit, said):
    assert said in hand_in(room, file(name=name, number=number)).screen.html
    assert [each for done in Report(room).practice for each in done.marks] == [unit] * bool(unit)


def test_names_take_a_press_and_stay_text(room):
    console = hand_in(room, SAMPLE, file(name="<b>Mẫu</b>"), file(name="Lê Mẫu"))
    assert "Mẫu" not in console.screen.html
    assert "28 trong 34" not in console.screen.html
    html = console.press("private yes").html
    assert "3. Nguyễn Văn Mẫu" in html
    assert "đúng 28 trong 34 câu" in html
    assert "&lt;b&gt;Mẫu" in html
    assert "<b>Mẫu" not in html


BAD = {
    "trống": b"",
    "cắt dở": SAMPLE[:-30],
    "không phải là tệp kết quả": (SAMPLES / "practice-v1.json").read_bytes(),
    "1 MB": SAMPLE + b" " * 2**20,
    "bản mới hơn": file(version=2),
    "hơn 500": file(answers=[["T9", 1, 0]] * 501),
    "Câu thứ 2": file(name="Mẫu Mới", answers=[["T9", 1, 0], ["T9", 2, 9]]),
    "Câu thứ 1": file(answers=[["T7", 1, 0, {"track": ["summer"]}]]),
    "“name”": file(name="\ud800"),
}


@pytest.mark.parametrize("said", BAD)
def test_a_bad_file_is_refused_whole_and_the_batch_goes_on(room, said):
    console = hand_in(room, file(name="Thử Thị Hòa"), BAD[said], SAMPLE)
    assert said in console.panel.receipts[1].problem
    assert marks(room) == [(None,) * 3] * 2 + [(None, 28, 34)] * 2


def test_a_full_disk_is_not_reported_as_taken(room):
    console = hand_in(room)
    room.db.execute("PRAGMA max_page_count = 1")
    content = file(answers=[["T4", seed, 0] for seed in range(300)])
    press = Input("open", console.number, 1, {"file": base64.b64encode(content).decode()})
    assert attempt(room, lambda: console.press(press))
    assert "Chưa lưu được" in console.redraw().html
    assert room.trouble
    assert not Report(room).practice


ATOMS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5)
VALUES = st.recursive(
    ATOMS | st.sampled_from(["T7", "J5", "spring", "jungle_speed", 2**63]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.just("track"), inner),
    max_leaves=6,
)
SMALL = file(answers=DATA["answers"][-2:])
PLACES = st.integers(0, len(SMALL))


def with_part(index, value):
    row = list(DATA["answers"][-1])
    row[index] = value
    return file(answers=[row])


DAMAGED = st.one_of(
    st.builds(lambda at: SMALL[:at], PLACES),
    st.builds(lambda at, junk: SMALL[:at] + junk + SMALL[at + 1 :], PLACES, st.binary(max_size=3)),
    st.builds(lambda key, value: file(**{key: value}), st.sampled_from(list(DATA)), VALUES),
    st.builds(with_part, st.integers(0, 3), VALUES),
)


@settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=300,
    suppress_health_check=list(HealthCheck),
)
@given(DAMAGED)
@pytest.mark.slow
def test_damage_gets_a_refusal_and_changes_nothing(room, content):
    def stored():
        tables = ("units", "quizzes", "answers")
        return [room.db.execute(f"SELECT count(*) FROM {each}").fetchone()[0] for each in tables]

    before = stored()
    (receipt,) = hand_in(room, content).panel.receipts
    assert receipt.taken or (receipt.problem and stored() == before)


@pytest.mark.slow
def test_only_the_teacher_can_export(tmp_path):
    with class_server(tmp_path) as up, Device(up, teacher=True) as teacher, Device(up) as pupil:
        teacher.press("tab results", "open", file=base64.b64encode(SAMPLE).decode())
        assert "1 MB" in teacher.press("open", file_size=str(2**30))
        got = {}
        for name in ("results.xlsx", "pupils.csv", "rules.csv", "term.xlsx", "standings.csv"):
            if name == "term.xlsx":
                teacher.press("term yes")
            assert f'href="/teacher/export/{name}"' in teacher.html
            with teacher.web.open(f"{up.origin}/teacher/export/{name}") as reply:
                assert reply.headers.get_filename().startswith("Kết quả Lớp ngày")
                got[name] = reply.read()
            with pytest.raises(HTTPError, match="403"):
                pupil.web.open(f"{up.origin}/teacher/export/{name}")
    assert load_workbook(io.BytesIO(got["results.xlsx"])).active["F2"].value == 28
    assert ",,Nguyễn Văn Mẫu,,,28,34\r\n" in got["pupils.csv"].decode()
    assert "Tropichaos,T15," in got["rules.csv"].decode()


def three_periods(room):
    quiz(room, "T9 T10", {1: "11", 2: "1 ", 3: "00"})
    room.new_period()
    room.new_period()
    team = teams(room, 1)[0]
    quiz(room, "T9 T9 T10", {team: "101"})
    room.people.set_absent(2, True)


def test_the_term_is_exported_by_period_and_topic_in_the_lists_order(room):
    three_periods(room)
    periods, topics, _rounds = load_workbook(io.BytesIO(export.as_xlsx(Report(room), "term")))
    assert [row[2] for row in periods.values][1:] == NAMES
    assert [cell.value[:6] for cell in periods[1][4::3]] == ["Tiết 1", "Tiết 3", "Cả kỳ\n"]
    blank = (None,) * 3
    assert [row[4:] for row in periods.values][1:] == [
        (2, 2, 100, 2, 3, 67, 4, 5, 80),
        (1, 2, 50, *blank, 1, 2, 50),
        (0, 2, 0, 2, 3, 67, 2, 5, 40),
        (*blank, 2, 3, 67, 2, 3, 67),
    ]
    first = {
        head.split("\n")[0]: value
        for head, value, *_ in zip(*topics.values, strict=True)
        if "%" in head
    }
    titles = rule_titles()
    assert first == {
        "Tropichaos": 80,
        f"Tropichaos: {titles['T9']}": 67,
        f"Tropichaos: {titles['T10']}": 100,
    }


def test_the_terms_chart_has_the_class_and_after_a_press_each_pupil(room):
    def lines(html):
        tables = re.findall(r"<caption>(.*?)</caption>(.*?)</table>", html, re.DOTALL)
        return {name: re.findall(r'"row">(\d+)</th> <td>(\d+)%', rows) for name, rows in tables}

    three_periods(room)
    console = Console(room)
    console.press("tab results")
    everyone = [("1", "50"), ("3", "67")]
    assert lines(console.press("term yes").html) == {"Mọi chủ đề": everyone}
    assert "Mẫu" not in console.screen.html
    console.press("private yes")
    assert lines(console.press("pupil 2").html) == {"2. Lê Mẫu": [("1", "50")], "Cả lớp": everyone}
    index = console.panel.listed.index(("Tropichaos", rule_titles()["T9"]))
    assert lines(console.press(f"topic {index}").html) == {
        "2. Lê Mẫu": [("1", "100")],
        "Cả lớp": [("1", "67"), ("3", "50")],
    }
    assert "Mẫu" not in console.press("private no").html
    room.people.set_absent(1, True)  # which leaves two, whose marks the class's would give away
    assert lines(console.redraw().html)["Mọi chủ đề"] == everyone[:1]
