"""The teachers' page, and its sheets as they print."""

import re

import windows_kit
from browsing import no_sideways_scroll
from playwright.sync_api import expect
from support import GAMECORE, in_lab, running

from gameclass.handouts import plans
from gameclass.handouts.sheets import sheets


def printed_pages(page):
    return len(re.findall(rb"/Type /Page\b", page.pdf(prefer_css_page_size=True)))


def test_a_teacher_gets_plans_and_sheets_without_a_kernel(server, new_page):
    page = new_page(360)
    page.goto(server.url)
    page.get_by_role("link", name="Dành cho thầy cô").click()
    no_sideways_scroll(page)
    expect(page.get_by_role("link", name="Mở trong JupyterLab")).to_have_count(0)
    expect(page.get_by_text("09-viet-bot.ipynb")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Tải tệp Word").first.click()
    assert download.value.path().read_bytes() == plans.finished("giao-an-tropichaos", "docx")
    with page.expect_download() as download:
        page.get_by_role("link", name="Bản chữ thuần").first.click()
    assert download.value.path().read_bytes() == plans.finished("giao-an-tropichaos", "txt")
    assert "{buoc:" not in page.request.get(f"{server.url}teachers/giao-an-tropichaos.md").text()
    for game in ("Tropichaos", "Jungle Speed"):
        page.get_by_label("Số đề").fill("6")
        page.get_by_role("button", name=f"Bài tập {game}").click()
        expect(page.locator(".question")).to_have_count(60)
        expect(page.locator(".gc-js-mode:visible")).to_have_count(0)
        assert printed_pages(page) == 12
        page.go_back()
    page.get_by_label("Số đề").fill("3")
    page.get_by_label("Chủ đề xác suất").select_option("conditional")
    page.get_by_role("button", name="Bài tập xác suất, Toán 12").click()
    expect(page.locator(".question")).to_have_count(30)
    expect(page.get_by_text("kì vọng")).to_have_count(0)
    assert printed_pages(page) == 6
    for sheet in sheets():
        if not sheet.follows_order:
            page.goto(f"{server.url}teachers/{sheet.name}")
            assert printed_pages(page) == page.locator(".page").count(), sheet.name
    refused = page.request.get(f"{server.url}teachers/bai-tap-tropichaos.html?variants=51")
    assert refused.status == 400 and "từ 1 đến 50" in refused.text()


def test_under_jupyterlab_it_needs_the_login_and_links_into_the_lab(tmp_path, page):
    command = [*GAMECORE, "lab", str(tmp_path / "bài"), "--no-browser", "--port", "0"]
    with running(command, tmp_path) as server:
        for path in ("teachers", "teachers/dap-an-tropichaos.html"):
            assert (
                "/login" in page.request.get(server.url.split("lab/")[0] + f"gamecore/{path}").url
            )
        page.goto(in_lab(server, "gamecore/teachers"))
        page.get_by_role("link", name="Mở trong JupyterLab").first.click()
        expect(page.locator(".jp-Notebook h1").first).to_contain_text(re.compile("bot", re.I))
        page.goto("about:blank")


def test_the_teachers_guide_prints_on_one_page(page):
    page.set_content(windows_kit.guide())
    expect(page.get_by_text("tu-hoc.bat")).to_be_visible()
    assert printed_pages(page) == 1
