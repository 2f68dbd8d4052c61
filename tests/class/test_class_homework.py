"""The teacher sets homework, and pastes the chat that it comes back in."""

import asyncio
import base64
import html
import json
import re

import pytest
from test_class_results import file, room, sheets  # noqa: F401
from test_homework import FIRST, slips
from tornado import web
from tornado.httpclient import HTTPRequest
from tornado.httpserver import HTTPServer
from tornado.netutil import bind_sockets
from tornado.websocket import websocket_connect

from gameclass import server
from gameclass.console import Console
from gameclass.door import Door
from gameclass.homework import chat, site
from gameclass.sockets import attempt
from gamecore.activities import Input, quiz
from gamecore.activities.homework import codes
from gamecore.lessons.shelf import Shelf
from gamecore.probability import syllabus
from gamesite.links import page_of


class Teacher:
    def __init__(self, opened):
        self.room, self.console = opened, Console(opened)
        self.press("tab homework")

    def press(self, *presses, **fields):
        for press in presses:
            assert press in self.console.offers()
            given = Input(press, self.console.number, 1, fields)
            self.error = attempt(self.room, lambda given=given: self.console.press(given))
            self.html = self.console.redraw().html
        return " ".join(html.unescape(re.sub("<.*?>", " ", self.html, flags=re.S)).split())

    def assign(self, *choices):
        """An `add` replaces the topics that the form starts with."""
        self.press(*["new yes"] if "new yes" in self.console.offers() else [])
        cleared = False
        for choice in choices:
            if choice.startswith("add") and not cleared:
                cleared = self.clear()
            self.press(choice)
        self.press("assign")
        return codes.read_homework(re.search('"homework-code">(.*?)<', self.html)[1])

    def clear(self):
        while drops := sorted(press for press in self.console.offers() if press.startswith("drop")):
            self.press(drops[0])
        return True

    def paste(self, *lines):
        return self.press("collect", chat="\n".join(lines))


@pytest.fixture
def teacher(room):  # noqa: F811
    return Teacher(room)


def handed(work, number, marks, attempt=0):
    """The code for these answers: 1 is right, 0 wrong and a space left out."""
    answers = []
    for question, mark in zip(work.variant(number, attempt), marks.ljust(work.size), strict=True):
        right = [option.right for option in quiz.ask(work.subject, *question).options]
        answers.append(None if mark == " " else right.index(mark == "1"))
    return codes.grouped(codes.HandIn(work.tag, number, tuple(answers), attempt).code)


def exported(teacher):
    return list(sheets(teacher.room)[0].iter_rows(min_col=5, values_only=True))


def test_a_mistyped_code_with_no_words_before_it_has_no_empty_quote(teacher):
    work = teacher.assign("add T9")
    one, two = handed(work, 1, "1"), handed(work, 2, "1")
    teacher.paste(one, two[:-1] + ("C" if two[-1] != "C" else "F"))
    assert "chép sai" in teacher.press("private yes")
    assert "<q>" not in teacher.html


def test_a_chat_is_marked_and_exported(teacher):
    work = teacher.assign("subject probability", "add P1 P2", "add P6")
    assert work.topics == {"P1", "P2", "P6"}
    one, two, three = handed(work, 1, "1" * 7 + "000"), handed(work, 2, "1"), handed(work, 3, "11")
    wrong = three[:-1] + ("C" if three[-1] != "C" else "F")
    teacher.room.people.set_absent(2, True)
    lines = [
        f"[19:02] Cô Mẫu: Mã bài tập {codes.grouped(work.code)}, gọi 0900 000 000 nếu cần nhé",
        f"[19:30] Lê Mẫu: em nộp ạ:{one}.",
        f"Mẹ bé Mẫu: {two.lower().replace('-', ' ')} 20:15",
        f"Văn Mẫu: {wrong} {one.replace('-', '')}",
    ]
    said = teacher.paste(*lines)
    assert "Đã chấm 2 mã mới. 1 mã lặp lại" in said
    assert f"{wrong} Mã ở dòng 4 bị chép sai" in said
    assert said.count("chép sai") == 1
    assert "Chưa nộp: 3, 4" in said
    assert "Mẫu" not in said
    assert "Chưa nộp: 3. Nguyễn Văn Mẫu, 4. Thử Thị Hòa" in teacher.press("private yes")
    assert "<q>20 15 Văn Mẫu</q>" in teacher.html  # and nothing of the code before
    assert "Đã chấm 0 mã mới. 3 mã lặp lại" in teacher.paste(*lines)
    headings, *rows = exported(teacher)
    assert headings[0] == "Bài về nhà 1: Xác suất, 10 câu\nĐiểm"
    assert rows == [(7, 7, 10), (1, 1, 1), (None,) * 3, (None,) * 3]


