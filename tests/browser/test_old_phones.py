"""The lessons and a class in Chromium 87 and in WebKitGTK, at a phone's size."""

import json

from classing import Device, class_server
from hosting import hosted
from support import JUNGLE, SAMPLES, TROPICHAOS, steps

from gamecore.activities import TICK
from gamecore.lessons.shelf import Shelf

BOARD = "section:not([hidden]) .gc-board"
# Parts of a table that lie outside it, and cards of different seats that lie on each other.
MISPLACED = """((table, parts) => {
  const find = (selector) => [...document.querySelectorAll(selector)].filter((n) => n.offsetWidth);
  const edge = find(table)[0].getBoundingClientRect();
  const boxes = find(parts).map((node) => [node.getBoundingClientRect(), node.className]);
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 8
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 8;
  return boxes.filter(([box]) => box.left < edge.left - 8 || box.right > edge.right + 8
    || box.top < edge.top - 8 || box.bottom > edge.bottom + 8 || box.width < 24
    || boxes.some(([other]) => other !== box && meet(box, other))).map(([, name]) => name);
})"""


def press(phone, *presses, board=BOARD):
    for each in presses:
        phone.click(f'{board}[aria-busy="false"] [data-press="{each}"]')
        phone.see(f'{board}[aria-busy="false"]')


def turn_to(phone, step):
    phone.click("#steps")
    phone.click(f'.strip [href="#{step}"]')
    phone.see(f'[data-step="{step}"] .gc-task')


def solve(phone, lesson, step):
    for given in steps(lesson)[f"{step}-ban-choi"].fresh().solve():
        if given.press != TICK:
            press(phone, given.press)
    phone.see(f'{BOARD}[data-status="done"][aria-busy="false"]')
    phone.click("#steps")
    phone.see(f'.strip [href="#{step}"][data-status="done"]')
    phone.click("#steps")


def look(phone, name):
    """Keep a picture, and check for what went wrong on old phones before."""
    phone.screenshot(name)
    assert phone.run("document.documentElement.scrollWidth <= innerWidth")
    leftovers = json.dumps(".loading, .notice, .gc-error, .gc-verdict:empty, .gc-log:empty")
    shown = f"[...document.querySelectorAll({leftovers})].filter((node) => node.offsetWidth)"
    assert not phone.run(f"{shown}.map((node) => node.outerHTML)")
    controls = "[...document.querySelectorAll('.strip li > *, .turn > :not([hidden])')]"
    assert set(phone.run(f"{controls}.map((node) => node.offsetHeight)")) <= {0, 44}


def test_a_step_of_tropichaos_is_refused_solved_and_remembered(server, phone):
    phone.open(server.url)
    look(phone, "home")
    phone.open(phone.run(f"""document.querySelector('[href$="open/{TROPICHAOS}"]').href"""))
    turn_to(phone, "so-chan")
    press(phone, "pick 0", "move sell")
    assert "số chẵn" in phone.see(f"{BOARD} .gc-verdict")
    look(phone, "tropichaos-refused")
    press(phone, "drop 0")
    solve(phone, TROPICHAOS, "so-chan")
    look(phone, "tropichaos-done")
    assert not phone.run(f"{MISPLACED}('.gc-tc', '.gc-tc .gc-piece, .gc-tc-gap')")
    phone.open(f"{server.url}open/{TROPICHAOS}")
    phone.see('[data-step="so-chan"] .gc-board[data-status="done"]')


def test_a_step_of_jungle_speed_is_solved_and_every_seat_sits_apart(server, phone):
    phone.open(f"{server.url}open/{JUNGLE}")
    turn_to(phone, "ba-la-giong-nhau")
    solve(phone, JUNGLE, "ba-la-giong-nhau")
    look(phone, "jungle-speed-done")
    turn_to(phone, "bay-ban")
    for players in range(2, 9):
        press(phone, f"players {players}")
        phone.see(f"{BOARD} .gc-js-{players}")
        assert not phone.run(f"{MISPLACED}('.gc-js-table', '.gc-js .gc-piece')"), players
    phone.run("scrollTo(0, document.body.scrollHeight)")
    look(phone, "jungle-speed-eight")


