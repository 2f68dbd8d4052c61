"""Maths in a class: generated questions, the labs' marks and a teacher's own questions."""

import io
import re
from urllib.error import HTTPError
from urllib.parse import urlencode

import openpyxl
import pytest
from classing import Device, class_server
from lxml import html
from test_class_quiz import Quizzed
from test_class_room import COURSE, LIST, TROPICHAOS

from gameclass import export, server
from gameclass.report import Report
from gameclass.store.bank import Bank
from gamecore.activities import OFFER
from gamecore.labs import Answer

LAB = "vi/07-chiec-tui.ipynb"
TITLE = '=Bộ <i>mẫu</i> & "1"'
PASTED = """Câu 1. <b>Mẫu</b> {n}: 2 + 2 bằng mấy?
A. 3  B. 4  C. <u>5</u>
Đáp án: B
Câu 2. Một phần ba là bao nhiêu?
Đáp án: 1/3
Lời giải: Chia làm ba.
Câu 3. Câu này thiếu đáp án.
A. Có  B. Không"""


@pytest.fixture
def school(tmp_path):
    made = Quizzed(tmp_path)
    with made.db:
        server.use_list(made.room, LIST)
    for unit, device in enumerate("abc", 1):
        made.enter(device, f"as {unit}")
    yield made
    made.db.close()


def text(page):
    return " ".join(html.fromstring(f"<div>{page}</div>").text_content().split())


def bars(page):
    return [
        text(html.tostring(row, encoding="unicode")) for row in html.fromstring(page).iter("li")
    ]


def marks(school, index=0):
    found = Report(school.room).quizzes[index].marks
    return {unit: (mark.right, mark.out_of) for unit, mark in found.items()}


def cells(school):
    book = openpyxl.load_workbook(io.BytesIO(export.as_xlsx(Report(school.room))))
    return [cell for sheet in book for row in sheet.iter_rows() for cell in row]


def with_own(school):
    school.teacher("tab questions", "paste")
    school.teacher("preview", pasted=PASTED, title=TITLE)
    return school.teacher("keep", "sure yes")


def start_own(school, kind="own"):
    return school.teacher("tab quiz", "set game teacher", f"set kind {kind}", "start")


def test_a_quiz_asks_the_chosen_grade_and_topic_and_is_reported_by_kind(school):
    school.start("game probability", "grade 10", "topic counting")
    assert set(school.room.stage.rules) == {"P10", "P11"}
    for index in range(5):
        school.answer("a", index, right=index < 3)
        school.press("a", "next")
    assert marks(school) == {1: (3, 5)}
    assert {each.title for each in Report(school.room).rules} == {
        "Quy tắc nhân",
        "Chỉnh hợp và tổ hợp",
    }
    school.teacher("another yes", "set grade 6", "start")  # which has no counting
    assert set(school.room.stage.rules) == {"P1", "P2"}


def on_a_typed_step(school):
    page = next(p for p in COURSE.lessons[LAB].pages if isinstance(p.activity, Answer))
    school.teacher("tab lesson", f"lesson {LAB}")
    for device in "abc":
        school.press(device, f"page {page.id}")
    return page


def test_a_labs_question_earns_its_mark_at_the_first_try(school):
    page = on_a_typed_step(school)
    key = str(page.activity.answer)
    school.press("a", "check", "retry", answer=key)
    school.press("a", "check", answer="7/13")  # too late to cost anything
    school.press("b", "check", answer="7/13")
    school.press("b", "check", answer=key)
    school.press("c", "show", "retry", "check", answer=key)
    kinds = [type(each.activity).__name__ for each in COURSE.lessons[LAB].pages]
    total = kinds.count("Answer") + kinds.count("Choose")
    assert marks(school) == {1: (1, total), 2: (0, total), 3: (0, total)}
    assert any(str(cell.value).startswith("Thực hành: ") for cell in cells(school))


