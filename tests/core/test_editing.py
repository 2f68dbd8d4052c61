"""A teacher copies our notebooks, edits them and adds their own."""

import io
import json
import re
import shutil
import sqlite3
from contextlib import closing
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import docx
import nbformat
import pytest
from support import JUNGLE, SAMPLES, TROPICHAOS, app, write_notebook
from test_class_room import COURSE, LIST, Class

from gameclass import Refusal, export, server, store
from gameclass.course import Course
from gameclass.handouts import plans
from gameclass.panels.tallies import Tallies
from gameclass.panels.teaching import missed_most
from gameclass.report import Report
from gamecore.hosts import cli, pages
from gamecore.hosts.linking import Links
from gamecore.lessons import shelf as shelves
from gamecore.lessons.editions import editions
from gamecore.lessons.links import step_links
from gamecore.lessons.shelf import BUILT_IN, PUBLISHED, Shelf, copy_ours, fingerprint

ENGLISH, GUIDE = "en/01-hoc-tropichaos.ipynb", "vi/10-tu-soan-bai.ipynb"


@pytest.fixture
def folder(tmp_path):
    copy_ours(tmp_path / "bai-soan")
    return tmp_path / "bai-soan"


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def delete(path, *cells):
    notebook = nbformat.read(path, 4)
    assert set(cells) <= {cell.id for cell in notebook.cells}
    notebook.cells = [cell for cell in notebook.cells if cell.id not in cells]
    nbformat.write(notebook, path)


def buttons(shelf, kind="button"):
    return re.findall(
        rf'class="{kind}[^"]*"\s+href="[^"]*open/([^"]+)"', pages.home(shelf, Links("/"))
    )


class Some(Shelf):
    """Fewer notebooks, for a class that opens quickly."""

    def paths(self):
        return {n: p for n, p in super().paths().items() if not re.match(r"../0[2-9]", n)}


def test_every_notebook_of_ours_is_on_record():
    found = {each.name: fingerprint(each) for each in Shelf().all()[0] if each.name in PUBLISHED}
    assert found.keys() == PUBLISHED.keys()
    stale = [name for name in found if found[name] not in PUBLISHED[name]]
    assert not stale, "run: python start.py test --rewrite-outputs"


def test_the_first_releases_copies_stay_on_record():
    released = json.loads((SAMPLES / "published-v1.json").read_bytes())
    assert {name: PUBLISHED[name][:1] for name in released} == released


def test_a_copy_that_was_only_run_and_saved_is_ours(folder):
    notebook = nbformat.read(folder / TROPICHAOS, 4)
    notebook.metadata.update(widgets={}, language_info={"name": "python", "version": "3.13.1"})
    for cell in (each for each in notebook.cells if each.cell_type == "code"):
        cell.update(outputs=[], execution_count=7, metadata={"trusted": True, "scrolled": True})
        cell.source = cell.source.replace("\n", "\r\n") + "\r\n"
    notebook.cells.append(nbformat.v4.new_code_cell())
    (folder / TROPICHAOS).write_text(nbformat.writes(notebook), encoding="utf-8", newline="\r\n")
    assert list(Shelf(folder).paths().items()) == list(Shelf().paths().items())
    assert Shelf(folder).twin(TROPICHAOS, "en") == ENGLISH
    assert list(Course(Some(folder)).lessons) == [TROPICHAOS]


def test_a_copy_from_an_earlier_release_gives_way_and_is_renewed(folder, monkeypatch):
    edit(folder / GUIDE, "# Tự soạn bài", "# Tên cũ")
    edit(folder / JUNGLE, "Lật một lá nào!", "Lời của cô")
    earlier = fingerprint(shelves.Notebook(GUIDE, folder / GUIDE))
    monkeypatch.setitem(PUBLISHED, GUIDE, [earlier, *PUBLISHED[GUIDE]])
    assert Shelf(folder).open(GUIDE).title == "Tự soạn bài"
    copy_ours(folder)
    assert (folder / GUIDE).read_bytes() == (BUILT_IN / GUIDE).read_bytes()
    assert "Lời của cô" in (folder / JUNGLE).read_text(encoding="utf-8")


