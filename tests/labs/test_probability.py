"""Each key is checked by listing every outcome of what the question itself says and shows."""

import json
import re
from collections import Counter
from fractions import Fraction
from hashlib import sha256
from itertools import combinations, permutations, product

import pytest
from lxml import html
from support import SAMPLES

from gameclass import Refusal
from gameclass.handouts.sheets import sheets
from gameclass.handouts.worksheets import Order, maths_variant
from gamecore.activities import quiz, result_file
from gamecore.drawing.ask import Ask, Option
from gamecore.games.jungle_speed.words import card_name
from gamecore.games.tropichaos.rules import DECK, earnings
from gamecore.labs import MathsPractice
from gamecore.probability import syllabus
from gamecore.text import speaking

SAMPLE = SAMPLES / "probability-v1.json"
SHOWN = re.compile(r'data-card="([^"]+)" data-count="(\d+)"')
SEEDS = range(150)


def ask(rule, seed, code="en"):
    with speaking(code):
        return quiz.ask("probability", rule, seed)


def cards_in(figure):
    return [card for card, count in SHOWN.findall(figure) for _copy in range(int(count))]


def share(outcomes, event):
    outcomes = list(outcomes)
    return Fraction(sum(map(event, outcomes)), len(outcomes))


def shows(face, word):
    with speaking("en"):
        return word in card_name(face).replace(",", "").split()


def event_holds(label, hand):
    count = hand.count(re.search(r"(\w+) card", label)[1])
    return {"At": count >= 1, "All": count == len(hand), "Exactly": count == 1}[label.split()[0]]


def by_listing(made):
    """The right answers, from the task's words and its picture alone."""
    cards, task = cards_in(made.figure), made.task.replace("Season", "season")

    def says(pattern):
        found = re.search(pattern, task)
        return found and (found.groups() or True)

    if "two bags" in task:
        one, two = map(cards_in, made.figure.split("Bag II"))
        # Each bag's cards are repeated until the bags are of one size, and so equally likely.
        draws = [(1, card) for card in one * len(two)] + [(2, card) for card in two * len(one)]
        kind = says(r"a (\w+) card")[0]
        if "Given" in task:
            return [share((bag for bag, card in draws if card == kind), lambda bag: bag == 1)]
        return [share(draws, lambda draw: draw[1] == kind)]
    if got := says(r"Draw (\d) cards at once.*Which event is (\w+)"):
        hands, wanted = list(combinations(cards, int(got[0]))), int(got[1] == "certain")
        labels = [option.label for option in made.options]
        return [x for x in labels if share(hands, lambda h, x=x: event_holds(x, h)) == wanted]
    if says("possible outcomes"):
        return [len(set(cards))]
    if says("sample space"):
        pairs = product(cards, repeat=2) if says("put it back") else permutations(cards, 2)
        return [len(set(pairs))]
    if got := says(r"In (\d+) more draws.* a (\w+) card"):
        return [int(got[0]) * share(cards, lambda card: card == got[1])]
    if says("1 card of each kind"):
        kinds = set(cards)
        return [sum(set(hand) == kinds for hand in combinations(cards, len(kinds)))]
    if got := says(r"choose (\d) of these"):
        ways = permutations if says("in a row") else combinations
        return [len(set(ways(cards, int(got[0]))))]
    if got := says(r"Draw (\d) cards at once.* (exactly|at least) (\d) (\w+) card"):
        counts = [hand.count(got[3]) for hand in combinations(cards, int(got[0]))]
        k = int(got[2])
        return [share(counts, lambda n: n == k if got[1] == "exactly" else n >= k)]
    if got := says(r"without replacement.* both are (\w+)"):
        return [share(permutations(cards, 2), lambda pair: pair == got * 2)]
    if got := says(r"put it back.* a (\w+) card first and a (\w+) card second"):
        return [share(product(cards, repeat=2), lambda pair: pair == got)]
    if got := says(r"it is a (\w+) card”.*complement"):
        return [share(cards, lambda card: card != got[0])]
    if got := says(r"sell it in (\w+)"):
        return [share(cards, lambda card: earnings([card], got[0]))]
    if got := says(r"Given that it shows a (\w+), .* is (\w+)\."):
        return [share((c for c in cards if shows(c, got[0])), lambda c: shows(c, got[1]))]
    if got := says(r"it is (\w+)(?: or shows a (\w+))?\.$"):
        return [share(cards, lambda card: any(shows(card, word) for word in got))]
    kind = says(r"probability of (?:drawing )?a (\w+) card")[0]
    return [share(cards, lambda card: card == kind)]


@pytest.mark.parametrize("rule", syllabus.KINDS)
def test_the_key_agrees_with_a_list_of_every_outcome(rule):
    places = Counter()
    for seed in SEEDS:
        made = ask(rule, seed)
        keys = [option.label for option in made.options if option.right]
        assert keys == [str(each) for each in by_listing(made)], (seed, made.task)
        assert len({option.label for option in made.options}) == 4
        assert all(option.why for option in made.options if not option.right)
        places[[option.right for option in made.options].index(True)] += 1
    assert min(places[place] for place in range(4)) > len(SEEDS) / 8
    assert len({quiz.looks(ask(rule, seed)) for seed in SEEDS}) >= 45  # one for each pupil


