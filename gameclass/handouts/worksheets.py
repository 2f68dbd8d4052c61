"""Worksheets and their keys, from the practice generator."""

from random import Random
from typing import NamedTuple

from markupsafe import Markup

from gameclass import Refusal
from gamecore.activities import quiz
from gamecore.activities.sitting import Sitting
from gamecore.drawing.ask import Ask
from gamecore.probability import PROBABILITY, syllabus
from gamecore.text import _

QUESTIONS = 10  # a point each, as school marks go
VARIANTS = range(1, 51)  # enough for one a pupil
SEEDS = range(1_000_000)
LETTERS = "ABCD"


class Order(NamedTuple):
    variants: int = 4
    seed: int = 1
    topic: str | None = None  # of the probability questions

    @classmethod
    def read(cls, variants: str | None, seed: str | None, topic: str | None = None) -> "Order":
        """From what was typed. None stands for the default."""
        usual = cls()
        bad_variants = _("Số đề phải là một số nguyên từ {low} đến {high}, không phải “{text}”.")
        bad_seed = _("Mã bộ đề phải là một số nguyên từ {low} đến {high}, không phải “{text}”.")
        if topic and topic not in syllabus.topics():
            text = _("Không có chủ đề “{text}”. Các chủ đề là: {known}.")
            raise Refusal(text.format(text=topic[:20], known=", ".join(syllabus.topics())))
        return cls(
            usual.variants if variants is None else _within(variants, VARIANTS, bad_variants),
            usual.seed if seed is None else _within(seed, SEEDS, bad_seed),
            topic or None,
        )


def _within(typed: str, allowed: range, refusal: str) -> int:
    text = typed.strip()[:20]
    if not text.isdecimal() or int(text) not in allowed:
        raise Refusal(refusal.format(low=allowed[0], high=allowed[-1], text=text))
    return int(text)


class Item(NamedTuple):
    number: int
    ask: Ask

    @property
    def table(self) -> Markup:
        if not self.ask.position:
            return Markup(self.ask.figure)
        return Sitting(self.ask.position, self.ask.seat, self.ask.names).draw(totals=False)

    @property
    def key(self) -> int:
        return next(index for index, option in enumerate(self.ask.options) if option.right)


def variant(game: str, seed: int, number: int) -> list[Item]:
    """A seed's variants test the same rules, and none depends on how many are asked for."""
    rules = Random(f"{game} {seed}").sample(quiz.main_rules(game), QUESTIONS)
    chance = Random(f"{game} {seed} {number}")
    chance.shuffle(rules)
    return [
        Item(place, quiz.ask(game, rule, chance.getrandbits(32)))
        for place, rule in enumerate(rules, 1)
    ]


def maths_variant(grade: int, topic: str | None, seed: int, number: int) -> list[Item]:
    """The grade's kinds take turns, and no question comes twice."""
    if not (kinds := syllabus.select(grade, topic)):
        text = _("Toán {n} không có chủ đề này. Các chủ đề của lớp đó là: {known}.")
        raise Refusal(text.format(n=grade, known="; ".join(syllabus.topics(grade).values())))
    chance = Random(f"{PROBABILITY.name} {grade} {topic} {seed} {number}")
    rules = [kinds[place % len(kinds)] for place in range(QUESTIONS)]
    chance.shuffle(rules)
    asked: dict[object, Ask] = {}
    while len(asked) < QUESTIONS:
        made = quiz.ask(PROBABILITY.name, rules[len(asked)], chance.getrandbits(32))
        # Other pictures with the same words and answers are the same sum.
        asked.setdefault((made.task, frozenset(option.label for option in made.options)), made)
    return [Item(place, made) for place, made in enumerate(asked.values(), 1)]
