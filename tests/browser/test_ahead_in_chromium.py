"""A lesson's press shows its screen before Python has heard of it, and Python has the last word."""

import pytest
from browsing import board_of, settled
from classing import Device, class_server
from playwright.sync_api import expect
from support import TROPICHAOS

# After `hold()`, nothing leaves the page until `release()`.
HELD_LINE = """let held = null;
window.hold = () => void (held = []);
window.release = () => { const late = held; held = null; late.forEach((send) => send()); };
window.WebSocket = class extends WebSocket {
  send(text) { held ? held.push(() => super.send(text)) : super.send(text); }
};"""
PICK, SELL = '[data-press="pick 0"]', '[data-press="move sell"]'
PICKED = '[data-press="drop 0"]'


@pytest.fixture
def school(tmp_path):
    with class_server(tmp_path) as server, Device(server, teacher=True) as server.teacher:
        yield server


@pytest.fixture
def pupil(school, new_page):
    page = new_page(360)
    page.add_init_script(HELD_LINE)
    page.goto(school.way_in)
    page.fill("#name", "Lê Mẫu")
    page.press("#name", "Enter")
    expect(page.locator(PICK)).to_be_visible()
    page.evaluate("hold()")
    return page


def test_the_app_shows_one_press_at_once_and_the_next_when_python_has_answered(server, page):
    page.add_init_script(HELD_LINE)
    page.goto(f"{server.url}open/{TROPICHAOS}")
    board = board_of(page)
    expect(board.locator(PICK)).to_be_visible()
    page.evaluate("hold()")
    board.locator(PICK).click()
    expect(board.locator(PICKED)).to_be_visible()
    board.locator(SELL).click()
    expect(board.locator(".gc-sent")).to_be_visible()
    expect(board).not_to_have_attribute("data-status", "done")
    page.evaluate("release()")
    expect(board).to_have_attribute("data-status", "done")
    settled(board)


def test_the_app_keeps_a_press_that_is_shown_and_never_sent(server, page):
    page.add_init_script(HELD_LINE)
    page.goto(f"{server.url}open/{TROPICHAOS}")
    page.click("#next")
    board = board_of(page)
    expect(board.locator(".gc-task")).to_contain_text("Lấy kiwi")
    hand = board.locator(".gc-tc-rack .gc-tc-card")
    expect(hand).to_have_count(0)
    page.evaluate("hold()")
    board.locator('[data-press="move take 1"]').click()
    expect(hand).to_have_count(1)
    page.reload()
    expect(hand).to_have_count(1)


def test_a_pupil_turns_the_page_at_once_and_is_told_that_it_is_on_its_way(pupil):
    pupil.click("#next")
    expect(pupil.locator("#steps")).to_contain_text("2/")
    expect(pupil.locator("#sending")).to_be_visible()
    pupil.evaluate("release()")
    expect(pupil.locator("#sending")).to_be_hidden()
    pupil.reload()
    expect(pupil.locator("#steps")).to_contain_text("2/")


def test_a_press_that_the_server_does_not_take_is_taken_back(school, pupil):
    pupil.click("#next")
    expect(pupil.locator("#steps")).to_contain_text("2/")
    school.teacher.press("tab lesson", "hold yes")
    pupil.evaluate("release()")
    expect(pupil.locator(".held")).to_be_visible()
    expect(pupil.locator("[aria-current=step]")).to_have_text("1")
    pupil.click(PICK)
    pupil.click(SELL)
    expect(pupil.locator(".gc-board")).to_have_attribute("data-status", "done")


def test_with_the_line_lost_nothing_is_shown_as_done(school, pupil, problems):
    school.stop()
    expect(pupil.locator("#lost")).to_be_visible()
    pupil.click(PICK)
    expect(pupil.locator(f"{PICK}.gc-sent")).to_be_visible()
    pupil.close()
    problems.clear()  # the socket's failures


def test_a_press_that_is_shown_and_not_yet_sent_outlasts_a_reload(pupil):
    pupil.evaluate("window.setTimeout = () => 0")  # so the press is still held when the page goes
    pupil.click("#next")
    expect(pupil.locator("#steps")).to_contain_text("2/")
    pupil.reload()
    expect(pupil.locator("#steps")).to_contain_text("2/")


# Where the card is in the first frame and at each end, and whether its new place shows it.
FLIGHT = """async () => {
  const middle = (node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  const card = document.querySelector('[data-press="move take 1"]');
  const market = middle(card);
  const drawn = new Promise((done) => addEventListener("gc-screen", ({ detail }) => {
    if (detail.moved) done();
  }));
  card.click();
  await drawn;
  await new Promise(requestAnimationFrame);
  const [ghost, hand] = [".gc-ghost", '[data-at="hand-0"]'].map((s) => document.querySelector(s));
  const first = middle(ghost);
  await new Promise(requestAnimationFrame);
  const at = (share) => {
    const { duration } = ghost.getAnimations()[0].effect.getTiming();
    for (const each of document.getAnimations()) {
      each.pause();
      each.currentTime = share * duration;
    }
    return middle(ghost);
  };
  const [start, end] = [at(0), at(0.999)];
  return { market, first, start, end, hand: middle(hand), seen: getComputedStyle(hand).opacity };
}"""


def test_a_taken_card_flies_from_the_market_to_the_hand(pupil):
    pupil.emulate_media(reduced_motion="no-preference")
    pupil.evaluate("release()")
    pupil.click("#next")
    expect(pupil.locator("#steps")).to_contain_text("2/")
    settled(pupil.locator(".gc-board"))
    flight = pupil.evaluate(FLIGHT)
    assert flight["first"] == pytest.approx(flight["market"], abs=1)
    assert flight["start"] == pytest.approx(flight["market"], abs=1)
    assert flight["end"] == pytest.approx(flight["hand"], abs=1)
    assert flight["hand"][1] > flight["market"][1] + 50
    assert flight["seen"] == "0"
