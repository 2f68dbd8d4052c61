"""A pupil is shown only what the class's server has stored."""

import pytest
from browsing import HELD_SOCKET, settled
from classing import Device, class_server
from playwright.sync_api import expect

from gameclass.course import Course
from gamecore.lessons.shelf import Shelf

PICK, SELL = '[data-press="pick 0"]', '[data-press="move sell"]'
# Notes whether the board was ever marked as done, however briefly.
WATCH_FOR_DONE = """() => {
  window.sawDone = false;
  const look = () => (sawDone ||= !!document.querySelector("[data-status=done]"));
  new MutationObserver(look).observe(document, { subtree: true, attributes: true });
}"""


@pytest.fixture
def school(tmp_path):
    with class_server(tmp_path) as server, Device(server, teacher=True) as server.teacher:
        yield server


@pytest.fixture
def pupil(school, new_page):
    page = new_page(360)
    page.add_init_script(HELD_SOCKET)
    page.goto(school.way_in)
    page.fill("#name", "Lê Mẫu")
    page.press("#name", "Enter")
    expect(page.locator(PICK)).to_be_visible()
    return page


def test_a_press_that_a_pause_drops_is_never_shown_as_done(school, pupil):
    board = pupil.locator(".gc-board")
    pupil.click(PICK)
    settled(board)
    pupil.evaluate(WATCH_FOR_DONE)
    pupil.evaluate("hold()")
    pupil.click(SELL)
    expect(pupil.locator("#sending")).to_be_visible()
    school.teacher.press("paused yes")
    expect(pupil.locator(".paused")).to_be_visible()
    pupil.evaluate("release()")
    expect(pupil.locator("#sending")).to_be_hidden()
    school.teacher.press("paused no")
    expect(pupil.locator(SELL)).to_be_visible()
    assert not pupil.evaluate("sawDone")

    pupil.reload()  # or the same move, made so soon, would count as a double tap
    pupil.evaluate(WATCH_FOR_DONE)
    pupil.click(SELL)
    expect(board).to_have_attribute("data-status", "done")
    assert pupil.evaluate("sawDone")


def test_a_half_typed_answer_outlasts_a_pause(school, pupil):
    name, step = next(
        (name, page.id)
        for name, lesson in Course(Shelf()).lessons.items()
        for page in lesson.pages
        if page.activity and 'name="answer"' in page.activity.fresh().screen.html
    )
    school.teacher.press("tab lesson", f"lesson {name}", f"page {step}", "hold yes")
    pupil.fill("[name=answer]", "3/")
    school.teacher.press("paused yes")
    expect(pupil.locator(".paused")).to_be_visible()
    school.teacher.press("paused no")
    expect(pupil.locator("[name=answer]")).to_have_value("3/")


def test_a_press_that_is_not_yet_sent_outlasts_its_tab(school, pupil):
    pupil.evaluate("hold()")
    pupil.click("#next")
    expect(pupil.locator("#sending")).to_be_visible()
    expect(pupil.locator("#steps")).to_contain_text("1/")
    pupil.goto("about:blank")
    again = pupil.context.new_page()
    again.goto(school.origin)
    expect(again.locator("#steps")).to_contain_text("2/")
    again.close()


# Where the card is in the first frame and at each end, and whether its new place shows it.
FLIGHT = """async () => {
  const middle = (node) => {
    const { x, y, width, height } = node.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
  };
  await new Promise(requestAnimationFrame); // a new page is fitted to the screen in its first frame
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
    pupil.click("#next")
    expect(pupil.locator("#steps")).to_contain_text("2/")
    settled(pupil.locator(".gc-board"))
    flight = pupil.evaluate(FLIGHT)
    assert flight["first"] == pytest.approx(flight["market"], abs=1)
    assert flight["start"] == pytest.approx(flight["market"], abs=1)
    assert flight["end"] == pytest.approx(flight["hand"], abs=1)
    assert flight["hand"][1] > flight["market"][1] + 50
    assert flight["seen"] == "0"
