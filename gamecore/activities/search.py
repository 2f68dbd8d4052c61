"""Finds the rules that answer a question, or finds that none does."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from gamecore.activities.spelling import OTHER_ACCENT, Speller, split
from gamecore.box import Box
from gamecore.drawing.entry import Entry
from gamecore.text import _, unaccented

CLOSE = 0.6  # the share of the best score that another rule needs to be listed
ENOUGH = 0.5  # the share of a question that a rule must speak of
STRANGE = 3.0  # the weight of a word that no rule has: about that of the rarest
SMALL = 0.4  # the weight of a word such as "có" or "không", which counts only in a phrase
PHRASE = 2.0  # how much more words count for making up a phrase


def _small_words() -> set[str]:
    return split(
        _(
            "à ạ ai anh bạn bao bé bị bố các cái chị cho chơi chứ có con của cũng đã đang đâu đây "
            "để đó được em gì hả hay hỏi khi không kia là làm lại luật luôn mà mẹ mình muốn này "
            "nào nếu nha nhé như những nó nữa ở ơi phải rồi sao sẽ ta thế thì thôi tôi tớ trò và "
            "vẫn vậy với"
        )
    )


def _synonyms() -> str:
    return _(
        "không ko k hông hok khong chẳng chả, được đc dc, gì j, xem coi nhìn ngó, vào vô, người "
        "đứa ng, nhầm lộn sai lầm, cuối chót, dư thừa, giống trùng chang hệt, mấy nhiêu, đặt để "
        "bỏ, dừng ngừng, thẻ lá, rơi rớt, đổ ngã, hòa huề, nhận ôm ăn gom hốt, thắng win"
    )


class Indexed(NamedTuple):
    """An entry, as search sees it."""

    game: str
    title: str  # the game's
    entry: Entry
    weights: Mapping[str, float]  # of each word, by the best place where it stands
    phrases: Sequence[set[str]]

    @staticmethod
    def of(box: Box, entry: Entry) -> "Indexed":
        places = [(entry.variant, 0.7), (entry.ruling, 0.7), (entry.text, 1)]
        if entry.ruling:
            places.append((_("Quy ước"), 1))
        places += [(entry.words, 1.4), (entry.title, 1.8)]
        weights = {word: weight for text, weight in places for word in split(text)}
        phrases = [entry.title, *re.split("[,:]", f"{entry.title},{entry.words}")]
        return Indexed(box.name, box.kit().TITLE, entry, weights, [split(p) for p in phrases])


class Index:
    """Every rule of `boxes`, in the present language."""

    def __init__(self, boxes: Iterable[Box]) -> None:
        boxes = list(boxes)
        self.pages = [Indexed.of(box, entry) for box in boxes for entry in box.entries()]
        self.names = {word: page.game for page in self.pages for word in split(page.title)}
        self.small = _small_words()
        known = {word for page in self.pages for word in page.weights}
        synonyms = ",".join([_synonyms(), *(box.synonyms() for box in boxes)])
        self.speller = Speller([*known, *self.names, *self.small], synonyms)
        self.rarity = {word: self._rarity({word: 1}) for word in known}

    def _rarity(self, meanings: Mapping[str, float]) -> float:
        if max(meanings.values(), default=0) <= OTHER_ACCENT:
            return STRANGE
        if self._is_small(meanings):
            return SMALL
        having = sum(not meanings.keys().isdisjoint(page.weights) for page in self.pages)
        return math.log(1 + len(self.pages) / having) if having else STRANGE

    def _is_small(self, meanings: Mapping[str, float]) -> bool:
        """Without accents "ban" may be "bạn" or "bán", and then it is not small."""
        best = {word for word, sure in meanings.items() if sure == max(meanings.values())}
        return bool(best) and best <= self.small

    def _meanings(self, word: str, accents: bool) -> dict[str, float]:
        """Nearly every rule has a small word, so a long shot at one would fit them all."""
        found = self.speller.meanings(word, accents)
        return {w: sure for w, sure in found.items() if sure > OTHER_ACCENT or w not in self.small}

    def find(self, query: str, game: str = "") -> list[Indexed]:
        """The best match first. A game that the query names is chosen over `game`."""
        typed = split(query)
        spelled = typed | split("".join(query.split()))  # "T 8" is T8
        if numbered := [page for page in self.pages if page.entry.rule.casefold() in spelled]:
            return numbered
        accents = any(word != unaccented(word) for word in typed)
        meant = [self._meanings(word, accents) for word in sorted(typed)]
        naming = [each for each in meant if each and each.keys() <= self.names.keys()]
        games = {self.names[word] for each in naming for word in each} or {game}
        pages = [page for page in self.pages if page.game in games or games == {""}]
        meant = [each for each in meant if each not in naming]
        return pages if all(map(self._is_small, meant)) else self._ranked(pages, meant)

    def _ranked(self, pages: list[Indexed], meant: list[dict[str, float]]) -> list[Indexed]:
        """Rare words count most, and more again if they make up one of a rule's phrases."""
        telling = [(each, self._rarity(each)) for each in meant if not self._is_small(each)]
        asked: dict[str, float] = {}
        for each in meant:
            asked |= {word: max(sure, asked.get(word, 0)) for word, sure in each.items()}

        def phrase_score(phrase: set[str]) -> float:
            whole = math.fsum(self.rarity[word] for word in phrase)
            had = math.fsum(self.rarity[word] * asked.get(word, 0) for word in phrase)
            return had * (had / whole) ** 3 if had else 0

        def score(page: Indexed) -> float:
            points = covered = 0.0
            for meanings, rarity in telling:
                shared = meanings.keys() & page.weights.keys()
                points += rarity * max((meanings[w] * page.weights[w] for w in shared), default=0)
                covered += rarity * max((meanings[w] for w in shared), default=0)
            fits = covered >= ENOUGH * sum(rarity for _meanings, rarity in telling)
            return points + PHRASE * max(map(phrase_score, page.phrases)) if fits else 0

        scored = sorted(((score(page), page) for page in pages), key=lambda pair: -pair[0])
        return [page for points, page in scored if points and points >= CLOSE * scored[0][0]]