def test_text_written_into_one_of_our_instructions_is_announced(folder):
    shutil.copy(folder / GUIDE, copy := folder / "bai.ipynb")
    edit(copy, "# Tự soạn bài", "# Bài mẫu")
    assert Shelf(folder).all()[1] == []
    edit(copy, "Bạn không cần biết lập trình", "Các em đọc kỹ đề")
    (problem,) = Shelf(folder).all()[1]
    assert problem.startswith("Ô chữ thứ 2 của “bai.ipynb”") and "notebook-only" in problem


def test_an_untouched_copy_with_no_pictures_gains_them_and_one_that_has_them_is_left(folder):
    notebook = nbformat.read(folder / TROPICHAOS, 4)
    for cell in (each for each in notebook.cells if each.cell_type == "code"):
        cell.update(outputs=[], metadata={})
    nbformat.write(notebook, folder / TROPICHAOS)
    edit(folder / JUNGLE, '"execution_count": 1,', '"execution_count": 99,')
    run = (folder / JUNGLE).read_bytes()
    copy_ours(folder)
    assert (folder / TROPICHAOS).read_bytes() == (BUILT_IN / TROPICHAOS).read_bytes()
    assert (folder / JUNGLE).read_bytes() == run


@pytest.mark.parametrize("settings", ['"gamecore"', '"lost"'])
def test_an_edited_lesson_keeps_its_place(folder, settings):
    edit(folder / TROPICHAOS, "rồi bấm Bán.", "rồi bán đi.")
    edit(folder / TROPICHAOS, '"gamecore"', settings)
    shelf = Some(folder)
    assert buttons(Shelf(folder)) == buttons(Shelf())
    assert shelf.twin(TROPICHAOS, "en") is None
    course = Course(shelf)
    assert list(course.lessons) == [TROPICHAOS]
    assert course.lessons[TROPICHAOS].pages[0].activity.task.endswith("rồi bán đi.")


@pytest.mark.parametrize("in_checkout", [True, False])
@pytest.mark.slow
def test_saved_and_duplicated_notebooks_are_the_teachers_own(folder, monkeypatch, in_checkout):
    home, links = buttons(Shelf()), step_links(Shelf())
    own = {
        "vi/00-ban-sao.ipynb": TROPICHAOS,
        "vi/01-hoc-tropichaos-Copy1.ipynb": TROPICHAOS,
        "vi/bai-cua-toi.ipynb": GUIDE,
        "01-hoc-tropichaos.ipynb": TROPICHAOS,
    }
    for name, original in own.items():
        shutil.copy(folder / original, folder / name)
    if in_checkout:
        monkeypatch.setattr(shelves, "BUILT_IN", folder)
    given = None if in_checkout else folder
    assert buttons(Shelf(given)) == [*home, *own]
    assert buttons(Shelf(given), "button main") == [TROPICHAOS, JUNGLE]
    assert step_links(Shelf(given)) == links
    assert [
        n.name for n in pages.on_offer(Shelf(given))[0] if "home" in n.about and n.name in own
    ] == []
    lessons = Course(Some(given)).lessons
    assert list(lessons) == [TROPICHAOS, *own]
    assert len({lesson.title for lesson in lessons.values()}) == len(lessons)


STEP = """from gamecore.notebook import Predict, tropichaos
Predict(tropichaos.position(marker=2, bag="season kiwi"), task="Mùa gì?", moves=["take 0"],
    options={%s}, rules=["T7"])"""
SPRING = '"Mùa xuân": lambda game: game.season == "spring"'
SUMMER = '"Mùa hè": lambda game: game.season == "summer"'
ORIGINAL, SWAPPED = STEP % f"{SPRING}, {SUMMER}", STEP % f"{SUMMER}, {SPRING}"
DRAWS = 'from gamecore.labs import Draws\nDraws(task="Rút thẻ")'


class Own(Shelf):
    def paths(self):
        return {path.name: path for path in self.own.glob("*.ipynb")}


@pytest.fixture
def school(tmp_path):
    """Its first pupil got the question wrong, and then right."""

    def course(*cells):
        write_notebook(tmp_path / "mau.ipynb", "# Bài mẫu", *cells)
        return Course(Own(tmp_path))

    made = Class(tmp_path, course(ORIGINAL, DRAWS))
    made.reopen = lambda *cells: made.restart(course(*cells))
    with made.db:
        server.use_list(made.room, LIST)
    made.enter("a", "as 1", "choose 0", "retry", "choose 1")
    yield made
    made.db.close()


