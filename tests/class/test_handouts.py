"""The sheets and `gamecore handouts`, read back from the files."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import docx
import pytest
from lxml import html
from support import SAMPLES, activities

from gameclass.handouts import page, plans, worksheets
from gameclass.handouts.folder import MANIFEST
from gamecore.activities.question import Question
from gamecore.games import GAMES
from gamecore.hosts import cli
from gamecore.hosts.linking import Links
from gamecore.hosts.pages import Visit
from gamecore.labs import chances
from gamecore.lessons.shelf import Shelf

RULES, WORKSHEET = "luat-tropichaos.html", "bai-tap-tropichaos.html"
PLAN = "giao-an-tropichaos"


def run(folder, *flags):
    return cli.main(["handouts", str(folder), *(flags or ("--variants", "3", "--seed", "7"))])


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("handouts") / "tài liệu"
    assert run(folder) == 0
    return folder


@pytest.fixture
def folder(written, tmp_path):
    return shutil.copytree(written, tmp_path / "copy")


@pytest.fixture
def one_plan(monkeypatch):
    monkeypatch.setattr(plans, "PLANS", {PLAN: plans.PLANS[PLAN]})


def read(folder, kind, game):
    return html.fromstring((folder / f"{kind}-{game.replace('_', '-')}.html").read_text("utf-8"))


def text(node):
    return " ".join(node.text_content().split())


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def test_files_have_plain_names_and_sheets_need_nothing_else(written):
    names = contents(written).keys() - {MANIFEST}
    assert {f"{stem}.{kind}" for stem in plans.PLANS for kind in ("md", "docx")} < names
    assert all(re.fullmatch(r"[a-z0-9-]+\.(html|md|docx)", name) for name in names)
    for path in written.glob("*.html"):
        page = path.read_text("utf-8")
        assert "@page { size: A4" in page
        assert not re.search(r'src=|href="(?!data:)|url\(|@import', page)


@pytest.mark.parametrize("game", GAMES)
def test_each_key_matches_its_worksheet(written, game):
    sheet, keys = read(written, "bai-tap", game), read(written, "dap-an", game).find_class("key")
    assert len(keys) == 3
    papers = set()
    for number, key in enumerate(keys, 1):
        sides = sheet.xpath(f"//section[@data-variant={number}]")
        assert all(f"Đề {number} · Bộ đề 7" in text(each) for each in (*sides, key))
        assert "Họ và tên:" in text(sides[0]) and "Lớp:" in text(sides[0])
        questions = [each for side in sides for each in side.find_class("question")]
        rows = [list(map(text, row)) for row in key.xpath(".//tr[td]")]
        items = worksheets.variant(game, 7, number)
        assert len(questions) == 10
        for question, (place, letter, answer, *_why), item in zip(
            questions, rows, items, strict=True
        ):
            options = {
                text(mark): shown.get("aria-label") or text(shown)
                for mark, shown in question.iter("li")
            }
            assert text(question[0]) == f"Câu {place}. {item.ask.task}"
            assert options[f"{letter}."] == answer
            # The app, given the key's letter, says that it is right.
            step = Question.of(game, item.ask)
            assert list(options.values()) == [option.label for option in step.options]
            step.settle(ord(letter) - ord("A"))
            assert step.passed
        papers.add(tuple(map(text, questions)))
    assert len(papers) == 3


@pytest.mark.parametrize("game", GAMES)
def test_a_pupils_copy_holds_no_answers(written, game):
    body = read(written, "bai-tap", game).body
    source = html.tostring(body, encoding="unicode")
    for row in read(written, "dap-an", game).xpath("//tr[td]"):
        assert text(row[3]) not in text(body)
    assert not re.search(r"\b[TJ]\d+\b", text(body))
    assert not [e.title for e in GAMES[game].entries() if e.title in text(body)]
    assert not re.search("gc-right|gc-winner|gc-tc-score\\b|<em>|<!--", source)
    for options in body.iter("ol"):  # nothing sets the right one apart
        looks = {(*li.keys(), *((part.tag, *part.keys()) for part in li)) for li in options}
        assert len(looks) == 1


def test_a_task_says_when_colour_arrows_are_out_since_paper_does_not():
    asks = [item.ask for n in range(1, 31) for item in worksheets.variant("jungle_speed", n, n)]
    tasks = [ask.task for ask in asks if ask.position and ask.position.colour_mode]
    assert tasks and all("bốn màu" in task for task in tasks)


def test_a_variant_depends_on_its_seed_and_not_on_how_many_there_are(written, folder, one_plan):
    def first(place):
        return text(read(place, "dap-an", "tropichaos").find_class("key")[0][1])

    run(folder, "--variants", "1", "--seed", "7")
    assert first(folder) == first(written)
    run(folder, "--variants", "1", "--seed", "8")
    assert first(folder) != first(written)


@pytest.mark.parametrize("game", GAMES)
def test_a_reference_has_every_rule_and_marks_the_rulings(written, game):
    articles = read(written, "luat", game).iter("article")
    for article, entry in zip(articles, GAMES[game].entries(), strict=True):
        assert entry.text in text(article)
        rulings = [text(each) for each in article.find_class("ruling")]
        assert rulings == ([f"Quy ước {entry.ruling}"] if entry.ruling else [])


def test_the_score_sheets_example_adds_up(written):
    example, *players = read(written, "phieu-ghi-diem", "tropichaos").iter("table")
    rows = [[text(cell) for cell in row[1:]] for row in example[4:]]
    assert rows == [["5", "2", "6"], ["1"], ["12"], ["6"]]
    assert len(players) == 5
    assert [text(cell) for cell in players[0][3]] == ["Lựu", "× 0", "× 0", "× 3"]


@pytest.mark.parametrize(("number", "lab"), [("07", "chiec-tui"), ("08", "ban-hay-cho")])
def test_a_record_sheet_follows_its_labs_steps_and_is_blank(written, number, lab):
    sheet = read(written, "phieu", lab)
    steps = [section.title for section in Shelf().open(f"vi/{number}-{lab}.ipynb").sections]
    headings = [text(heading) for heading in sheet.iter("h2")]
    assert len(headings) > 5 and headings == [step for step in steps if step in headings]
    assert not any(map(text, sheet.iter("td")))
    assert not re.search(r"(?<!Trang )\d\s*[/%]|\d,\d", " ".join(map(text, sheet.iter("section"))))


def test_the_record_sheet_has_a_row_for_each_path_of_the_labs_tree(written):
    position = activities("vi/08-ban-hay-cho.ipynb")["cho-thu-ban-choi"].position
    rows = read(written, "phieu", "ban-hay-cho").xpath("//table[.//th='Tích các nhánh']//tr[td]")
    assert len(rows) == len(chances.tree(position))


@pytest.mark.parametrize("typed", ["0", "51", "-1", "2,5", "ba", "", "9" * 5000])
def test_a_bad_number_of_variants_names_the_bounds_and_writes_nothing(tmp_path, typed):
    with pytest.raises(SystemExit, match="từ 1 đến 50"):
        run(tmp_path / "new", f"--variants={typed}")
    assert not (tmp_path / "new").exists()


def test_a_second_run_changes_nothing(written, folder):
    assert run(folder) == 0
    assert contents(folder) == contents(written)


def test_edited_files_are_kept_and_so_are_edited_copies(written, folder, one_plan, capsys):
    theirs = [RULES, "luat-tropichaos-moi-1.html", f"{PLAN}.docx"]
    for name in theirs:
        (folder / name).write_bytes(b"mine")
    for _again in range(2):
        assert run(folder) == 0
        assert all((folder / name).read_bytes() == b"mine" for name in theirs)
        copies = {"luat-tropichaos-moi-2.html": RULES, f"{PLAN}-moi-1.docx": f"{PLAN}.docx"}
        assert contents(folder).keys() - contents(written).keys() - set(theirs) == copies.keys()
        said = capsys.readouterr().out
        for copy, name in copies.items():
            assert (folder / copy).read_bytes() == (written / name).read_bytes()
            assert f"Giữ nguyên “{name}” của thầy cô. Bản mới là “{copy}”." in said


@pytest.mark.parametrize("manifest", [b"", b"[]", b'{"version": 1, "files": 3}', b'{"version": 2}'])
def test_without_a_readable_manifest_no_file_is_replaced(folder, one_plan, manifest, capsys):
    before = (folder / WORKSHEET).read_bytes()
    (folder / MANIFEST).write_bytes(manifest)
    assert run(folder, "--variants", "1") == 0
    assert (folder / WORKSHEET).read_bytes() == before
    assert MANIFEST in capsys.readouterr().out


def test_a_version_1_manifest_lets_an_old_sheet_be_replaced(written, tmp_path, one_plan):
    shutil.copy(SAMPLES / "handouts-v1.json", tmp_path / MANIFEST)
    (tmp_path / RULES).write_bytes(b"an old sheet")
    assert run(tmp_path) == 0
    assert (tmp_path / RULES).read_bytes() == (written / RULES).read_bytes()
    assert json.loads((tmp_path / MANIFEST).read_bytes())["version"] == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_plan_is_built_from_the_teachers_source(folder, one_plan, encoding):
    edited = plans.source(PLAN).replace("máy chiếu", "tivi mẫu").replace("\n", "\r\n")
    (folder / f"{PLAN}.md").write_bytes(edited.encode(encoding))
    assert run(folder) == 0
    assert "tivi mẫu" in docx.Document(folder / f"{PLAN}.docx").element.xml
    assert (folder / f"{PLAN}.md").read_bytes() == edited.encode(encoding)


@pytest.mark.parametrize("source", [b"", "Giáo án".encode("cp1258")])
def test_a_bad_source_is_named_and_the_old_plan_stays(written, folder, one_plan, source, capsys):
    (folder / f"{PLAN}.md").write_bytes(source)
    with pytest.raises(SystemExit):
        run(folder)
    assert f"Chưa tạo được “{PLAN}.docx” từ “{PLAN}.md”" in capsys.readouterr().out
    assert (folder / f"{PLAN}.md").read_bytes() == source
    assert (folder / f"{PLAN}.docx").read_bytes() == (written / f"{PLAN}.docx").read_bytes()


@pytest.mark.slow
def test_a_locked_file_is_named_and_the_rest_are_written(written, folder, monkeypatch, capsys):
    def replace(draft, target, real=Path.replace):
        if target.name == WORKSHEET:  # as Windows refuses a file that is open
            raise PermissionError(13, "Permission denied")
        return real(draft, target)

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(Path, "replace", replace)
        run(folder, "--variants", "1")
    assert f"Không ghi được “{WORKSHEET}”" in capsys.readouterr().out
    assert (folder / WORKSHEET).read_bytes() == (written / WORKSHEET).read_bytes()
    assert len(read(folder, "dap-an", "jungle_speed").find_class("key")) == 1
    assert run(folder, "--variants", "1") == 0
    assert contents(folder).keys() == contents(written).keys()


def test_a_file_in_place_of_the_folder_is_named(tmp_path, capsys):
    (tmp_path / "taken").write_bytes(b"mine")
    with pytest.raises(SystemExit):
        run(tmp_path / "taken")
    assert "đã có một tệp trùng tên" in capsys.readouterr().out


@pytest.mark.slow
def test_the_app_starts_without_the_handouts():
    code = "import sys, gamecore.hosts.cli, gamecore.hosts.app.standalone; print(*sys.modules)"
    assert "handouts" not in subprocess.check_output([sys.executable, "-c", code], text=True)


def test_the_teachers_form_keeps_its_values_after_a_refusal():
    query = {"variants": "7", "seed": "123", "topic": "conditional"}  # no topic of grade 6
    reply = page.answer(Visit(Shelf(), Links("/"), query), "bai-tap-xac-suat-6.html")
    assert reply.status == 400
    for kept in ('value="7"', 'value="123"', 'value="conditional" selected'):
        assert kept in reply.body
