"""Labs 1 and 2: exact values against enumeration and simulation, typed answers, and a class."""

import json
import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction as F
from itertools import combinations
from random import Random

import pytest
from support import SAMPLES, activities
from test_class_room import Class

from gameclass.lesson import replay
from gameclass.report import Report
from gamecore.activities import TICK, Input
from gamecore.activities.step import StepError
from gamecore.games.jungle_speed.rules import any_duel
from gamecore.labs import Answer, chances, numbers, trials
from gamecore.labs.experiment import Experiment
from gamecore.labs.simulations import Simulation
from gamecore.text import speaking

BAG, WAIT = "vi/07-chiec-tui.ipynb", "vi/08-ban-hay-cho.ipynb"
STEPS = {f"{name}:{cell}": step for name in (BAG, WAIT) for cell, step in activities(name).items()}


def step(name, section):
    return activities(name)[f"{section}-ban-choi"].fresh()


def every(kind):
    return [pytest.param(each, id=name) for name, each in STEPS.items() if isinstance(each, kind)]


def typed(question, text):
    question = question.fresh()
    question.press(Input("check", 0, fields={"answer": text}))
    return question


def slide(board, press="slide", **fields):
    return board.press(Input(press, board.number, fields=fields)).html


def result_of(html):
    return re.search(r'<table class="gc-lab-table">.*</table>', html, re.DOTALL)[0]


def run(simulation):
    simulation.press("run")
    return finish(simulation)


def finish(simulation):
    while simulation.screen.timer is not None:
        simulation.press(TICK)
    return simulation.screen.html


def close(hits, count, exact):
    """Within four standard errors."""
    return abs(hits / count - exact) <= 4 * (exact * (1 - exact) / count) ** 0.5


def every_take(game):
    """The take, played for each way that the season cards can lie in the bag."""
    fruit = [card for card in game.bag if card != "season"]
    for places in combinations(range(len(game.bag)), game.bag.count("season")):
        bag = list(fruit)
        for place in places:
            bag.insert(place, "season")
        yield replace(game, bag=tuple(bag)).play("take 0")


def test_the_bags_answers_are_counts_of_its_cards():
    seasons = F(trials.BAG.count("season"), len(trials.BAG))
    assert step(BAG, "ly-thuyet").answer == seasons == F(1, 5)
    assert step(BAG, "trai-cay").answer == 1 - seasons
    assert step(BAG, "uoc-luong").answer == 180
    assert (step(BAG, "thuc-nghiem").answer, step(BAG, "gop-nhom").answer) == (F(7, 20), F(1, 4))


@pytest.mark.parametrize(("section", "by_colour"), [("cung-hinh", False), ("cung-mau", True)])
def test_matches_agree_with_every_deal_of_two_and_three_cards(section, by_colour):
    def share(deals):
        duels = [any_duel([(card,) for card in deal], by_colour) for deal in deals]
        return F(sum(duels), len(duels))

    others = [card for card in trials.PACK if card != "7-blue"]
    assert step(BAG, section).answer == share(("7-blue", card) for card in others)
    for players in (2, 3):
        assert chances.any_match(players, by_colour) == share(combinations(trials.PACK, players))


@pytest.mark.parametrize("players", range(4, 9))
def test_matches_at_larger_tables_agree_with_simulation(players):
    columns = zip(*step(BAG, "dong-nguoi").outcomes(players, 1), strict=True)
    for by_colour, column in enumerate(columns):
        assert close(sum(column), len(column), chances.any_match(players, bool(by_colour)))


@pytest.mark.parametrize(("marker", "bag"), [(9, 4), (9, 10), (9, 20), (11, 5), (8, 9)])
def test_the_tree_agrees_with_every_order_of_the_bag(marker, bag):
    hands = {"hand": "mango pomegranate pomegranate", "rival": "kiwi kiwi kiwi mango mango"}
    game = chances.table(marker=marker, bag=bag, **hands)
    ends = list(every_take(game))
    stops, leaves = Counter(end.marker for end in ends), chances.tree(game)
    for at, leaf in enumerate(leaves, marker):
        assert leaf.chance == F(stops[at], len(ends))
        assert leaf.branch == F(stops[at], sum(end.marker >= at for end in ends))
    assert sum(leaf.chance for leaf in leaves) == 1
    assert chances.season_card(game) == 1 - F(stops[marker], len(ends))
    points = {"spring": 1, "summer": 2, "autumn": 7, None: 0}  # from the cards' prices
    assert chances.wait(game) == F(sum(points[end.season] for end in ends), len(ends))