@pytest.mark.parametrize("rule", syllabus.KINDS)
def test_the_words_and_the_picture_tell_of_the_same_real_cards(rule):
    for seed in range(30):
        made = ask(rule, seed)
        shown = Counter(cards_in(made.figure))
        if told := re.match(r"A bag holds (.*?)\.", made.task):
            pairs = re.findall(r"(\d+) (\w+) card", told[1].lower())
            assert {kind: int(count) for count, kind in pairs} == shown
            assert all(count <= DECK[kind] for kind, count in shown.items())
        if told := re.search(r"these (\d+)", made.task):
            assert list(shown.values()) == [1] * int(told[1])


def fingerprint(rule, code):
    """The cards, and the options' order and key. Wording may change."""
    facts = []
    for seed in range(40):
        made = ask(rule, seed, code)
        options = [(re.findall(r"\d+", option.label), option.right) for option in made.options]
        facts.append([SHOWN.findall(made.figure), options])
    return sha256(json.dumps(facts).encode()).hexdigest()[:16]


@pytest.mark.parametrize("code", ["vi", "en"])
def test_a_stored_seed_gives_the_same_question(code):
    recorded = json.loads(SAMPLE.read_text(encoding="utf-8"))
    assert len(recorded) >= 20
    assert {rule: fingerprint(rule, code) for rule in recorded} == recorded


def test_every_grade_and_topic_has_questions():
    assert tuple(range(6, 13)) == syllabus.GRADES
    assert set(syllabus.topics()) == {kind.topic for kind in syllabus.KINDS.values()}
    assert syllabus.select(12, "conditional") == ["P17", "P18", "P19"]
    assert list(syllabus.topics(6)) == ["outcomes", "frequency"]


def test_a_wrong_answer_is_told_its_mistake_beside_the_picture():
    board = quiz.question("probability", "P9", 1)
    wrong = next(index for index, option in enumerate(board.options) if not option.right)
    page = board.press(f"choose {wrong}").html
    assert board.options[wrong].why in page and "gc-heaps" in page and not board.passed


def test_a_result_file_is_marked_again():
    key = quiz.question("probability", "P17", 5).key
    answers = [result_file.Given("P17", 5, key), result_file.Given("P17", 5, (key + 1) % 4)]
    result = result_file.read(result_file.write("probability", "Mẫu Một", "", answers)[1].encode())
    assert [result_file.is_right(result, index) for index in (0, 1)] == [True, False]


def test_practice_keeps_to_the_chosen_grade_and_topic_and_remembers_them():
    practice = MathsPractice(seed=3)
    assert practice.offers() == {f"grade {n}" for n in range(6, 13)}
    practice.press("grade 10")
    practice.press("topic complement")
    for _question in range(4):
        practice.press(f"choose {practice.question.key}")
        practice.press("next")
    assert Counter(answer.rule for answer in practice.history) == {"P13": 2, "P14": 2}
    assert practice.status == "done"
    again = MathsPractice(seed=3)
    assert again.restore(json.loads(json.dumps(practice.save()))).html == practice.screen.html
    again.press("grade 6")
    assert again.asked[0] in ("P1", "P2") and len(again.history) == 4
    for damage in ({"grade": 99}, {"topic": "union"}):
        assert "lớp mấy" in MathsPractice(seed=3).restore({**practice.save(), **damage}).html


@pytest.mark.parametrize("grade", syllabus.GRADES)
def test_a_worksheets_key_is_right_for_what_is_printed(grade):
    with speaking("en"):
        paper, key = (
            html.fromstring(sheet.html(Order(variants=2, seed=7)))
            for sheet in sheets()
            if sheet.grade == grade
        )
    printed, rows = paper.find_class("question"), key.xpath("//tr[td]")
    assert len(printed) == 20
    for question, row in zip(printed, rows, strict=True):
        options = [Option(item[1].text, False) for item in question.iter("li")]
        figure = html.tostring(question.find_class("gc-stage")[0], encoding="unicode")
        made = Ask("", question.find_class("task")[0].text, options, "", figure=figure)
        assert str(*by_listing(made)) == options["ABCD".index(row[1].text)].label == row[2].text


def test_a_worksheet_keeps_to_its_topic():
    assert {item.ask.rule for item in maths_variant(10, "counting", 1, 1)} == {"P10", "P11"}
    assert [s.grade for s in sheets() if s.grade and s.suits(Order(topic="union"))] == [11, 11]
    with pytest.raises(Refusal, match="Toán 6 không có chủ đề"):
        maths_variant(6, "counting", 1, 1)
    with pytest.raises(Refusal, match="Không có chủ đề “abc”"):
        Order.read(None, None, "abc")