def test_the_teacher_sees_typed_answers_grouped_by_value_and_with_no_names(school):
    page = on_a_typed_step(school)
    for device, typed in ("a", "7/13"), ("b", "14/26"), ("b", "7/13"), ("c", "Lê Mẫu"):
        school.press(device, "check", answer=typed)
    for device in "bc":
        school.press(device, "check", answer=str(page.activity.answer))
    school.restart()
    shown = school.teacher("tab lesson", f"page {page.id}", "responses plain")
    assert bars(shown) == ["7/13 = 14/26 2 máy", f"{page.activity.answer} 2 máy lần đầu: 1"]
    assert not [pupil for pupil in LIST if pupil.name in text(shown)]
    assert [row[0] for row in bars(school.teacher("responses marked"))] == ["✕", "✓"]


@pytest.mark.parametrize("kind", ["Exercise", "Forbidden", "Predict", "Count", "Spot"])
def test_moves_and_options_are_seen_too_but_not_a_shown_solution(school, kind):
    page = next(p for p in COURSE.lessons[TROPICHAOS].pages if type(p.activity).__name__ == kind)
    school.teacher("tab lesson", f"lesson {TROPICHAOS}")
    presses = [given.press for given in page.activity.fresh().solve()]
    for device in "ab":
        school.press(device, f"page {page.id}", *presses)
    school.press("c", f"page {page.id}", "show", *["tick"] * 9)
    (row,) = bars(school.teacher(f"page {page.id}", "responses plain", "responses marked"))
    assert row.startswith("✓") and row.endswith("2 máy")


def test_a_paste_is_previewed_and_a_refused_question_is_mended_in_its_place(school):
    school.teacher("tab questions", "paste")
    assert "còn trống" in school.teacher("preview", pasted="")
    preview = text(school.teacher("preview", pasted=PASTED, title=TITLE))
    assert "Đọc được 2 trong 3 câu" in preview and "Dòng 7: Chưa có đáp án" in preview
    assert Bank(school.db).sets() == {}
    assert "Còn 1 câu chưa sửa" in school.teacher("keep")
    school.teacher("sure no", "paste")
    whole = PASTED + "\nCâu 4. Cuối?\nĐáp án: 4"
    assert 'value="Không"' in school.teacher("preview", "mend 2", pasted=whole)
    form = {"task": "Bảng:\n1\t2", "A": "Có", "B": "Không"}
    assert "Chưa có đáp án" in school.teacher("save", **form)
    assert "Đọc được 4 trong 4" in school.teacher("save", key="b", **form)
    assert "Đã lưu 4 câu" in school.teacher("paste", "preview", "keep")
    kept = [each.question for each in Bank(school.db).sets()[TITLE]]
    assert [each.key for each in kept] == ["B", "1/3", "B", "4"]
    assert kept[2].task == "Bảng:\n1 | 2"
    school.teacher("paste", "preview", pasted=PASTED + "\nĐáp án: A")
    assert "Đã lưu 1 câu. 2 câu đã có sẵn" in school.teacher("keep")


def test_a_question_that_is_mended_after_saving_goes_to_its_own_place(school):
    pasted = "Câu 1. Một?\nCâu 2. Hai?\nĐA: 2\nCâu 3. Ba?\nCâu 4. Bốn?\nCâu 5. Năm?\nĐA: 5"
    school.teacher("tab questions", "paste", "preview", "keep", "sure yes", pasted=pasted)
    school.teacher("write 2", "save", task="Năm?", key="5", explain="Bản sửa.")
    school.teacher("restore 1", "paste", "preview", "mend 0")
    for task, key in ("Một?", "1"), ("Ba?", "3"), ("Bốn?", "4"):
        school.teacher("save", task=task, key=key)
    assert "Đã lưu 3 câu" in school.teacher("keep")
    school.teacher("restore 2")  # an earlier wording has kept its place too
    (kept,) = Bank(school.db).sets().values()
    assert [each.question.key for each in kept] == [*"12345"]
    assert kept[-1].question.explain == "Bản sửa."