def test_the_trees_answers_are_those_of_the_position_that_is_simulated():
    game = step(WAIT, "mo-phong").position
    ends = list(every_take(game))
    assert {move.verb for end in ends for move in end.legal_moves()} == {"sell"}  # as the text says
    share = {season: F(n, len(ends)) for season, n in Counter(e.season for e in ends).items()}
    assert step(WAIT, "the-mua-vu").answer == 1 - share["summer"]
    assert step(WAIT, "so-do-cay").answer == share[None]
    assert step(WAIT, "sang-thu").answer == share["autumn"]
    assert step(WAIT, "ky-vong").answer == 2 * share["summer"] + 7 * share["autumn"]
    seen = Counter(step(WAIT, "mo-phong").outcomes(5000, 1))
    assert all(close(seen[season], 5000, chance) for season, chance in share.items())


def test_overstock_agrees_with_every_fruit_that_can_refill():
    for held, chance in step(WAIT, "dem-the").points:
        game = chances.table(market="kiwi kiwi mango", hand="kiwi " * held)
        fruit = [card for card in game.bag if card != "season"]
        fines = [replace(game, bag=(card,)).play("take 2").penalties[0] for card in fruit]
        assert chance == F(sum(fines), len(fines))
    assert step(WAIT, "ton-kho").answer == step(WAIT, "dem-the").points[0][1]


def test_the_exact_values_stay_hidden_until_they_have_been_asked_for():
    exact = str(step(WAIT, "ky-vong").answer)
    assert exact not in run(step(WAIT, "mo-phong"))
    assert exact in run(step(WAIT, "doi-chieu"))


def test_the_interval_holds_the_true_share_about_95_times_in_100():
    rng = Random(0)
    wins = [sum(rng.random() < 0.25 for _ in range(800)) for _ in range(500)]
    assert close(sum(abs(n / 800 - 0.25) <= trials.margin(n, 800) for n in wins), 500, 0.95)


@pytest.mark.slow
def test_a_starting_card_helps_the_seats_that_get_it():
    with_cards, without = zip(*step(WAIT, "cong-bang").outcomes(4, 1), strict=True)
    assert sum(seat >= 2 for seat in with_cards) > sum(seat >= 2 for seat in without)


def test_jungle_speed_as_written_is_several_times_longer():
    written, quick = zip(*step(WAIT, "do-dai").outcomes(4, 1), strict=True)
    assert sum(written) > 5 * sum(quick) > 0


@pytest.mark.parametrize(
    "text",
    ["1/5", "0,2", "0.2", ",2", "20%", "20 %", " 2 / 10 ", "12:60", "０，２", "２０％", "0,20"],
)
def test_one_answer_is_understood_in_every_spelling(text):
    question = typed(step(BAG, "ly-thuyet"), text)
    assert question.status == "done"
    assert "1/5 = 0,2 = 20%" in question.screen.html


def test_the_minus_sign_is_understood():
    assert numbers.read("−1/2").value == numbers.read("-0,5").value == F(-1, 2)


UNREADABLE = [
    "",
    "một",
    "1/0",
    "1/0,0",
    "9" * 5000,
    "1e9",
    "9**9",
    "1+1",
    "1½",
    "1 5",
    "<b>",
    "nan",
]


@pytest.mark.parametrize("text", [*UNREADABLE, "0,3", "0,312", "31,1"], ids=lambda text: text[:9])
def test_what_is_unreadable_or_nearly_right_asks_again_unmarked(text):
    question = typed(Answer(F(14, 45), task="?"), text)
    assert question.again
    assert (question.status, question.slips, question.verdict) == ("", (), None)
    assert "<b>" not in question.screen.html


@pytest.mark.parametrize(
    ("text", "status"),
    [("0,31", "done"), ("31%", "done"), ("31,11%", "done"), ("0,33", "tried"), ("31/100", "tried")],
)
def test_a_rounded_decimal_passes_and_the_exact_value_is_shown(text, status):
    question = typed(Answer(F(14, 45), task="?"), text)
    assert question.status == status
    assert ("14/45 ≈ 0,311" in question.screen.html) == (status == "done")