def standing(school):
    """The tick on the pupil's page, steps done in the export, and the rules that were missed."""
    columns = export.by_pupil(Report(school.room))
    done = [column.values[0] for column in columns if column.heading == "Số bước xong"]
    return school.door.screen("a")[1].status, done, [m.rule for m in missed_most(school.room)]


def test_a_reworded_step_keeps_its_tick(school):
    school.reopen(ORIGINAL.replace("Mùa gì?", "Mùa nào?").replace("Mùa hè", "Mùa hạ"), DRAWS)
    assert standing(school) == ("done", [1], ["T7"])
    assert "Đúng rồi!" in school.html("a") and "Mùa hạ" in school.html("a")


def test_a_changed_step_starts_afresh_and_undoing_brings_the_work_back(school):
    school.reopen(SWAPPED, DRAWS)
    assert standing(school) == ("", [], [])
    assert not re.search("Đúng rồi|Chưa đúng", school.html("a"))
    school.press("a", "choose 1")
    assert standing(school) == ("tried", [0], ["T7"])
    school.reopen(ORIGINAL, DRAWS)
    assert standing(school) == ("done", [1], ["T7"])
    assert "Đúng rồi!" in school.html("a")


CHOOSE = """from gamecore.notebook import Choose
Choose("Có", task="Túi có kiwi không?", options={"Có": "", "Không": "Có chứ"}, rules=["T7"])"""


def test_a_choose_keeps_work_of_the_first_editions_until_it_is_rewritten(school, monkeypatch):
    with monkeypatch.context() as earlier:
        halves = lambda notebook: {cell: e[:8] for cell, e in editions(notebook).items()}  # noqa: E731
        earlier.setattr("gameclass.course.editions", halves)
        school.reopen(CHOOSE, DRAWS)
        school.press("a", "choose 1", "retry", "choose 0")
    school.reopen(CHOOSE, DRAWS)
    assert standing(school) == ("done", [1], ["T7"])
    school.reopen(CHOOSE.replace("kiwi", "xoài"), DRAWS)
    assert standing(school) == ("", [], [])
    school.reopen(CHOOSE, DRAWS)
    assert standing(school) == ("done", [1], ["T7"])


def test_a_control_character_in_a_lesson_stops_no_plan(folder):
    edit(folder / TROPICHAOS, 'task=\\"', 'task=\\"\\\\x0b\\\\x01Mẫu ')
    edit(folder / TROPICHAOS, '"## ', '"## \\u0008')
    made = docx.Document(io.BytesIO(plans.finished("giao-an-tropichaos", "docx", Shelf(folder))))
    assert "Mẫu " in made.element.xml


def test_a_deleted_step_no_longer_counts(school):
    school.press("a", "page c2", *["again"] * 20)
    assert (standing(school)[1], len(Tallies(school.console).received())) == ([2], 1)
    school.reopen("## Chỉ còn chữ", DRAWS)
    assert standing(school)[1:] == ([1], [])
    school.reopen(ORIGINAL, "## Chỉ còn chữ", DRAWS)  # a new cell, in which nobody has drawn
    assert (standing(school)[1], Tallies(school.console).received()) == ([1], [])


def test_a_notebook_left_at_home_keeps_the_marks_that_last_counted(school):
    school.reopen(SWAPPED, DRAWS)
    school.press("a", "choose 0")
    school.restart(COURSE)
    assert standing(school)[1] == [1]


def stored(folder, sample):
    with closing(sqlite3.connect(folder / store.FILE)) as db:
        db.executescript((SAMPLES / sample).read_text(encoding="utf-8"))
        return list(db.iterdump())