def test_own_questions_are_marked_and_an_edit_changes_no_past_mark(school):
    with_own(school)
    start_own(school)
    assert "<b>Mẫu</b> {n}" in text(school.html("a"))
    for device, option, typed in ("a", 1, "0,33"), ("b", 2, "2/6"), ("c", 0, "0,5"):
        school.press(device, f"choose {option}", "next")
        assert "1/3" not in school.html(device)
        school.press(device, "check", answer="một")
        assert "chưa đọc được" in school.html(device)
        school.press(device, "check", answer=typed)
    before = {1: (2, 2), 2: (1, 2), 3: (0, 2)}
    assert marks(school) == before
    given = bars(school.teacher("tab results", "keys 1"))
    assert given[1].startswith("✕ C. <u>5</u>")
    assert given[3:] == ["✓ 0,33 1 máy", "✓ 2/6 1 máy", "✕ 0,5 1 máy"]
    school.teacher("tab questions", "write 1")
    school.teacher("save", task="Đã sửa", A="3", B="4", key="a")
    school.teacher("remove 2")
    school.restart()
    assert marks(school) == before
    assert "Chưa đúng. Đáp án là “1/3”. Chia làm ba." in text(school.html("c"))
    assert not school.press("a", "next") and "Đúng 2 trong 2" in school.html("a")
    assert all(cell.data_type != "f" for cell in cells(school))
    slips = [p for p in OFFER.findall(school.teacher("tab lesson")) if p.startswith("slip")]
    assert "Mẫu" in school.teacher(slips[0]) or "phần ba" in school.teacher()


def test_teams_answer_with_options_and_with_numbers(school):
    with_own(school)
    school.teacher("tab quiz", "set game teacher", "set kind together")
    school.teacher("start", "members no", teams="3")
    one, two, three = (team.id for team in school.room.people.teams())
    school.teacher(f"enter 1.0 {one} 1")
    school.run("reveal")
    school.run("next")
    school.enter("team", f"as {one}")
    assert "chưa đọc được" in school.press("team", "check", answer="một")
    assert not school.press("team", "check", answer="2/6")
    for team, typed in (
        (two, "0,33"),
        (two, "0,5"),
        (three, "1/2"),
    ):  # a slip of the hand is mended
        page = school.teacher(f"enter 1.1 {team} typed", **{f"number{team}": typed})
    assert "Nhóm đã chọn 2/6" in school.html("team")
    assert "1/3" not in page + school.html("team")
    school.restart()
    school.teacher("tab quiz")
    school.run("reveal")
    assert school.room.stage.bars() == [("1/3", True, 1), ("1/2", False, 2)]
    assert "Đúng rồi" in school.html("team")
    assert re.findall(r"<b>(\d+%.*?)</b>", school.run("next")) == ["100% (1/1)", "33% (1/3)"]
    assert [mark.mark for mark in Report(school.room).quizzes[0].marks.values()] == [10, 0, 0]


def test_a_form_names_its_mistake_and_every_removal_can_be_taken_back(school):
    def tasks():
        return [k.question.task for kept in Bank(school.db).sets().values() for k in kept]

    school.teacher("tab questions", "write")
    refused = school.teacher("save", task="Câu mẫu", A="1", C="3", key="A")
    assert "Lựa chọn B trống" in refused and "Câu mẫu" in refused
    school.teacher("save", task="Câu mẫu", key="12")
    school.teacher("write")
    school.teacher("save", task="Câu sau", key="1")
    school.teacher("write 1")
    school.teacher("save", task="Câu đã sửa", key="13")
    school.teacher("remove all")
    assert tasks() == []
    school.restart()
    school.teacher("tab questions", "restore 2")
    assert tasks() == ["Câu đã sửa", "Câu sau"]
    school.teacher("open Bộ câu hỏi 1", "restore 1")
    assert tasks() == ["Câu mẫu", "Câu sau"]
    assert "Câu đã sửa" in school.teacher()


def test_a_set_prints_with_its_key_for_the_teacher_alone(tmp_path):
    with class_server(tmp_path) as running, Device(running, teacher=True) as teacher:
        teacher.press("tab questions", "paste")
        teacher.press("preview", "keep", "sure yes", pasted=PASTED, title=TITLE)
        address = f"{running.origin}/teacher/questions/%s?"
        paper, key = (
            html.fromstring(teacher.web.open(address % which + urlencode({"set": TITLE})).read())
            for which in ("paper", "key")
        )
        assert paper.findtext(".//h1") == TITLE
        assert "<u>5</u>" in paper.body.text_content() and "1/3" not in paper.body.text_content()
        assert [row[1].text for row in key.xpath("//tr[td]")] == ["B. 4", "1/3"]
        with Device(running) as pupil, pytest.raises(HTTPError, match="403") as refusal:
            pupil.web.open(address % "key" + urlencode({"set": TITLE}))
        refusal.value.close()