def test_each_attempt_is_marked_against_its_own_questions(teacher):
    work = teacher.assign("subject probability", "add P1 P2", "add P6")
    teacher.paste(
        *(handed(work, n, "1" * 9 + "0", tried) for n, tried in [(1, 0), (2, 1), (3, 347)])
    )
    assert exported(teacher)[1:4] == [(9, 9, 10)] * 3


def test_the_first_of_two_codes_counts_until_the_teacher_says_otherwise(teacher):
    work = teacher.assign("add T9", "size 5")
    assert "Mã nhận trước được tính" in teacher.paste(handed(work, 1, "10"), handed(work, 1, "111"))
    teacher.press("replace 1", "sure no")
    assert exported(teacher)[1] == (2, 1, 2)
    teacher.press("replace 1", "sure yes")
    assert exported(teacher)[1] == (6, 3, 3)
    teacher.press("replace 0", "sure yes")
    assert exported(teacher)[1] == (2, 1, 2)


def test_codes_of_other_homeworks_and_classes_are_told_apart(teacher):
    first, second = teacher.assign("add T9"), teacher.assign()
    said = teacher.paste(
        handed(first, 1, "1"), handed(second, 1, "11"), handed(second, 40, "1"), FIRST["hand_in"]
    )
    for words in ("Mã của Bài 1", "không có số 40", "không được giao trên máy này"):
        assert words in said
    with teacher.room.db:
        teacher.room.people.add("Mẫu Mới")
    teacher.press("tab results")
    teacher.press("open", file=base64.b64encode(file(name="Mẫu Mới")).decode())
    rows = exported(teacher)
    assert rows[1] == (1, 1, 1, 2, 2, 2, None, None, None)
    assert rows[5][6:] == (None, 28, 34)
    with teacher.room.db:
        teacher.room.change(name="<b>6A")
        teacher.room.open()
    other = Teacher(teacher.room)
    other.assign("add T9")
    assert "Mã của lớp khác: <b>6A" in other.paste(handed(first, 2, "1"))


def test_the_chosen_topics_outlast_a_restart(teacher):
    teacher.press("subject jungle_speed")
    teacher.clear()
    teacher.press("add J5", "size 15")
    teacher.console.keep_place()
    teacher.console = Console(teacher.room)
    assert teacher.assign()[:3] == ("jungle_speed", {"J5"}, 15)


def test_every_mistyped_code_is_named_and_none_is_taken():
    code, tag = codes.plain(FIRST["hand_in"]), codes.read_homework(FIRST["code"]).tag
    dropped = {code[:at] + code[at + 1 :] for at in range(len(code))}
    doubled = {code[: at + 1] + code[at:] for at in range(len(code))}
    for wrong in sorted(slips(code) | dropped | doubled):
        for typed in (wrong, codes.grouped(wrong)):
            (found,) = filter(None, chat.search(f"Dạ\nEm nộp {typed} ạ", [tag]))
            assert (found.line, found.text, found.hand_in) == (2, typed, None)


def test_a_mistyped_code_is_named_with_words_attached():
    wrong, tag = FIRST["hand_in"][:-1], codes.read_homework(FIRST["code"]).tag
    (found,) = filter(None, chat.search(f"Em gửi mã{wrong}ạ", [tag]))
    assert (found.text, found.hand_in) == (wrong, None)


def test_a_code_is_found_however_it_is_spaced():
    code = codes.plain(FIRST["hand_in"])
    spaced = " ".join(code), f"{code[:9]}\r\n{code[9:]}", f"“{code.replace('0', 'o')}”"
    around = "{}ạ", "mã{}", "Mã{}Ạ", "ma{}a", "em nộp{}nhé cô", "{}a\u0323", "{} 000", "{}\n00:15"
    written = code.lower(), FIRST["hand_in"]
    for typed in (*spaced, *(each.format(form) for each in around for form in written)):
        assert [found.text for found in chat.search(typed, []) if found] == [FIRST["hand_in"]]


@pytest.mark.parametrize("piece", ["N ", "f\n", "F", "\u0301\u0323"])
def test_a_chat_costs_a_few_checks_for_each_character(piece, monkeypatch):
    checked, read = [], codes.read_hand_in
    monkeypatch.setattr(codes, "read_hand_in", lambda code: checked.append(code) or read(code))
    assert not any(each and each.hand_in for each in chat.search(piece * 2000, ["0000"]))
    assert len(checked) <= 4 * 2000


@pytest.mark.parametrize(
    ("name", "grade"), [("Lớp 10A2", 10), ("7/1", 7), ("Lớp ngày 11/09/2026", 6)]
)
def test_the_form_starts_with_the_maths_of_the_classs_grade(teacher, name, grade):
    teacher.room.change(name=name)
    assert teacher.assign("subject probability").topics == set(syllabus.select(grade))
    assert teacher.assign("subject tropichaos", "size 15").topics == {
        *quiz.main_rules("tropichaos")
    }


