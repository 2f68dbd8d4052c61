"""A teacher's mistake in a step is told in Vietnamese, in a notebook and on the class server."""

import re

import nbformat
import pytest
from nbclient import NotebookClient
from support import write_notebook

from gamecore.classroom.course import Course
from gamecore.engine import InvalidPosition
from gamecore.lessons.mistakes import in_words
from gamecore.lessons.shelf import Shelf
from gamecore.notebook import tropichaos

IMPORTS = "from gamecore.notebook import *"
OWN = Shelf().open("vi/10-tu-soan-bai.ipynb")
CODE = {cell.id: cell.source for cell in OWN.cells if cell.kind == "code"}
STEP = CODE["buoc-mau"]
GOAL, SEASON = "lambda game: game.scores()[0] == 4", 'season="summer"'
ASK = 'tropichaos.position(hand="kiwi"), task="?"'
EDITS = [
    ("kiwi", "banana", "'banana'.*kiwi, mango, pomegranate"),
    ("kiwi", "kiwi kiwi kiwi", "nhiều nhất 5 thẻ.* 6 thẻ"),
    (SEASON, 'season="hè"', "`season`.*spring, summer, autumn"),
    (SEASON, 'market="kiwi kiwi kiwi"', "ít nhất 2 loại"),
    (SEASON, 'market="kiwi"', "đúng 3 thẻ"),
    (SEASON, 'market="kiwi mango"', "đúng 3 thẻ"),
    (SEASON, "marker=40", "`marker`.* 0 đến 12"),
    (SEASON, SEASON + ", marker=1", "không ghi cả hai"),
    (SEASON, 'bag="kiwi " * 20', "22 thẻ 'kiwi'.*16"),
    (SEASON, 'others="kiwi"', r"dấu \[ \]"),
    (SEASON, "others=[]", "2 đến 5 người"),
    (SEASON, "penalties=[0, 0, 0]", "`penalties` cần 2"),
    (SEASON, 'market=["kiwi"]', "trong dấu nháy"),
    (SEASON, 'seson="summer"', "`seson`.*`season`"),
    ('hand="', '"', "cần có tên"),
    (SEASON, 'season="spring"', r"chưa đạt `goal`(.|\n)*1 \+ 1 = 2 điểm"),
    ("sell mango mango", "sell mango", "“sell mango”.*T11.*4 thẻ, là số chẵn"),
    ("sell mango mango", "sell xoài xoài", 'viết sai.*"sell mango mango"'),
    ('"sell mango mango"', '"take 0", "take 1"', r"replies=\[\]"),
    (GOAL, "4", "`goal` phải là một hàm"),
    ("scores()", "score()", "không có `score`.*scores"),
    ("scores()", "scores", "thiếu cặp ngoặc"),
    ("[0] == 4", "[2] == 4", "đếm từ 0"),
    ("== 4", "== 4 or 1 / (5 - len(game.hands[0])) < 0", "`goal` bị lỗi"),  # only after a take
    (f"goal={GOAL},", "", "thiếu `goal`"),
    ("hints", "hint", "`hint`.*`hints`"),
    ("tropichaos.position(", "dict(", "mở đầu bằng một thế bài"),
]
MISTAKES = [(STEP.replace(old, new), said) for old, new, said in EDITS] + [
    ('jungle_speed.position(draw=["7-pink", "3"])', "'7-pink'"),
    ('jungle_speed.position(draw=["99", "3"])', "99 lá"),
    ('Spot(tropichaos, task="?", options={"banana": ""}, test=bool)', "“banana”"),
    (f'Count({ASK}, moves=["sell mango"], answer=lambda g: 1)', "`moves` sai luật T10. Trên tay"),
    (f"Count({ASK}, answer=lambda g: 12)", "12.*`choices`"),
    (f"Count({ASK}, answer=lambda g: 1, explian='')", "`explain`"),
    (f'Predict({ASK}, options={{"A": bool}}, mistakes={{"B": ""}})', "`mistakes` có “B”"),
    (f'Predict({ASK}, options=["A"])', "`options` cần có dạng"),
]


@pytest.mark.parametrize(("source", "said"), MISTAKES, ids=range(len(MISTAKES)))
def test_a_mistake_is_named_in_vietnamese(source, said):
    with pytest.raises((ValueError, TypeError, AttributeError)) as caught:
        exec(f"{IMPORTS}\n{source}", {})
    text = in_words(caught.value)
    assert re.search(said, text)
    assert not re.search(r"\b(must|not|is|argument)\b", text)


def test_a_position_still_raises_its_own_class():
    with pytest.raises(InvalidPosition):
        tropichaos.position(hand="banana")


def test_in_a_kernel_the_cell_fails_with_no_traceback_and_other_errors_keep_theirs(tmp_path):
    path = tmp_path / "sample.ipynb"
    write_notebook(path, IMPORTS, "int('x')", *(source for source, said in MISTAKES))
    notebook, failed = nbformat.read(path, 4), []
    NotebookClient(
        notebook, allow_errors=True, on_cell_error=lambda cell, **more: failed.append(cell)
    ).execute()
    assert failed == notebook.cells[1:]
    (other,), *ours = (cell.outputs for cell in failed)
    assert "Traceback" in "".join(other.traceback)
    for (output,), (_source, said) in zip(ours, MISTAKES, strict=True):
        assert output.output_type == "error"
        assert len(output.traceback) == 2
        assert re.search(said, output.traceback[1].replace("\n", " "))


def test_a_class_takes_the_sample_step_and_says_why_it_skips_a_bad_one(tmp_path):
    bad = STEP.replace("kiwi", "banana")
    write_notebook(tmp_path / "sample.ipynb", "# Bài mẫu", CODE["chuan-bi"], STEP, bad)
    course = Course(Shelf(tmp_path))
    (page,) = course.lessons["sample.ipynb"].pages
    assert page.activity.rules == ["T11"]
    (note,) = (note for note in course.skipped if "sample.ipynb" in note)
    assert "Không thể có thế bài này" in note
    assert len(STEP.splitlines()) == 10
