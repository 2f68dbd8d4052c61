"""From a word as it was typed to the known words that it may mean."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from difflib import get_close_matches

from gamecore.text import SOURCE, _, language, unaccented

ETH = {0xF0: 0x111}  # the Icelandic letter is often typed for the barred d
# How sure each guess is, where the very word is 1.
SYNONYM, TYPO, OTHER_ACCENT = 0.85, 0.8, 0.4

SYLLABLE = re.compile(r"(ngh?|[cgknpt]h|tr|[bcdghklmnpqrstvx])?[aeiouy]{1,3}(ch|n[gh]|[cmnpt])?")
# A keyboard that is off leaves its keys in the word: Telex's "ddooir" and VNI's "d9o6i3".
KEYS = re.compile(r"[0-9w]|(?<=d)d|(?<=[aeiouywcghmnpt])(?<!^t)[sfrxjz]|([aeo])(?=.*\1)")
SOUND_ALIKE = {"gi": "d", "r": "d", "tr": "ch", "s": "x", "ngh": "ng", "gh": "g", "k": "c"}
ENDING = re.compile(r"(?<=...)(ing|ed|(?<!s)s)$")


def split(text: str) -> set[str]:
    """Its words, without order or case, and with digits spelled out."""
    letters = unicodedata.normalize("NFKC", text).casefold().translate(ETH)
    found = re.findall(r"(?:[^\W\d_]+[0-9]*)+|[0-9]+", re.sub("['\u2019]", "", letters))
    digits = dict(zip("123456789", _("một hai ba bốn năm sáu bảy tám chín").split(), strict=True))
    return {_usual(digits.get(word, word)) for word in found}


def _usual(word: str) -> str:
    """One form for "hoà" and "hòa", and for "tie", "ties" and "tied"."""
    if language() != SOURCE:
        return re.sub(r"(?<=...)e$|(?<=([bgmnpt]))\1$", "", ENDING.sub("", word))
    letters = unicodedata.normalize("NFD", word)
    return "".join(sorted(letters, key=lambda letter: bool(unicodedata.combining(letter))))


def _sound(word: str) -> str:
    return re.sub(f"^({'|'.join(SOUND_ALIKE)})", lambda start: SOUND_ALIKE[start[0]], word)


class Speller:
    """`synonyms` has groups of words between commas."""

    def __init__(self, known: Iterable[str], synonyms: str) -> None:
        self.alike: dict[str, set[str]] = defaultdict(set)
        for group in map(split, synonyms.split(",")):
            for word in group:
                self.alike[word] |= group
        self.known = {*known, *self.alike}
        self.accented: dict[str, set[str]] = defaultdict(set)
        for word in self.known:
            self.accented[unaccented(word)].add(word)

    def meanings(self, word: str, accents: bool) -> dict[str, float]:
        """Each with how sure it is. `accents` tells whether the writer uses them."""
        guesses = self._guesses(word, accents)
        found: dict[str, float] = {}
        for guess in sorted(guesses, key=guesses.__getitem__):
            found |= dict.fromkeys(self.alike.get(guess, ()), guesses[guess] * SYNONYM)
        return found | {guess: max(sure, found.get(guess, 0)) for guess, sure in guesses.items()}

    def _guesses(self, word: str, accents: bool) -> dict[str, float]:
        bare, vietnamese = unaccented(word), language() == SOURCE
        if word in self.known and (accents or word != bare):
            return {word: 1}
        if word == bare and bare in self.accented:
            return self._spelled([bare], TYPO if accents else 1)
        if vietnamese and SYLLABLE.fullmatch(bare) and not re.search(r"(.)\1", bare):
            # Most likely a real word that no rule has: "mưa" is no slip for "mùa".
            heard = {known: TYPO for known in self.known if _sound(known) == _sound(word)}
            return self._spelled([bare], OTHER_ACCENT) | heard or self._begun(word)
        if vietnamese and (keyed := self._spelled([KEYS.sub("", bare)], 1)):
            return keyed
        return self._begun(bare) or self._mistyped(bare)

    def _spelled(self, bare: Iterable[str], sure: float) -> dict[str, float]:
        return {word: sure for each in bare for word in self.accented.get(each, ())}

    def _begun(self, start: str) -> dict[str, float]:
        return self._spelled([each for each in self.accented if each.startswith(start)], TYPO)

    def _mistyped(self, bare: str) -> dict[str, float]:
        swaps = (bare[:i] + bare[i + 1] + bare[i] + bare[i + 2 :] for i in range(len(bare) - 1))
        near = 0.75 if language() == SOURCE else 0.82  # English has many more real neighbours
        return self._spelled(swaps, TYPO) or self._spelled(
            get_close_matches(bare, self.accented, 2, near), TYPO
        )
