"""The lesson plans as LibreOffice lays them out."""

import re
import shutil
import subprocess

import pytest
from docx import Document

from gameclass.handouts import plans

# A teacher's edits move every page break, so here breaks fall in every part of a section.
SECTION = """
## Mục {n}

### Bảng {n}

| Lỗi {n} | Cách sửa |
|---|---|
| một | {words} |
| hai | {words} |
| ba | {words} |

{filler}
"""
EDITED = "# Mẫu\n" + "".join(
    SECTION.format(n=n, words="chữ " * 20, filler="Một dòng.\n\n" * (n % 7)) for n in range(30)
)
SOURCES = {**dict.fromkeys(plans.PLANS), "edited": EDITED}
AS_WIDE = ("Times New Roman", "Liberation Serif", "Tinos")

pytestmark = pytest.mark.extra  # every test here waits for LibreOffice


@pytest.fixture(scope="module")
def laid_out(tmp_path_factory, lacking):
    """By name: the Word document, and the lines on each of its pages."""
    for program in ("soffice", "pdftotext", "fc-match"):
        if not shutil.which(program):
            lacking(f"{program} (apt install libreoffice-writer poppler-utils fontconfig)")
    # LibreOffice takes this one, and sets the letters that it lacks in a font of another width.
    match = ["fc-match", "--format", "%{family[0]}|%{file}|%{lang}", "Times New Roman"]
    font, file, *languages = subprocess.check_output(match, encoding="utf-8").split("|")
    if font not in AS_WIDE or "vi" not in languages:
        lacking(
            f"a font as wide as Times New Roman, with Vietnamese: here it is {font}, in {file}"
            " (apt install fonts-liberation2)"
        )
    folder = tmp_path_factory.mktemp("plans")
    for name, source in SOURCES.items():
        data = (
            plans.finished("giao-an-tropichaos", "docx", edited=source)
            if source
            else plans.finished(name, "docx")
        )
        (folder / f"{name}.docx").write_bytes(data)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "pdf"]
    files = [f"{name}.docx" for name in SOURCES]
    subprocess.run([*command, *files], cwd=folder, check=True, capture_output=True, timeout=300)
    found = {}
    for name in SOURCES:
        read = ["pdftotext", "-raw", "-enc", "UTF-8", folder / f"{name}.pdf", "-"]
        pages = subprocess.check_output(read, encoding="utf-8").split("\f")[:-1]
        found[name] = Document(folder / f"{name}.docx"), [page.splitlines() for page in pages]
    return found


def squeezed(*texts):
    """Less the menu arrow too, which is in another font and so is read out of order."""
    return re.sub(r"[\s▸]", "", "".join(texts))


@pytest.mark.parametrize("name", plans.PLANS)
def test_a_plan_is_whole_on_a_few_numbered_pages_and_the_last_is_well_filled(laid_out, name):
    document, pages = laid_out[name]
    assert 3 <= len(pages) <= 5
    assert [lines[-1] for lines in pages] == [str(n + 1) for n in range(len(pages))]
    assert len(pages[-1]) >= 12
    printed = squeezed(*(line for lines in pages for line in lines[:-1]))
    assert [p.text for p in document.paragraphs if squeezed(p.text) not in printed] == []


@pytest.mark.parametrize("name", SOURCES)
def test_no_heading_is_left_at_the_foot_of_a_page(laid_out, name):
    document, pages = laid_out[name]
    headings = {squeezed(p.text) for p in document.paragraphs if "Heading" in p.style.name}
    assert headings <= {squeezed(line) for lines in pages for line in lines}
    assert [lines[-2] for lines in pages if squeezed(lines[-2]) in headings] == []


@pytest.mark.parametrize("name", SOURCES)
def test_a_short_table_stays_on_one_page(laid_out, name):
    document, pages = laid_out[name]
    assert len(document.tables) >= 2
    for table in document.tables:
        cells = squeezed(*(cell.text for row in table.rows for cell in row.cells))
        assert any(cells in squeezed(*lines) for lines in pages), cells
