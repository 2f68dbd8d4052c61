"""Every rule on one page, filtered by what is typed."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from gamecore.activities import STAY, Activity, Input
from gamecore.drawing import render
from gamecore.drawing.entry import Entry
from gamecore.games import GAMES
from gamecore.text import _

LONGEST = 200  # characters of a query
CLOSE = 0.5  # the share of the best score that another rule needs to be listed
BARRED_D = {0x111: "d", 0xF0: "d"}  # Unicode doesn't count the bar as an accent


def words(text: str) -> frozenset[str]:
    """Without order, case or accents, and with digits spelled out."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(BARRED_D)
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    found = frozenset(re.findall(r"[^\W\d_]+[0-9]*|[0-9]+", plain))
    digits = found & set("123456789")
    names = _("một hai ba bốn năm sáu bảy tám chín").split()
    return (found - digits).union(*(words(names[int(digit) - 1]) for digit in digits))


class Indexed(NamedTuple):
    """An entry, as search sees it."""

    game: str
    entry: Entry
    weights: Mapping[str, float]  # of each word, by the best place where it stands
    phrases: Sequence[frozenset[str]]

    @staticmethod
    def of(game: str, entry: Entry) -> "Indexed":
        places = [(entry.variant, 0.7), (entry.ruling, 0.7), (game, 1), (entry.text, 1)]
        if entry.ruling:
            places.append((_("Quy ước"), 1))
        places += [(entry.words, 1.6), (entry.title, 2)]
        weights = {word: weight for text, weight in places for word in words(text)}
        phrases = re.split("[,:]", f"{entry.title},{entry.words}")
        return Indexed(game, entry, weights, [words(phrase) for phrase in phrases])


def search(pages: Sequence[Indexed], query: str) -> list[Indexed]:
    """The best match first. Rare words count most, and more again if they make up a phrase."""
    typed = words(query)
    if not typed:
        return list(pages)
    named = typed | words("".join(query.split()))  # "T 8" is T8
    if numbered := [page for page in pages if page.entry.rule.casefold() in named]:
        return numbered
    known = {word for page in pages for word in page.weights}
    # A word that no rule has may be half typed.
    meant = [
        {word} if word in known else {full for full in known if full.startswith(word)}
        for word in sorted(typed)
    ]
    asked = set[str]().union(*meant)
    rarity = {w: math.log(1 + len(pages) / sum(w in p.weights for p in pages)) for w in asked}

    def score(page: Indexed) -> float:
        single = (max((rarity[w] * page.weights.get(w, 0) for w in ws), default=0) for ws in meant)
        whole = (math.fsum(rarity[w] for w in phrase) for phrase in page.phrases if phrase <= asked)
        return sum(single) + 1.5 * max(whole, default=0)

    scored = sorted(((score(page), page) for page in pages), key=lambda pair: -pair[0])
    return [page for points, page in scored if points and points >= CLOSE * scored[0][0]]


class RuleSearch(Activity):
    """`links` has the address of each rule's lesson step."""

    def __init__(self, *, links: Mapping[str, str] | None = None) -> None:
        self.links = links or {}
        self.pages = [
            Indexed.of(box.kit().TITLE, entry) for box in GAMES.values() for entry in box.entries()
        ]
        self.reset()

    def reset(self) -> None:
        self.query = ""

    def on_search(self, rest: str, given: Input) -> str:
        self.query = given.fields.get("q", "")[:LONGEST]
        return STAY

    def draw(self) -> str:
        found = search(self.pages, self.query)
        return render("activities/lookup", lookup=self, found=found, longest=LONGEST)

    def summary(self) -> str:
        return _("Tra luật: {n} luật.", n=len(self.pages))
