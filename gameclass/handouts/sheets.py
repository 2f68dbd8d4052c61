"""The sheets to print. Each is one HTML file that needs nothing else."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from gameclass.handouts.worksheets import LETTERS, Order, maths_variant, variant
from gamecore.activities.subjects import kit_of, rule_titles
from gamecore.drawing import render
from gamecore.games import box_of, with_questions
from gamecore.games.jungle_speed import rules as jungle_rules
from gamecore.games.jungle_speed import words as jungle_words
from gamecore.games.tropichaos import rules, words
from gamecore.labs import Draws, Tries, chances, simulations, trials
from gamecore.probability import PROBABILITY, syllabus
from gamecore.text import _
from gamecore.web import board

# The rules whose pictures say most without colour. A page has no room for them all.
PICTURED = {"T1", "T2", "T5", "T8", "T9", "T10", "T11", "J5", "J9", "J10", "J11"}
WAITING_AT = 9  # the marker's space in lab 2
EXAMPLE = (("kiwi", "kiwi", "mango"), ("mango",), ("pomegranate", "pomegranate")), 1


class Sheet(NamedTuple):
    name: str
    title: str
    template: str
    game: str = "tropichaos"
    grade: int | None = None  # of a probability worksheet or its key

    @property
    def follows_order(self) -> bool:
        return self.template in ("worksheet", "key")

    def suits(self, order: Order) -> bool:
        return not self.grade or bool(syllabus.select(self.grade, order.topic))

    def html(self, order: Order) -> str:
        shared = {"title": self.title, "game": self.game, "style": _style(), "letters": LETTERS}
        own = self._questions(order) if self.follows_order else _facts(self.game)
        return render(
            f"gameclass/handouts/{self.template}", words=words, rules=rules, **shared, **own
        )

    def _questions(self, order: Order) -> dict[str, Any]:
        game, seed, numbers = self.game, order.seed, range(1, order.variants + 1)
        if self.grade:
            variants = [maths_variant(self.grade, order.topic, seed, n) for n in numbers]
            topic = syllabus.topics().get(order.topic or "", "")
            return {"variants": variants, "seed": seed, "topic": topic, "kinds": rule_titles(game)}
        names = {colour: jungle_words.colour_name(colour) for colour in jungle_rules.COLOURS}
        variants = [variant(game, seed, n) for n in numbers]
        return {
            "variants": variants,
            "seed": seed,
            "topic": "",
            "kit": kit_of(game),
            "colours": names,
        }


def sheets() -> list[Sheet]:
    found = []
    for game in with_questions():
        slug, title = game.replace("_", "-"), kit_of(game).TITLE
        found += [
            Sheet(f"luat-{slug}.html", _("Tóm tắt luật {game}", game=title), "rules", game),
            Sheet(f"bai-tap-{slug}.html", _("Bài tập {game}", game=title), "worksheet", game),
            Sheet(f"dap-an-{slug}.html", _("Đáp án {game}", game=title), "key", game),
        ]
    for n in syllabus.GRADES:
        name, maths = f"xac-suat-{n}.html", PROBABILITY.name
        found += [
            Sheet(f"bai-tap-{name}", _("Bài tập xác suất, Toán {n}", n=n), "worksheet", maths, n),
            Sheet(f"dap-an-{name}", _("Đáp án xác suất, Toán {n}", n=n), "key", maths, n),
        ]
    return [
        *found,
        Sheet("phieu-ghi-diem-tropichaos.html", _("Phiếu ghi điểm Tropichaos"), "score"),
        Sheet("phieu-chiec-tui.html", _("Phiếu ghi kết quả: Chiếc túi"), "lab-bag"),
        Sheet("phieu-ban-hay-cho.html", _("Phiếu ghi kết quả: Bán hay chờ"), "lab-wait"),
    ]


@cache
def _style() -> Markup:
    """The boards' own style, and over it what paper changes."""
    paper = (Path(__file__).parent / "paper.css").read_text(encoding="utf-8")
    return Markup(board.style(board.ON_PAPER) + paper)


def _facts(game: str) -> dict[str, Any]:
    """For the sheets that ask no questions."""
    found: dict[str, Any] = {
        "entries": box_of(game).entries(),
        "pictured": PICTURED,
        "example": EXAMPLE,
    }
    found |= {"bag": trials.BAG, "players": jungle_rules.PLAYERS, "draws": Draws.times}
    paths = len(chances.tree(chances.table(marker=WAITING_AT)))
    return found | {"thousands": simulations.THOUSANDS, "tries": Tries.times, "paths": paths}
