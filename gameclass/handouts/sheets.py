"""The sheets to print. Each is one HTML file that needs nothing else."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from gameclass.handouts.worksheets import LETTERS, Order, maths_variant, variant
from gamecore.activities.subjects import kit_of, rule_titles
from gamecore.drawing import render
from gamecore.games import box_of, with_questions
from gamecore.games.jungle_speed import rules as jungle_rules
from gamecore.games.jungle_speed import words as jungle_words
from gamecore.games.tropichaos import rulebook, rules, words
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
    context: Callable[[Order], dict[str, Any]]
    grade: int | None = None  # of a probability worksheet or its key

    @property
    def follows_order(self) -> bool:
        return self.template in ("worksheet", "key")

    def suits(self, order: Order) -> bool:
        return not self.grade or bool(syllabus.select(self.grade, order.topic))

    def html(self, order: Order) -> str:
        return render(
            f"gameclass/handouts/{self.template}",
            title=self.title,
            style=_style(),
            rules=rules,
            words=words,
            seed=order.seed,
            letters=LETTERS,
            thousands=simulations.THOUSANDS,
            **self.context(order),
        )


def sheets() -> list[Sheet]:
    found = []
    for game in with_questions():
        slug, title = game.replace("_", "-"), kit_of(game).TITLE
        reference, questions = partial(_reference, game), partial(_questions, game)
        found += [
            Sheet(f"luat-{slug}.html", _("Tóm tắt luật {game}", game=title), "rules", reference),
            Sheet(f"bai-tap-{slug}.html", _("Bài tập {game}", game=title), "worksheet", questions),
            Sheet(f"dap-an-{slug}.html", _("Đáp án {game}", game=title), "key", questions),
        ]
    for n in syllabus.GRADES:
        sums, name = partial(_maths, n), f"xac-suat-{n}.html"
        found += [
            Sheet(f"bai-tap-{name}", _("Bài tập xác suất, Toán {n}", n=n), "worksheet", sums, n),
            Sheet(f"dap-an-{name}", _("Đáp án xác suất, Toán {n}", n=n), "key", sums, n),
        ]
    return [
        *found,
        Sheet("phieu-ghi-diem-tropichaos.html", _("Phiếu ghi điểm Tropichaos"), "score", _score),
        Sheet("phieu-chiec-tui.html", _("Phiếu ghi kết quả: Chiếc túi"), "lab-bag", _bag),
        Sheet("phieu-ban-hay-cho.html", _("Phiếu ghi kết quả: Bán hay chờ"), "lab-wait", _wait),
    ]


@cache
def _style() -> Markup:
    """The boards' own style, and over it what paper changes."""
    paper = (Path(__file__).parent / "paper.css").read_text(encoding="utf-8")
    return Markup(board.style(board.ON_PAPER) + paper)


def _reference(game: str, order: Order) -> dict[str, Any]:
    return {"game": game, "entries": box_of(game).entries(), "pictured": PICTURED}


def _questions(game: str, order: Order) -> dict[str, Any]:
    variants = [variant(game, order.seed, n + 1) for n in range(order.variants)]
    names = {colour: jungle_words.colour_name(colour) for colour in jungle_rules.COLOURS}
    return {"game": game, "kit": kit_of(game), "topic": "", "variants": variants, "colours": names}


def _maths(grade: int, order: Order) -> dict[str, Any]:
    variants = [maths_variant(grade, order.topic, order.seed, n + 1) for n in range(order.variants)]
    game, topic = PROBABILITY.name, syllabus.topics().get(order.topic or "", "")
    return {"game": game, "kinds": rule_titles(game), "topic": topic, "variants": variants}


def _score(order: Order) -> dict[str, Any]:
    notes = [entry for entry in rulebook.entries() if entry.rule in ("T14", "T15")]
    return {"example": EXAMPLE, "notes": notes}


def _bag(order: Order) -> dict[str, Any]:
    return {"bag": trials.BAG, "players": jungle_rules.PLAYERS, "draws": Draws.times}


def _wait(order: Order) -> dict[str, Any]:
    return {"tries": Tries.times, "paths": len(chances.tree(chances.table(marker=WAITING_AT)))}
