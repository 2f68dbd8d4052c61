"""The lesson plans, read back from the built files."""

import io
import re
import subprocess
import sys
import unicodedata
import zipfile
from functools import cache

import messages
import pytest
from docx import Document
from support import ROOT

from gameclass import Refusal
from gameclass.course import Course
from gameclass.handouts import plans
from gamecore.lessons.shelf import Shelf
from gamecore.text import speaking

every_plan = pytest.mark.parametrize("stem", plans.PLANS)
TROPICHAOS = "giao-an-tropichaos"
STAGES = ["Mở đầu", "Hình thành kiến thức", "Luyện tập", "Vận dụng"]
PARTS = ["a) Mục tiêu", "b) Nội dung", "c) Sản phẩm", "d) Tổ chức thực hiện"]


@cache
def built(stem, source=None):
    return plans.finished(stem, "docx", edited=source)


def opened(stem, source=None):
    return Document(io.BytesIO(built(stem, source)))


def words(stem, source=None):
    doc = opened(stem, source)
    cells = [cell for table in doc.tables for row in table.rows for cell in row.cells]
    return "\n".join(each.text for each in [*doc.paragraphs, *cells])


def headings(doc, level):
    return [p.text for p in doc.paragraphs if p.style.name == f"Heading {level}"]


def notebook(stem):
    return Shelf().open(plans.PLANS[stem])


@every_plan
def test_a_plan_has_the_form_of_5512(stem):
    doc = opened(stem)
    assert headings(doc, 1)[:3] == [
        "I. MỤC TIÊU",
        "II. THIẾT BỊ DẠY HỌC VÀ HỌC LIỆU",
        "III. TIẾN TRÌNH DẠY HỌC",
    ]
    second = headings(doc, 2)
    assert second[:3] == ["1. Kiến thức", "2. Năng lực", "3. Phẩm chất"]
    assert second[7:9] == ["1. Lỗi thường gặp", "2. Khi chỉ có máy chiếu"]
    assert headings(doc, 3) == PARTS * 4
    body = list(doc.iter_inner_content())
    styles = [each.style.name for each in body]
    assert all("Heading" not in styles[n + 1] for n, s in enumerate(styles) if s == "Heading 3")
    assert body[1].style.name == "Title" and body[1].text == f"TÊN BÀI DẠY: {plans.title(stem)}"
    for blank in ("Trường", "Tổ", "Họ và tên giáo viên"):
        assert f"{blank}: ....." in words(stem)


@every_plan
def test_the_minutes_add_up_to_a_period(stem):
    found = [
        re.fullmatch(r"Hoạt động \d\. (.+) \((\d+) phút\)", h) for h in headings(opened(stem), 2)
    ]
    minutes = {match[1]: int(match[2]) for match in found if match}
    assert list(minutes) == STAGES
    assert sum(minutes.values()) == 45


@every_plan
def test_the_steps_named_are_those_of_the_app(stem):
    named = re.findall(r"[Bb]ước (\d+) “(.+?)”", words(stem))
    headed = re.findall(r"[Mm]ục “(.+?)”", words(stem))
    assert len({*named, *headed}) >= 5
    for title in headed:
        assert any(section.title.startswith(title) for section in notebook(stem).sections)
    for number, title in named:
        assert notebook(stem).sections[int(number) - 1].title == title
    assert not re.search(r"[Bb]ước \d", plans.source(stem))  # typed, it would go stale


def test_a_class_numbers_its_steps_as_the_plans_do():
    lessons = Course(Shelf()).lessons
    for stem in plans.PLANS:
        if "{buoc:" in plans.source(stem) and notebook(stem).name in lessons:
            titles = [page.title for page in lessons[notebook(stem).name].pages]
            assert titles == [section.title for section in notebook(stem).sections]


@pytest.mark.slow
def test_the_buttons_named_exist():
    labels = set(messages.translated("en"))
    workflow = (ROOT / ".github/workflows/kit.yml").read_text(encoding="utf-8")
    released = re.findall(r"[\w-]+\.zip", workflow)
    for stem in plans.PLANS:
        lesson = "\n".join(cell.source for cell in notebook(stem).cells)
        for bold in re.findall(r"\*\*(.+?)\*\*", plans.source(stem)):
            if not bold.endswith((":", ".")):
                label = re.sub(r"\d+", "{n}", bold)
                is_file = (ROOT / bold).exists() or bold in released
                assert label in labels or bold in lesson or is_file, (stem, bold)


@every_plan
def test_nothing_is_left_unfilled_or_claimed(stem):
    assert not re.search(r"\{[\w:-]+\}|\*\*|\\|\|-", words(stem))
    assert not re.search(r"(?<!“)Bài \d|SGK|phê duyệt|thẩm định", words(stem))
    assert unicodedata.is_normalized("NFC", plans.source(stem))


@every_plan
def test_the_plain_text_says_all_that_the_word_file_does(stem):
    plain = plans.finished(stem, "txt").decode("utf-8-sig").replace("\r\n", "\n")
    assert [line for line in words(stem).splitlines() if line.strip() not in plain] == []
    assert not re.search(r"\{[\w:-]+\}|\*\*|\\|\|-|^#|`", plain, re.MULTILINE)
    assert "\n1. " in plain and "\n– " in plain