@pytest.mark.parametrize("question", every(Answer))
def test_each_known_mistake_gets_its_own_feedback(question):
    assert question.mistakes
    for value, why in question.mistakes.items():
        for text in (str(value), f"{float(value):.5f}"):
            wrong = typed(question, text)
            assert (wrong.status, wrong.verdict.text, len(wrong.slips)) == ("tried", why, 1)


@pytest.mark.parametrize("wrong", [{"answer": 0.2}, {"answer": 1, "mistakes": {1: "?"}}])
def test_an_authors_mistake_is_reported(wrong):
    with pytest.raises(StepError):
        Answer(task="?", **wrong)


@pytest.mark.parametrize("simulation", every(Simulation))
def test_a_run_shows_progress_and_then_a_plot_in_text(simulation):
    assert "<progress" in simulation.fresh().press("run").html
    mine = simulation.fresh()
    html = run(mine)
    labels = re.findall(r"<text[^>]*>([^<]*)", html)
    assert mine.status == "done"
    assert len(labels) >= 6 and "<caption>" in html
    assert not any(re.search(r"\d\.\d", label) for label in labels)
    assert "<style" not in html


def test_a_run_is_seeded_and_the_next_one_differs():
    mine = step(BAG, "nghin-lan")
    first = run(mine)
    mine.chunk.cache_clear()
    mine.result.cache_clear()
    assert run(step(BAG, "nghin-lan")) == first
    assert mine.outcomes(1000, 2) != mine.outcomes(1000, 1)


@pytest.mark.parametrize("simulation", every(Simulation))
def test_a_result_keeps_its_own_label_when_the_slider_moves(simulation):
    mine = simulation.fresh()
    before = result_of(run(mine))
    assert f"Lần chạy 1. {mine.label}: {mine.value}." in before
    other = str(int(mine.index == 0))
    assert result_of(slide(mine, slider=other)) == before
    assert mine.value != mine.ran


def test_the_exact_chance_of_a_bag_is_hidden_until_that_bag_has_had_a_guess():
    mine = step(BAG, "nghin-lan")
    assert "thuyết" not in run(mine)
    slide(mine, "guess", hunch="25")
    assert "Lý thuyết: 20%" in mine.screen.html and "Bạn đoán 25%" in mine.screen.html
    slide(mine, kiwi="0", mango="1", pomegranate="2", season="13")
    assert "16 kiwi" in result_of(mine.screen.html)  # the last run's bag
    html = run(mine)
    assert "Túi có 1 xoài, 2 lựu và 13 Thẻ mùa vụ" in html
    assert "thuyết" not in html and 'stroke-dasharray="7 5"' not in html
    assert close(sum(mine.outcomes(1000, 2, mine.mix)), 1000, 13 / 16)
    assert "Lý thuyết: 81,3%" in slide(mine, "guess", hunch="80")  # 81,25
    assert 'stroke-dasharray="7 5"' in mine.screen.html
    again = step(BAG, "nghin-lan")
    again.restore(json.loads(json.dumps(mine.screen.save)))
    assert finish(again) == mine.screen.html
    mine.press("refill")
    assert "Lý thuyết: 20%" in run(mine)
    assert "thuyết" not in run(step(BAG, "nghin-lan"))  # nor does one pupil's guess show another's


@pytest.mark.parametrize(("fruit", "season", "share"), [("0", "1", "100%"), ("1", "0", "0%")])
def test_a_bag_may_make_the_season_card_certain_or_impossible(fruit, season, share):
    mine = step(BAG, "nghin-lan")
    slide(mine, "guess", kiwi=fruit, mango=fruit, pomegranate=fruit, season=season)
    html = run(mine)
    assert f"Lý thuyết: {share}" in html and html.count(f"<td>{share}</td>") > 3
    assert "120%" not in html


@pytest.mark.parametrize("press", ["slide", "run", "guess"])
def test_nothing_is_drawn_from_an_empty_bag(press):
    mine = step(BAG, "nghin-lan")
    html = slide(mine, press, kiwi="0", mango="0", pomegranate="0", season="0")
    assert "Túi đang trống" in html
    assert (mine.run, mine.offers()) == (0, {"slide", "refill"})


