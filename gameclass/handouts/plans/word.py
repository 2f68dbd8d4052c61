"""Markdown as a Word file in the house style of Vietnamese schools: A4, Times New Roman 13."""

import io
import zipfile
from collections.abc import Iterator
from datetime import datetime
from typing import Any

import mistune
from docx import Document
from docx.enum.text import WD_ALIGN_PARAGRAPH as ALIGN
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Mm, Pt
from docx.text.paragraph import Paragraph

FONT = " ".join(f'w:{slot}="Times New Roman"' for slot in ("ascii", "hAnsi", "eastAsia", "cs"))
WIDTH = 165  # mm between the margins
UNBROKEN = 8  # rows. A table no longer than this stays on one page
EPOCH = datetime(2020, 1, 1)  # in place of the time, so that the bytes repeat
Token = dict[str, Any]
parse: Any = mistune.create_markdown(renderer="ast", plugins=["table"])


def runs(tokens: list[Token], marks: tuple[str, ...] = ()) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each stretch of text, with the kinds of markup that it is inside."""
    for token in tokens:
        if "children" in token:
            yield from runs(token["children"], (*marks, token["type"]))
            if url := token.get("attrs", {}).get("url"):  # paper has no links
                yield f" ({url})", marks
        else:  # a new line in Notepad is a new line on the page
            yield token.get("raw", "\n"), (*marks, token["type"])


def _xml(tag: str, attributes: str = "", inside: str = "") -> Any:
    return parse_xml(f"<w:{tag} {nsdecls('w')} {attributes}>{inside}</w:{tag}>")


def _blank() -> Any:
    """With the font set once, as the default, so that what a teacher types in has it too."""
    doc: Any = Document()
    styles, numbering = doc.styles.element, doc.part.numbering_part.element
    for tag in ("rFonts", "sz", "szCs", "color", "lang", "pBdr", "contextualSpacing"):
        for each in styles.xpath(f".//w:{tag}") + numbering.xpath(f".//w:{tag}"):
            each.getparent().remove(each)
    for each in styles.xpath(".//w:rPr/w:spacing"):
        each.getparent().remove(each)
    for bullet in numbering.xpath(".//w:lvl[w:numFmt/@w:val='bullet']/w:lvlText"):
        bullet.set(qn("w:val"), "–")
    default = styles.xpath("w:docDefaults/w:rPrDefault/w:rPr")[0]
    default.extend([_xml("rFonts", FONT), _xml("sz", 'w:val="26"'), _xml("szCs", 'w:val="26"')])
    default.append(_xml("lang", 'w:val="vi-VN" w:eastAsia="vi-VN" w:bidi="vi-VN"'))
    for mode in doc.settings.element.xpath(".//w:compatSetting[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), "15")
    before = {"Normal": 0, "Title": 12, "Heading 1": 12, "Heading 2": 8, "Heading 3": 4}
    for name, points in before.items():
        style = doc.styles[name]
        layout = style.paragraph_format
        layout.space_before, layout.space_after, layout.line_spacing = Pt(points), Pt(2), 1.0
        layout.widow_control = True
        style.font.bold, style.font.italic = name != "Normal", name == "Heading 3"
    doc.styles["Title"].paragraph_format.alignment = ALIGN.CENTER
    page = doc.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin, page.right_margin = Mm(30), Mm(180 - WIDTH)
    page.top_margin = page.bottom_margin = Mm(20)
    page.footer_distance = Mm(10)
    footer = page.footer.paragraphs[0]
    footer.alignment = ALIGN.CENTER
    footer._p.append(_xml("fldSimple", 'w:instr="PAGE"', "<w:r><w:t>1</w:t></w:r>"))
    return doc


def _write(paragraph: Paragraph, tokens: list[Token], *marks: str) -> None:
    for text, on in runs(tokens, marks):
        run = paragraph.add_run(text)
        run.bold, run.italic = "strong" in on or None, "emphasis" in on or None
        if "codespan" in on:  # shaded, since the font may not change
            run._r.get_or_add_rPr().append(_xml("shd", 'w:val="clear" w:fill="E8E8E8"'))


def _table(doc: Any, token: Token, ruled: bool) -> None:
    head, body = token["children"]
    rows = [[cell["children"] for cell in row["children"]] for row in (head, *body["children"])]
    table = doc.add_table(len(rows), len(rows[0]), "Table Grid" if ruled else None)
    table.autofit = False
    longest = [
        max(sum(len(text) for text, _on in runs(cell)) for cell in column)
        for column in zip(*rows, strict=True)
    ]
    shares = [min(max(length, 9), 45) for length in longest]
    for column, share in zip(table.columns, shares, strict=True):
        column.width = Mm(WIDTH * share / sum(shares))
    for index, (row, cells) in enumerate(zip(table.rows, rows, strict=True)):
        heading = ruled and index == 0
        held = heading or index + 1 < len(rows) <= UNBROKEN
        row._tr.get_or_add_trPr().extend(map(_xml, ["cantSplit"] + ["tblHeader"] * heading))
        for cell, column, tokens in zip(row.cells, table.columns, cells, strict=True):
            cell.width = column.width
            cell.paragraphs[0].paragraph_format.keep_with_next = held or None
            _write(cell.paragraphs[0], tokens, "strong" if heading else "")


def _list(doc: Any, token: Token, depth: int) -> None:
    about = token["attrs"]
    name = "List Number" if about["ordered"] else "List Bullet"
    style = doc.styles[f"{name} {min(depth + 1, 3)}" if depth else name]
    numbering = doc.part.numbering_part.element
    # Each list has a counter of its own, or Word would number on from the last one.
    shared = numbering.num_having_numId(style.element.pPr.numPr.numId.val)
    own = numbering.add_num(shared.abstractNumId.val)
    own.add_lvlOverride(0).add_startOverride(about.get("start", 1))
    for place, item in enumerate(token["children"], 1):
        first, *rest = item["children"] or [{}]
        paragraph = doc.add_paragraph(style=style)
        # As with a paragraph's lines, neither end of a list is left alone on a page.
        items = len(token["children"])
        paragraph.paragraph_format.keep_with_next = (items > 1 and place in (1, items - 1)) or None
        counter = paragraph._p.get_or_add_pPr().get_or_add_numPr()
        counter.get_or_add_ilvl().val, counter.get_or_add_numId().val = 0, own.numId
        if first.get("type") in ("block_text", "paragraph"):
            _write(paragraph, first["children"])
        else:
            rest = item["children"]
        _blocks(doc, rest, depth + 1)


def _blocks(doc: Any, tokens: list[Token], depth: int = 0) -> None:
    level, last = 0, ""  # the last heading's level: 0 in the letterhead, 1 under the title
    for token in tokens:
        kind = token["type"]
        if kind in ("blank_line", "thematic_break"):
            continue
        if kind == "heading":
            level = token["attrs"]["level"]
            _write(doc.add_heading(level=level - 1), token["children"])
        elif kind == "table":
            _table(doc, token, ruled=level > 0)
        elif kind == "list":
            _list(doc, token, depth)
        elif kind == "block_quote":
            _blocks(doc, token["children"], depth)
        elif "raw" in token:  # code, or HTML, which stays text
            layout = doc.add_paragraph(token["raw"].rstrip()).paragraph_format
            layout.left_indent, layout.keep_together = Mm(10), True
        else:
            paragraph = doc.add_paragraph()
            _write(paragraph, token["children"])
            paragraph.alignment = ALIGN.CENTER if level == 1 else None
            paragraph.paragraph_format.keep_with_next = paragraph.text.endswith(":") or None
            paragraph.paragraph_format.space_before = Pt(6) if last == "table" else None
        last = kind


def document(markdown: str, title: str) -> bytes:
    doc = _blank()
    _blocks(doc, parse(markdown))
    about = doc.core_properties
    about.title, about.language, about.author, about.comments = title, "vi-VN", "", ""
    about.created = about.modified = EPOCH
    saved, packed = io.BytesIO(), io.BytesIO()
    doc.save(saved)
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(packed, "w") as new:
        for name in old.namelist():
            entry = zipfile.ZipInfo(name, EPOCH.timetuple()[:6])
            new.writestr(entry, old.read(name), zipfile.ZIP_DEFLATED)
    return packed.getvalue()