def test_a_board_fits_again_when_the_phone_is_turned(server, phone):
    phone.open(f"{server.url}open/{JUNGLE}")
    turn_to(phone, "giong-het")
    option = f"document.querySelector('{BOARD} .gc-option')"
    for width, height, shape in ((800, 360, ".gc-wide"), (360, 640, ":not(.gc-wide)")):
        phone.resize(width, height)
        phone.see(BOARD + shape)
        assert phone.run(f"{option}.offsetHeight - {option}.firstElementChild.offsetHeight") > 19
        look(phone, f"turned-{width}")


def test_a_pupil_joins_a_class_and_answers_in_its_lesson_and_quiz(tmp_path, phone):
    with class_server(tmp_path) as server, Device(server, teacher=True) as teacher:
        phone.open(server.way_in)
        phone.fill("#name", "Trần Thử")
        look(phone, "class-door")
        press(phone, "name", board=".gc-board")
        assert phone.see(".desk") == "Trần Thử"
        press(phone, "pick 0", "move sell", board=".gc-board")
        phone.see(".gc-verdict.gc-passed")
        look(phone, "class-lesson")

        teacher.look()
        assert 'class="state done">1<' in teacher.press("tab lesson")
        teacher.press("tab quiz", "set count 5", "start")
        phone.see(".gc-heading")
        press(phone, "choose 0", board=".gc-board")
        phone.see('[data-press="next"]')
        look(phone, "class-quiz")
        phone.open("about:blank")  # before the server goes, which the console would report


def test_a_second_learner_is_added_and_brings_their_progress(server, phone):
    phone.open(server.url)
    phone.click("#open-who")
    phone.click('#who [value="add"]')
    phone.fill("#name", "Bé Mẫu")
    phone.click('#naming [value="yes"]')
    phone.click('#who [value=""]')
    assert "Bé Mẫu" in phone.see('#pawns [aria-pressed="true"]')
    phone.click("#open-carry")
    phone.click(".gc-paste summary")
    phone.fill(".gc-paste textarea", (SAMPLES / "progress-file-v1.json").read_text("utf-8"))
    phone.click("[data-paste]")
    assert "7" in phone.see("#merged:not(:empty)")
    look(phone, "merged")
    phone.run("localStorage.clear()")


def test_a_lesson_is_finished_on_the_site_before_python_comes(site, phone):
    with hosted(site.folder, "held") as host:
        phone.open(host.url)
        phone.click('.links [href*="01-hoc-tropichaos"]')
        for section in Shelf().open(TROPICHAOS).sections:
            if f"{section.id}-ban-choi" in steps(TROPICHAOS):
                turn_to(phone, section.id)
                solve(phone, TROPICHAOS, section.id)
        look(phone, "site-finished")
        if phone.name == "chromium87":
            assert "hơi cũ" in phone.see("#without-python")
        phone.open("about:blank")


def test_the_one_file_plays_from_disk(site, phone):
    address = (site.folder / "gamecore.html").as_uri()
    phone.open(address)
    phone.click('.links [href*="02-hoc-jungle-speed"]')
    turn_to(phone, "ba-la-giong-nhau")
    solve(phone, JUNGLE, "ba-la-giong-nhau")
    look(phone, "one-file-lesson")
    phone.open(f"{address}?open/vi/03-choi-tropichaos.html")
    if phone.name == "chromium87":
        assert "hơi cũ" in phone.see("#python-browser")
    else:
        press(phone, "deal", "move take 0")
        phone.see(".gc-tc-rack .gc-piece")
    phone.screenshot("one-file-game")