@every_plan
def test_a4_in_times_13_with_page_numbers(stem):
    page = opened(stem).sections[0]
    assert (round(page.page_width.mm), round(page.page_height.mm)) == (210, 297)
    assert 'w:instr="PAGE"' in page.footer._element.xml
    with zipfile.ZipFile(io.BytesIO(built(stem))) as file:
        parts = ("styles", "document", "numbering", "footer1")
        xml = "".join(file.read(f"word/{part}.xml").decode() for part in parts)
    (fonts,) = re.findall(r"<w:rFonts ([^>]*)>", xml)
    slots = dict(re.findall(r'w:(\w+)="(.*?)"', fonts))
    assert slots == dict.fromkeys(["ascii", "hAnsi", "eastAsia", "cs"], "Times New Roman")
    assert re.findall(r'<w:sz(?:Cs)? w:val="(\d+)"', xml) == ["26", "26"]
    assert re.findall(r'<w:lang w:val="(.*?)"', xml) == ["vi-VN"]


def test_the_games_numbers_are_right():
    assert "1 + 1 + 3 = 5 (điểm)" in words(TROPICHAOS)
    assert "lần lượt cho 4, 8 và 10 điểm" in words(TROPICHAOS)
    deal = opened("giao-an-jungle-speed").tables[2]
    assert [cell.text for cell in deal.columns[3].cells] == ["6", "13", "2"]


def test_the_labs_numbers_are_right():
    assert "12/60 = 1/5 = 0,2 = 20%" in words("giao-an-chiec-tui")
    assert "từ 3 người (50,2%)" in words("giao-an-chiec-tui")
    tree = opened("giao-an-ban-hay-cho").tables[1]
    assert [[cell.text for cell in row.cells[2:]] for row in tree.rows[1:]] == [
        ["7/10", "7/10", "2"],
        ["3/10 × 7/9", "7/30", "7"],
        ["3/10 × 2/9 × 7/8", "7/120", "7"],
        ["3/10 × 2/9 × 1/8", "1/120", "0"],
    ]


def test_the_bot_plans_code_is_the_notebooks():
    lab = "\n".join(cell.source for cell in notebook("giao-an-viet-bot").cells)
    quoted = re.findall("`(.+?)`", plans.source("giao-an-viet-bot"))
    assert len(quoted) > 10 and [code for code in quoted if code not in lab] == []


def test_the_bytes_repeat_whatever_notepad_did():
    saved = "\ufeff" + unicodedata.normalize("NFD", plans.source(TROPICHAOS)).replace("\n", "\r\n")
    assert plans.finished(TROPICHAOS, "docx", edited=saved) == built(TROPICHAOS)
    with zipfile.ZipFile(io.BytesIO(built(TROPICHAOS))) as file:
        assert {entry.date_time[0] for entry in file.infolist()} == {2020}


def test_a_plan_stays_vietnamese_on_an_english_page():
    vietnamese = built(TROPICHAOS)
    plans.filling._values.cache_clear()
    with speaking("en"):
        assert plans.finished(TROPICHAOS, "docx") == vietnamese


def test_a_teachers_own_text_is_kept():
    source = (
        "# A\n\n<b>x</b> {1; 2} \\{a} { tui }\nhai\n\n1. a\n   - b\n-\n\n> c\n\n```\n{x}\n```\n1. d"
    )
    doc = opened(TROPICHAOS, source)
    assert [(p.style.name, p.text) for p in doc.paragraphs if p.text] == [
        ("Title", "A"),
        ("Normal", "<b>x</b> {1; 2} {a} 60\nhai"),
        ("List Number", "a"),
        ("List Bullet 2", "b"),
        ("Normal", "c"),
        ("Normal", "{x}"),
        ("List Number", "d"),
    ]
    first, second = (p._p.pPr.numPr for p in doc.paragraphs if p.style.name == "List Number")
    assert first.numId.val != second.numId.val


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{buoc:khong-co}", "không có bước"),
        ("{bước:ton-kho}", "muốn viết “buoc:ton-kho”"),
        ("{gia-kiwi-dong}", "Không có số liệu"),
        ("{tui.__class__}", "Không có số liệu"),
        ("{1+1}", "Không có số liệu"),
        ("{buoc:ton-kho, rồi", "chưa đóng"),
        ("a\x00b", "UTF-8"),
        ("| a | b | c |", "số dấu |"),
    ],
)
def test_a_mistake_is_named_with_its_line(line, cause):
    with pytest.raises(Refusal, match=f"^Dòng 3: .*{re.escape(cause)}"):
        plans.finished(TROPICHAOS, "docx", edited=f"| a | b |\r\n|---|---|\r\n{line}\r\n")


def test_an_emptied_source_is_refused():
    with pytest.raises(Refusal, match="chưa có chữ"):
        plans.finished(TROPICHAOS, "docx", edited="")


def test_listing_the_plans_loads_neither_word_nor_plots():
    code = "import sys, gameclass.handouts.plans; print({'docx', 'matplotlib'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
