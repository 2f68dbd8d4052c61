"""A lesson whose boards don't come tries once more by itself, and a slow one is left to come."""

import os
import re
import signal

import pytest
from browsing import board_of, click
from faults import PORT_TAKEN, SLOW, STOPPED, faulty_app
from playwright.sync_api import expect
from support import TROPICHAOS, until, write_notebook

pytestmark = pytest.mark.skipif(os.name == "nt", reason="the faults are made with signals")

IMPORTS = "from gamecore.notebook import *"
TAKE = """Exercise(tropichaos.position(), task="{}", solution=["take 0"],
    goal=lambda game: len(game.hands[0]) == 1)"""
CELLS = ["# Mẫu", IMPORTS, "## Một", TAKE.format("Một"), "## Hai", TAKE.format("Hai")]
DEAF = "WebSocket = class extends WebSocket { send() {} }"


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "bài" / "vi").mkdir(parents=True)
    write_notebook(folder.parent / TROPICHAOS, *CELLS)
    return folder.parent


class Visit:
    def __init__(self, page, server):
        self.page, self.url = page, f"{server.url}open/{TROPICHAOS}"
        self.loads, self.console = [], []
        page.on("request", lambda r: r.is_navigation_request() and self.loads.append(r.url))
        page.on("console", lambda message: self.console.append(message.text))

    def open(self, step=""):
        self.page.goto("about:blank")
        self.loads.clear()
        self.page.goto(self.url + step, wait_until="commit")

    def play(self):
        click(board_of(self.page), "move take 0")
        expect(board_of(self.page)).to_have_attribute("data-status", "done")
        expect(self.page.locator("#lost")).to_be_hidden()

    def healed(self, server, reason):
        expect(self.page.locator("#healed")).to_be_visible()
        self.play()
        assert len(self.loads) == 2 and "again" not in self.page.url
        assert re.search(f"new kernel, because .*({reason})", server.log), server.log
        assert re.search(f"new kernel, because .*({reason})", "\n".join(self.console))


@pytest.fixture
def visit(page, problems):
    yield lambda server: Visit(page, server)
    page.close()
    problems[:] = [problem for problem in problems if "/api/kernels/" not in problem]


@pytest.mark.parametrize(
    ("fault", "reason"), [(PORT_TAKEN, "died"), (STOPPED, "done nothing")], ids=["port", "stopped"]
)
def test_a_kernel_that_fails_to_start_is_replaced_with_step_and_progress_kept(
    tmp_path, folder, page, visit, fault, reason
):
    with faulty_app(tmp_path, folder) as server:
        learner = visit(server)
        learner.open()
        learner.play()
        server.fault(fault)
        learner.open("#c4")
        learner.healed(server, reason)
        expect(page.locator("section:visible h2")).to_have_text("Hai")
        expect(page.locator(".strip a").first).to_have_attribute("data-status", "done")
        until(lambda: len(server.kernels()) == 1)


@pytest.mark.parametrize(("sent", "reason"), [("SIGKILL", "died|ended"), ("SIGSTOP", "socket")])
def test_a_preheated_kernel_that_is_dead_or_silent_is_replaced(
    tmp_path, folder, visit, sent, reason
):
    ran = f"open({str(tmp_path / 'ran')!r}, 'w').close()"
    write_notebook(folder / TROPICHAOS, *CELLS, ran)
    with faulty_app(tmp_path, folder, [TROPICHAOS]) as server:
        until((tmp_path / "ran").exists)
        (kernel,) = server.kernels()
        until(lambda: kernel.cpu_percent(0.3) == 0)
        kernel.send_signal(getattr(signal, sent))
        learner = visit(server)
        learner.open()
        learner.healed(server, reason)
        until(lambda: not kernel.is_running())


def test_a_socket_that_never_answers_gets_one_more_try_and_then_a_notice(
    tmp_path, folder, page, visit
):
    page.add_init_script(f"if (location.port && !sessionStorage.hears) {DEAF}")
    with faulty_app(tmp_path, folder) as server:
        learner = visit(server)
        learner.open()
        expect(page.locator("#healed")).to_be_visible()
        expect(page.locator("#lost-twice")).to_be_visible()
        assert len(learner.loads) == 2 and "socket" in server.log
        page.evaluate("sessionStorage.hears = true")
        with page.expect_navigation():
            page.get_by_text("Nối lại").click()
        learner.play()


def test_kernels_that_keep_dying_are_tried_only_twice(tmp_path, folder, page, visit):
    with faulty_app(tmp_path, folder) as server:
        for _kernel in range(3):
            server.fault("os._exit(3)")
        learner = visit(server)
        learner.open()
        expect(page.locator("#lost-twice")).to_be_visible()
        expect(page.locator(".loading:visible, #healed:visible")).to_have_count(0)
        for _poll in range(2):
            page.wait_for_event("response")
        assert len(learner.loads) == 2


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("import os; os._exit(1)", "died in cell c3"),
        ("import itertools; sum(itertools.repeat(0))", "interrupted"),
    ],
    ids=["exits", "stubborn"],
)
def test_a_cell_that_breaks_its_kernel_costs_only_itself(
    tmp_path, folder, page, visit, code, reason
):
    write_notebook(folder / TROPICHAOS, *CELLS[:3], code, *CELLS[4:])
    with faulty_app(tmp_path, folder, limit=4) as server:
        learner = visit(server)
        learner.open("#c4")
        learner.healed(server, reason)
        page.click("#back")
        expect(page.locator("section:visible .failed")).to_contain_text("đã bị bỏ qua")
        expect(page.locator("#healed")).to_be_hidden()


def test_a_slow_start_and_a_slow_line_are_not_cut_off(tmp_path, folder, page, visit):
    # The socket takes longer than a silent one is given, on a line where every request is slow.
    page.add_init_script("""
        const late = (ms, act) => new Promise((go) => setTimeout(go, ms)).then(act), get = fetch;
        fetch = (...given) => late(3000, () => get(...given));
        const send = WebSocket.prototype.send;
        let first;
        WebSocket.prototype.send = function (text) {
          (first ??= late(15000)).then(() => send.call(this, text));
        };""")
    with faulty_app(tmp_path, folder) as server:
        server.fault(SLOW)
        learner = visit(server)
        learner.open()
        learner.play()
        assert len(learner.loads) == 1 and "new kernel" not in server.log


def test_a_step_added_to_a_preheated_lesson_is_there_after_a_reload(tmp_path, folder, page, visit):
    with faulty_app(tmp_path, folder, [TROPICHAOS]) as server:
        learner = visit(server)
        learner.open()
        learner.play()
        until(lambda: len(server.kernels()) == 2)
        edited = [*CELLS[:3], TAKE.format("Đã sửa"), *CELLS[4:], "## Ba", TAKE.format("Mới")]
        write_notebook(folder / TROPICHAOS, *edited)
        page.reload()
        expect(board_of(page).locator(".gc-task")).to_have_text("Đã sửa")
        page.locator(".strip a").last.click()
        expect(board_of(page).locator(".gc-task")).to_have_text("Mới")
        learner.play()


def test_a_page_that_is_cut_short_is_fetched_again(tmp_path, folder, page, visit):
    def cut(route):
        whole = route.fetch()
        route.fulfill(response=whole, body=whole.text().rpartition("<script>")[0])

    with faulty_app(tmp_path, folder) as server:
        page.route("**/open/**", cut, times=1)
        learner = visit(server)
        learner.open("#c4")
        learner.healed(server, "cut short")