def test_nothing_chosen_nothing_found_and_too_much_are_refused(teacher):
    teacher.clear()
    teacher.press("assign")
    assert "ít nhất một chủ đề" in teacher.error
    main = quiz.main_rules("tropichaos")
    assert len(teacher.assign("add " + " ".join(main), "size 5").topics) == 5
    for text, said in (("Chào cô", "Không thấy mã"), ("a" * (chat.SIZE_LIMIT + 1), "500000 ký tự")):
        teacher.paste(text)
        assert said in teacher.error


@pytest.mark.parametrize(
    ("typed", "link"),
    [
        (" mau.example/toan/ ", "https://mau.example/toan/{page}?code="),
        ("http://mau.example:81/index.html#a", "http://mau.example:81/{page}?code="),
        ("https://mau.example/open/vi/06-tra-luat.html", "https://mau.example/{page}?code="),
        ("https://mau.example/gamecore.html?a", "https://mau.example/gamecore.html?{page}&code="),
    ],
)
def test_the_sites_address_is_typed_once(teacher, typed, link):
    teacher.assign("add T9")
    assert 'class="qr"' not in teacher.html
    teacher.press("site", site=typed)
    teacher.press("site", site="javascript://<b>")
    assert "Địa chỉ chưa đúng" in teacher.error
    later = Teacher(teacher.room)
    code = codes.grouped(later.assign("add T4").code)
    assert (name := f"vi/{site.NOTEBOOK}.ipynb") in Shelf().paths()
    assert link.format(page=page_of(name)) + code in html.unescape(later.html)
    assert "<svg" in later.html


def test_the_results_are_gathered_in_pieces_and_then_not_summed_again(teacher, monkeypatch):
    works = [teacher.assign() for _week in range(3)]
    teacher.paste(*(handed(work, 1, "11") for work in works))
    teacher.press("tab results", "private yes")
    assert len(list(teacher.console.panel.gather())) >= len(works)
    monkeypatch.delattr("gameclass.panels.results.Report")
    assert teacher.console.redraw().html == teacher.html


@pytest.mark.parametrize("tab", ["results", "homework"])
@pytest.mark.slow
def test_a_pupil_is_answered_in_the_middle_of_an_import(teacher, tab, monkeypatch):
    opened, work = teacher.room, teacher.assign("add T9")
    if tab == "results":
        content = file(answers=[["T9", 7000 + seed, 0] for seed in range(500)])
        press, fields = "open", {"file": base64.b64encode(content).decode()}
    else:
        sent = [codes.HandIn(work.tag, number, (0,) * 10).code for number in range(1, 51)]
        press, fields = "collect", {"chat": "\n".join(sent)}
    made, ask, begun = [], quiz.ask, asyncio.Event()
    monkeypatch.setattr(quiz, "ask", lambda *a: (made.append(a), begun.set(), ask(*a))[-1])

    async def send(socket, serial, press, screen, **fields):
        message = {"id": serial, "press": press, "screen": screen["number"], "fields": fields}
        await socket.write_message(json.dumps(message))

    async def reply(socket, serial=None):
        while (screen := json.loads(await socket.read_message())).get("ack") != serial:
            pass
        return screen

    async def run():
        app = web.Application(server.ROUTES, room=opened, door=Door(opened), key="k")
        (listener,), http = bind_sockets(0, "127.0.0.1"), HTTPServer(app)
        http.add_socket(listener)
        origin = f"ws://127.0.0.1:{listener.getsockname()[1]}"
        cookie = {"Cookie": f"gamecore-teacher=k; gamecore-device={'d' * 24}"}
        desk, phone = [
            await websocket_connect(HTTPRequest(origin + path, headers=cookie))
            for path in ("/teacher/socket", "/socket")
        ]
        door = await reply(phone)
        await send(desk, 1, f"tab {tab}", await reply(desk))
        screen = await reply(desk, 1)
        for serial in (2, 3):  # as a page does that has lost its line
            await send(desk, serial, press, screen, **fields)
        await begun.wait()
        await send(phone, 1, "code", door, code=opened.code)
        assert (await reply(phone, 1))["html"] != door["html"]
        marked_by_then = len(made)
        await reply(desk, 3)
        for socket in (desk, phone):
            socket.close()
            while await socket.read_message() is not None:
                pass
        http.stop()
        return marked_by_then

    assert asyncio.run(run()) < 250
    assert len(made) == 500
    stored = opened.db.execute("SELECT count(*) FROM answers").fetchone()[0]
    assert stored == (500 if tab == "results" else 40)