def tables(db):
    names = [row[0] for row in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
    facts = ("table_info", "foreign_key_list")
    return {n: [tuple(r) for f in facts for r in db.execute(f"PRAGMA {f}({n})")] for n in names}


def test_a_database_is_copied_and_then_migrated_to_what_a_new_one_is(tmp_path):
    before = stored(tmp_path, "classes-v1.sql")
    for _start in range(2):
        with closing(store.connect(tmp_path)) as db, closing(store.connect(tmp_path / "b")) as new:
            assert tables(db) == tables(new)
    (backup,) = (tmp_path / "backups").iterdir()
    with closing(sqlite3.connect(backup)) as copy:
        assert list(copy.iterdump()) == before
        assert copy.execute("PRAGMA user_version").fetchone() == (1,)


@pytest.mark.parametrize("sample", ["classes-v2.sql", "classes-v3.sql"])
def test_a_sample_opens_with_every_table(tmp_path, sample):
    stored(tmp_path, sample)
    with closing(store.connect(tmp_path)) as db, closing(store.connect(tmp_path / "b")) as new:
        assert tables(db) == tables(new)


def test_a_migration_that_fails_changes_nothing(tmp_path):
    stored(tmp_path, "classes-v1.sql")
    with closing(sqlite3.connect(tmp_path / store.FILE)) as db:
        db.execute("CREATE TABLE pieces (in_the_way)")
        before = list(db.iterdump())
    with pytest.raises(sqlite3.Error, match="pieces"):
        store.connect(tmp_path)
    with closing(sqlite3.connect(tmp_path / store.FILE)) as db:
        assert list(db.iterdump()) == before


@pytest.mark.parametrize("sample", ["classes-v1.sql", "classes-v2.sql", "classes-v3.sql"])
def test_stored_work_counts_until_its_step_changes(folder, sample):
    def counted(course):
        school.restart(course)
        school.room.open(1)
        done = [each.marks[1].done for each in Report(school.room).notebooks]
        return done, [each.rule for each in missed_most(school.room)]

    stored(folder, sample)
    school = Class(folder)
    edit(folder / TROPICHAOS, "scores()[0] > 0", "scores()[0] > 1")
    found = [counted(course) for course in (COURSE, Course(Some(folder)), COURSE)]
    assert found == [([1], ["T9"]), ([], []), ([1], ["T9"])]
    school.db.close()


def words(data):
    return "".join(docx.Document(io.BytesIO(data)).element.itertext())


@pytest.mark.parametrize(
    ("stem", "cells"),
    [
        ("giao-an-tropichaos", ["ton-kho", "ton-kho-ban-choi"]),
        ("giao-an-ban-hay-cho", ["cho-thu-ban-choi"]),
    ],
)
@pytest.mark.slow
def test_a_plan_marks_what_was_taken_out_of_its_lesson(folder, stem, cells):
    assert "không còn trong bài học" not in words(plans.finished(stem, "docx", Shelf(folder)))
    delete(folder / plans.PLANS[stem], *cells)
    assert "[không còn trong bài học: " in words(plans.finished(stem, "docx", Shelf(folder)))
    with pytest.raises(Refusal, match="ton-khoo"):
        plans.finished(stem, "docx", Shelf(folder), "{buoc:ton-khoo}")


def test_a_plan_survives_other_edits(folder):
    notebook = nbformat.read(folder / TROPICHAOS, 4)
    notebook.metadata.gamecore["class"] = False
    for cell in (each for each in notebook.cells if each.id.endswith("-ban-choi")):
        cell.source = f"display({cell.source})\nprint('Hết')"
    notebook.cells.append(nbformat.v4.new_code_cell("import os\nos._exit(1)"))
    nbformat.write(notebook, folder / TROPICHAOS)
    assert plans.finished("giao-an-tropichaos", "docx", Shelf(folder)) == plans.finished(
        "giao-an-tropichaos", "docx"
    )


@pytest.mark.slow
def test_the_app_and_the_command_give_the_plan_or_the_reason(folder, tmp_path, capsys):
    delete(folder / TROPICHAOS, "ton-kho", "ton-kho-ban-choi")
    (folder / JUNGLE).write_text("{", encoding="utf-8")
    get, mark = build_opener(ProxyHandler({})).open, "[không còn trong bài học: ton-kho]"
    with app(tmp_path, "--notebooks", folder) as running:
        assert mark in words(get(f"{running.url}teachers/giao-an-tropichaos.docx").read())
        with pytest.raises(HTTPError) as refused:
            get(f"{running.url}teachers/giao-an-jungle-speed.docx")
        assert refused.value.code == 422
        assert re.search(f"Chưa tạo được .*{JUNGLE}", refused.value.read().decode())
    with pytest.raises(SystemExit):
        cli.main(["handouts", str(tmp_path / "out"), "--notebooks", str(folder), "--variants", "1"])
    assert re.search(f"Chưa tạo được .*{JUNGLE}", capsys.readouterr().out)
    assert mark in words((tmp_path / "out/giao-an-tropichaos.docx").read_bytes())
