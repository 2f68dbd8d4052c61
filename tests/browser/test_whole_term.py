"""Two classes, three periods each and a second laptop; each mark is checked against a count."""

import io
import re
from collections import defaultdict

import openpyxl
from browsing import click
from classing import class_server
from playwright.sync_api import expect

from gamecore.activities import quiz
from gamecore.activities.homework import codes

LISTS = {"6A": ["Lê Thị Mẫu", "Đỗ Văn Thử", "Vũ Ví Dụ"], "6B": ["Hà Mẫu Một", "Tạ Mẫu Hai"]}
DAYS = "2026-09-07", "2026-09-14", "2026-09-21"
QUESTIONS, ANSWERED = 5, 2


def press(page, *presses):
    for each in presses:
        click(page.locator(".gc-board"), each)


def tap(scope, name):
    scope.get_by_role("button", name=name).first.click()


def card(teacher, name):
    press(teacher, "tab classes")
    return teacher.locator(".classes > div").filter(has_text=name)


def agree_if_asked(teacher):
    """It asks while the server still counts a phone as online."""
    expect(teacher.locator(".qr, .asking")).to_be_visible()
    if teacher.locator(".asking").count():
        press(teacher, "sure yes")
    expect(teacher.locator(".qr")).to_be_visible()


def answer(phone, first):
    """Gives the number that the phone said were right."""
    right = 0
    for index in range(ANSWERED):
        press(phone, f"choose {(first + index) % 2}")
        expect(phone.locator('[data-press="next"]')).to_be_visible()
        right += not phone.locator(".gc-option.gc-wrong").count()
        press(phone, "next")
    return right


def hand_in(code, number, wrong):
    """The code that a pupil's site would give, with the first few answers wrong."""
    work, chosen = codes.read_homework(code), []
    for index, question in enumerate(work.variant(number)):
        right = [option.right for option in quiz.ask(work.subject, *question).options]
        chosen.append(right.index(index >= wrong))
    return codes.HandIn(work.tag, number, tuple(chosen)).code


def exported(teacher):
    """Each pupil's note, and their marks by what each is for."""
    press(teacher, "tab results")
    with teacher.expect_download() as download:
        teacher.get_by_text("Tải bảng điểm Excel").click()
    book = openpyxl.load_workbook(io.BytesIO(download.value.path().read_bytes()))
    headings, *rows = book.worksheets[0].values
    marks = {
        (row[2], heading.partition(":")[0]): cell
        for row in rows
        for heading, cell in zip(headings, row, strict=True)
        if heading.endswith("\nĐiểm") and cell is not None
    }
    return {row[2]: row[3] for row in rows}, marks


def test_two_classes_keep_every_mark_through_a_term(tmp_path, new_page):
    counted = defaultdict(dict)

    def begin(teacher, name, number):
        if number == 1:
            press(teacher, "tab classes")
            teacher.fill("#new-class", name)
            press(teacher, "class 0")
            agree_if_asked(teacher)
            press(teacher, "tab pupils")
            teacher.fill("#list", "\n".join(LISTS[name]))
            press(teacher, "paste", "list use")
        else:
            tap(card(teacher, name), "Bắt đầu tiết mới")
            agree_if_asked(teacher)
        press(teacher, "tab classes")
        teacher.get_by_text("sửa ngày của tiết").click()
        teacher.get_by_label(f"Tiết {number}", exact=True).fill(DAYS[number - 1])
        press(teacher, "name", "tab welcome")
        expect(teacher.locator("#joined")).to_contain_text("Đã vào: 0 máy")
        return teacher.inner_text("#code")

    def teach(server, teacher, name, number):
        way_in = f"{server.origin}/?c={begin(teacher, name, number)}"
        press(teacher, "tab quiz", "set kind own", f"set count {QUESTIONS}", "start")
        press(teacher, "tab pupils", "private yes")
        for place, pupil in enumerate(LISTS[name]):
            if (pupil, number) == ("Vũ Ví Dụ", 2):
                tap(teacher, pupil)
                press(teacher, "pupil absent")
                continue
            phone = new_page(360, reduced_motion="reduce")  # another one each time
            phone.goto(way_in)
            if stray := (pupil, number) == ("Đỗ Văn Thử", 2):
                phone.fill("#name", "Thu con")
                press(phone, "name")
                tap(teacher, re.compile("^Cho vào"))
            else:
                tap(phone, pupil)
                press(phone, "me")
            right = answer(phone, place + number)
            counted[name][pupil, f"Kiểm tra {number}"] = 10 * right / QUESTIONS
            phone.context.close()
            if stray:
                for each in (pupil, "Thu con"):
                    tap(teacher.locator(".people"), each)
                tap(teacher.locator(".editing"), "Gộp làm một")
                expect(teacher.locator(".deed")).to_contain_text("Đã gộp")

    for number in (1, 2, 3):
        with class_server(tmp_path) as server:
            teacher = new_page(reduced_motion="reduce")
            teacher.goto(server.url)
            for name in LISTS:
                teach(server, teacher, name, number)
            if number == 3:
                tap(teacher.locator(".people"), "Hà Mẫu Một")
                press(teacher, "pupil remove")
                tap(teacher.locator(".deed"), "Hoàn tác")
                expect(teacher.locator(".people")).to_contain_text("Hà Mẫu Một")
                press(teacher, "tab homework", "subject probability", "size 5")
                press(teacher, "assign")
                code = teacher.inner_text("#homework-code")
                teacher.fill("[name=chat]", f"em nộp {hand_in(code, 2, wrong=2)} ạ")
                press(teacher, "collect")
                counted["6B"]["Tạ Mẫu Hai", "Bài về nhà 1"] = 6
                press(teacher, "tab classes", "tab backups")
                with teacher.expect_download() as download:
                    teacher.get_by_text("Tải bản sao lưu").click()
                download.value.save_as(tmp_path / "sao lưu.zip")
            teacher.context.close()
            assert not server.errors, server.log

    (tmp_path / "other").mkdir()
    with class_server(tmp_path / "other") as server:
        teacher = new_page(reduced_motion="reduce")
        teacher.goto(server.url)
        press(teacher, "tab classes", "tab backups")
        teacher.locator("[type=file]").set_input_files(tmp_path / "sao lưu.zip")
        press(teacher, "sure yes")
        for name, pupils in LISTS.items():
            tap(card(teacher, name), "Dạy tiếp tiết 3 (21/09)")
            agree_if_asked(teacher)
            notes = {pupil: "Vắng 14/09" if pupil == "Vũ Ví Dụ" else None for pupil in pupils}
            assert exported(teacher) == (notes, counted[name])
        teacher.context.close()
        assert not server.errors, server.log
