"""What every table does: its screens and their numbers, and bots for those who are away."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, cached_property, partial
from typing import Any, ClassVar

from gameclass.room import plain
from gameclass.tables.review import Review
from gamecore.activities import OFFER, TICK, Input, Mode, Screen
from gamecore.activities.lookup import RuleSearch
from gamecore.activities.play.match import Match, Player
from gamecore.activities.play.turns import Regret, Turns
from gamecore.activities.play.tutor import Tutor
from gamecore.drawing import render
from gamecore.drawing.faces import wearing
from gamecore.text import language, you

OFFLINE = 5000  # ms without its device before a bot plays a seat
READING = 30_000  # ms that the others wait for a slow reader, from when the last of them was done


@cache
def _rules(code: str) -> RuleSearch:
    """Every table shares one index for each language."""
    return RuleSearch()


class ClassTable(ABC):
    PATIENCE: ClassVar[int]  # ms for which a pupil may keep the table waiting
    BREATH: ClassVar[int] = 0  # ms from a rule having been read to the table coming back

    def __init__(
        self,
        units: list[int | None],
        match: Match,
        setting: Mapping[str, Any],
        state: Mapping[str, Any],
    ) -> None:
        self.units, self.match, self.level = units, match, setting["level"]
        self.number: int = state.get("number", 1)
        self.age = 0  # ms since this screen was sent
        self.offline: Counter[int] = Counter()  # for how many ms, by seat
        self.since: Counter[int] = Counter()  # the age at which a seat changed hands
        self.idle: set[int] = set()
        self.screens: dict[int, dict[str, Screen]] = {}  # by seat and language
        self.watched: dict[tuple[object, ...], Screen] = {}  # by names and language
        # Each time that a seat changed hands: the seat, the moves so far, and whether a bot left.
        self.handovers: list[list[int]] = state.get("handovers", [])
        self.reviews: dict[int, Review] = {}
        self.aside: dict[int, Mode] = {}  # what a seat looks at in place of the table
        self.looks: Counter[int] = Counter()  # a seat's screens since the end
        match.taught = list(state.get("taught") or ()) if setting.get("first_time") else None
        self.tutor = Tutor(match)
        self.read: dict[int, str] = dict(state.get("read", ()))  # the last card that each has read
        self.read_at = 0  # the age then
        self.changed = True
        self.load(setting, state)
        self.fill_seats()

    @abstractmethod
    def load(self, setting: Mapping[str, Any], state: Mapping[str, Any]) -> None:
        """Take up what `state` gave, which is empty at a new table."""

    def state(self) -> dict[str, Any]:
        """All that the screens need besides the match, as JSON data."""
        state: dict[str, Any] = {"number": self.number, "handovers": list(self.handovers)}
        if self.match.taught is not None:
            state |= {"taught": list(self.match.taught), "read": list(self.read.items())}
        return state

    @abstractmethod
    def draw(self, seat: int) -> Screen: ...

    @abstractmethod
    def draw_public(self, names: tuple[str, ...]) -> Screen: ...

    @abstractmethod
    def take(self, seat: int, given: Input) -> None:
        """A press that this seat's screen offers."""

    @abstractmethod
    def advance(self) -> None:
        """Do what is due at this age."""

    @abstractmethod
    def awaited(self) -> Iterable[int]:
        """The seats without which the game can't go on."""

    @property
    def people(self) -> list[int]:
        return [seat for seat, unit in enumerate(self.units) if unit]

    def names(self, seat: int) -> tuple[str, ...]:
        own = wearing(you(), self.match.players[seat].character)
        return tuple(own if s == seat else name for s, name in enumerate(self.match.names))

    def free_seats(self) -> list[int]:
        bots = [seat for seat, unit in enumerate(self.units) if not unit]
        return [] if self.match.is_over else bots

    def sit(self, seat: int, unit: int, name: str) -> None:
        if (self.units[seat], self.match.players[seat].name) == (unit, name):
            return
        self.units[seat] = unit
        self._hand_over(seat, Player(name))
        self.fill_seats()
        self.redraw()

    def _hand_over(self, seat: int, player: Player) -> None:
        before, self.match.players[seat] = self.match.players[seat], player
        if bool(before.bot) != bool(player.bot):
            self.since[seat] = self.age
            self.handovers.append([seat, len(self.match.moves), bool(before.bot)])

    def in_person(self, seat: int, number: int) -> bool:
        """Whether a person had the seat after so many moves."""
        later = (bot for s, moves, bot in self.handovers if s == seat and moves > number)
        return not next(later, self.match.players[seat].bot)

    @cached_property
    def costliest(self) -> list[Regret]:
        """Of the people's own decisions, once a game of turns is over."""
        theirs = [
            self.in_person(game.turn, n) for n, (game, _m) in enumerate(self.match.positions())
        ]
        return Turns(self.match, self.people).costliest(theirs.__getitem__)

    def is_gone(self, seat: int) -> bool:
        return self.offline[seat] >= OFFLINE

    def is_away(self, seat: int) -> bool:
        return self.is_gone(seat) or seat in self.idle

    def fill_seats(self) -> None:
        for seat in self.people:
            player = self.match.players[seat]
            if bool(player.bot) != self.is_away(seat):
                self._hand_over(seat, player._replace(bot=None if player.bot else self.level))
                self.redraw()

    def redraw(self) -> None:
        self.screens, self.watched, self.changed = {}, {}, True

    def next_screen(self) -> None:
        self.number, self.age = self.number + 1, 0
        self.since.clear()
        self.redraw()

    def stop(self) -> None:
        if not self.match.is_over:
            self.match.stopped = True
            self.next_screen()

    def screen(self, seat: int) -> Screen:
        drawn = self.screens.setdefault(seat, {})
        if language() not in drawn:
            if aside := self.aside.get(seat):
                awaited = not self.match.is_over and seat in self.awaited()
                html = render("gameclass/tables/aside", body=aside.draw(), awaited=awaited)
                made = plain(html)._replace(flights=aside.flights)
            else:
                made = self._card(self.names(seat), seat) or self.draw(seat)
            drawn[language()] = made._replace(number=self.number + self.looks[seat])
        return drawn[language()]

    def public(self, names: tuple[str, ...] | None = None) -> Screen:
        """For a watcher with no seat: no hand, press or timer. `names` hide the real ones."""
        key = names, language()
        if key not in self.watched:
            shown = names or self.match.names
            screen = self._card(shown) or self.draw_public(shown)
            self.watched[key] = screen._replace(html=f'<div class="public">{screen.html}</div>')
        return self.watched[key]

    def _readers(self, rule: str) -> list[int]:
        return [s for s in self.people if self.read.get(s) != rule and not self.is_away(s)]

    def _card(self, names: tuple[str, ...], seat: int | None = None) -> Screen | None:
        """In a first game, the rule that the table has stopped for."""
        if not (rule := self.tutor.due):
            return None
        reading = seat is not None and self.read.get(seat) != rule
        waiting = None if reading else [names[s] for s in self._readers(rule)]
        return plain(self.tutor.draw(names, waiting), self.number)

    def _let_read(self, rule: str) -> None:
        """Nothing moves until somebody has read the card, nor for a while until everybody has."""
        if rule not in self.read.values():
            return
        waited, readers = self.age - self.read_at, self._readers(rule)
        if waited >= (READING if readers else self.BREATH):
            self.idle.update(readers)
            self.tutor.done()
            self.next_screen()

    def ending(self) -> str:
        """What a seat may do once the game is over."""
        played = self.match.is_over and self.match.moves
        return render("gameclass/tables/ending", match=self.match) if played else ""

    def look_aside(self, seat: int, given: Input) -> None:
        aside = self.aside.get(seat)
        if given.verb == "rules":
            self.aside[seat] = _rules(language()).from_table(self.match.start.name)
        elif not aside:
            if seat not in self.reviews:
                in_person = partial(self.in_person, seat)
                self.reviews[seat] = Review(self.match, seat, self.names(seat), in_person)
            self.aside[seat] = self.reviews[seat]
        elif given.verb == ("close" if isinstance(aside, RuleSearch) else "result"):
            del self.aside[seat]
        else:
            aside.act(given)
        self.looks[seat] += self.match.is_over
        self.screens.pop(seat, None)

    def press(self, seat: int, given: Input) -> None:
        offers = {*OFFER.findall(self.screen(seat).html), TICK}
        if self.match.is_over or seat in self.aside or given.press == "rules":
            if given.press in offers - {TICK}:  # quick taps all count, as none is a move
                self.look_aside(seat, given)
            return
        if given.press != TICK:  # a browser ticks by itself; anything else is a pupil, back again
            self.idle.discard(seat)
        self.offline[seat] = 0
        self.fill_seats()
        if given.screen != self.number or given.press not in offers - {"back"}:
            return
        if not self.tutor.due:
            self.take(seat, given)
        elif given.verb == "read" and not self.tutor.is_stray(given.ms):
            self.read[seat], self.read_at = given.rest, self.age
            self.redraw()

    def beat(self, ms: int, online: Mapping[int, int]) -> None:
        here = [seat for seat, unit in enumerate(self.units) if unit and online.get(unit)]
        if not here:
            return  # after a restart, or with the Wi-Fi down, bots don't play on by themselves
        self.age += ms
        for seat in self.people:
            self.offline[seat] = 0 if seat in here else self.offline[seat] + ms
        if rule := self.tutor.due:
            self._let_read(rule)
            self.fill_seats()
            return
        if self.age > self.PATIENCE:
            late = [s for s in self.awaited() if self.age - self.since[s] > self.PATIENCE]
            self.idle.update(seat for seat in late if self.units[seat])
        self.fill_seats()
        self.advance()