@pytest.mark.parametrize(
    "junk",
    [
        {"bag": [1, 2]},
        {"bag": [1, 2, 3, 99]},
        {"drawn_from": [0] * 4},
        {"guesses": [[[1] * 4, 101]]},
    ],
)
def test_a_damaged_bag_starts_afresh(junk):
    saved = {"version": 1, "value": 100, "run": 2, **junk}
    assert step(BAG, "nghin-lan").restore(saved).html == step(BAG, "nghin-lan").screen.html


def test_a_released_save_of_the_bag_shows_the_draws_that_it_showed():
    mine = step(BAG, "nghin-lan")
    mine.restore({"version": 1, "value": 100, "run": 2})
    assert re.findall(r"<td>(\d+)</td>", result_of(finish(mine))) == ["5", "24"]


def test_groups_draw_differently_and_a_replay_draws_the_same():
    rng, draws = Random(0), step(BAG, "rut-the")
    groups = [[["again", rng.randrange(200, 900), {}] for _ in range(20)] for _ in range(40)]
    tallies = [replay(draws, inputs).tally for inputs in groups]
    assert len(set(tallies)) > 4
    assert close(sum(tallies), 800, 0.2)
    board = replay(draws, groups[0])
    assert "again" not in board.offers()
    assert draws.fresh().restore(board.screen.save).html == board.screen.html


@pytest.mark.parametrize("experiment", every(Experiment))
def test_a_bad_save_or_slider_value_changes_nothing(experiment):
    start = experiment.fresh().screen
    for key in start.save:
        for junk in ("x", [None], -1):
            assert experiment.fresh().restore({**start.save, key: junk}).html == start.html
    moved = experiment.fresh().press(Input("slide", 0, fields={"slider": "99"}))
    assert moved.html == start.html


@pytest.mark.parametrize("sample", ["lab-steps-v1.json", "lab-steps-v1-bag.json"])
def test_the_sample_saves_open(sample):
    saves = json.loads((SAMPLES / sample).read_text(encoding="utf-8"))
    for cell, saved in saves.items():
        board = activities(BAG)[cell].fresh()
        board.restore(saved)
        assert board.save() == saved


@pytest.fixture
def school(tmp_path):
    made = Class(tmp_path)
    made.teacher("tab lesson", f"lesson {BAG}")
    for device, name in (("a", "Lê Mẫu"), ("b", "Trần Thử"), ("c", "Vũ Ví Dụ")):
        assert not made.enter(device, "name", name=name)
    yield made
    made.db.close()


def test_the_teacher_receives_tallies_adds_others_and_keeps_both_over_a_restart(school):
    school.press("a", "page rut-the-ban-choi", *["again"] * 20)
    school.press(
        "b", "page rut-the-ban-choi", "tally 9", "retry", "tally 6", "page ca-lop-ban-choi"
    )
    school.press("c", "page rut-the-ban-choi", "again")  # not finished, so not counted
    drawn = int(re.search(r"(\d+)/20", school.html("a"))[1])
    school.teacher("tab tallies", "tally 19", "tally 2", "remove 0")
    school.restart()
    html = school.teacher("tab tallies")
    assert re.findall(r"(\d+)/20\b", html) == [str(drawn), "6", "2"]
    assert f"{drawn + 8} Thẻ mùa vụ trong 60 lần" in html
    assert "Lê Mẫu" not in html


def test_a_labs_answers_land_in_the_report(school):
    for text in ("1/0", "1/4", "20%"):
        school.press("a", "page ly-thuyet-ban-choi", "check", answer=text)
    school.restart()
    assert "Đúng rồi!" in school.html("a")
    assert "trả lời 1/4" in school.teacher("tab lesson")
    assert school.db.execute("SELECT count(*) FROM slips").fetchone()[0] == 1
    (lab,) = Report(school.room).notebooks
    assert [progress.done for progress in lab.marks.values()] == [1]


@pytest.mark.parametrize("typed", ["0.2", "0,2"])
def test_english_reads_either_decimal_mark_and_writes_a_point(typed):
    with speaking("en"):
        board = Answer(F(1, 5), task="Sample")
        board.press(Input("check", board.number, 0, {"answer": typed}))
        assert board.status == "done"
        assert board.exact == "1/5 = 0.2 = 20%"
