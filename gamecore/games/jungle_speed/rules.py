"""The rules of Jungle Speed, J1–J19. They know the order of moves, and nothing of time."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar, NamedTuple

from gamecore.engine import Event, IllegalMove, MalformedMove, Move, fields, rank, split_move

Cards = tuple[str, ...]
Seats = tuple[int, ...]

PLAYERS = range(2, 9)  # J1
SHAPES = range(1, 19)
FAMILIES = ((1, 2, 3, 4), (5, 6, 7, 8), (9, 10, 11, 12), (13, 14, 15, 16), (17, 18))
COLOURS = ("red", "yellow", "green", "blue")
FACES = {f"{shape}-{colour}": (shape, colour) for shape in SHAPES for colour in COLOURS}
DECK = {"outward": 3, "inward": 3, "colours": 2, **dict.fromkeys(FACES, 1)}  # J1

FLIPS, GRABS, GIVES = (
    tuple(Move(verb, (str(seat),)) for seat in range(PLAYERS[-1]))
    for verb in ("flip", "grab", "give")
)
FLIP_ALL = Move("flip-all")
CLAIMS = (Move("claim", ("duel",)), Move("claim", ("arrows",)))


class Rules(NamedTuple):
    colour_until: str  # J11
    after_duel: str  # J7
    end: str  # J18


RULE_SETS = {"rulebook": Rules("game", "collect", "last"), "quick": Rules("round", "stay", "first")}


def is_match(cards: Sequence[str], colour_mode: bool = False) -> bool:
    """The identical shape (J5), or after colour arrows the same colour (J11). Never arrows."""
    faces = [FACES.get(card) for card in cards]
    return all(faces) and len({face[colour_mode] for face in faces if face}) == 1


def family(shape: int) -> tuple[int, ...]:
    """The shapes that share this one's silhouette, itself included."""
    for members in FAMILIES:
        if shape in members:
            return members
    raise ValueError(f"shapes are 1 to 18, not {shape!r}")


def look_alike(a: int, b: int) -> bool:
    """Whether these are different shapes of one family."""
    return family(a) == family(b) and a != b


@cache
def _partners(card: str, colour_mode: bool) -> frozenset[str]:
    return frozenset(
        other for other in FACES if other != card and is_match((card, other), colour_mode)
    )


def parse(move: object) -> Move:
    verb, words = parsed = split_move(move)
    names_seat = len(words) == 1 and re.fullmatch("[0-9]|[1-9][0-9]", words[0])
    if parsed in (FLIP_ALL, *CLAIMS) or (verb in ("flip", "grab", "give") and names_seat):
        return parsed
    raise MalformedMove(
        f"{move!r} is not like 'flip 2', 'flip-all', 'grab 1', 'claim duel' or 'give 3'"
    )


def rivals(face_up: Sequence[Cards], colour_mode: bool, seat: int) -> Seats:
    """The seats whose top card matches this seat's (J3, J5)."""
    if not face_up[seat]:
        return ()
    partners = _partners(face_up[seat][0], colour_mode)
    return tuple([other for other, pile in enumerate(face_up) if pile and pile[0] in partners])


def any_duel(face_up: Sequence[Cards], colour_mode: bool) -> bool:
    keys = [FACES[pile[0]][colour_mode] for pile in face_up if pile and pile[0] in FACES]
    return len(set(keys)) < len(keys)


def clockwise(seat: int, players: int) -> list[int]:
    return [*range(seat, players), *range(seat)]


def starter(seat: int, draw: Sequence[Cards], face_up: Sequence[Cards]) -> int:
    """This seat, or the next one that can flip (J3). If none can, the next one still in."""
    if draw[seat]:
        return seat
    seats = clockwise(seat, len(draw))
    return next((s for piles in (draw, face_up) for s in seats if piles[s]), seat)


@cache
def _grabs(seats: Seats) -> tuple[Move, ...]:
    return tuple(GRABS[seat] for seat in seats)


@dataclass(frozen=True, slots=True)
class JungleTable:
    """What lies open for everyone to see, which is all but the draw piles' cards."""

    rules: Rules
    turn: int
    colour_mode: bool
    pot: Cards
    face_up: tuple[Cards, ...]
    draw_sizes: tuple[int, ...]
    all_flip: bool  # outward arrows wait for the count of three
    arrows: Seats  # whose inward arrows are live
    choice: str | None  # "claim" or "give", awaited from `turn`
    out: tuple[Seats, ...]  # in order; seats that went out by one move are together

    @property
    def players(self) -> int:
        return len(self.face_up)

    def held(self, seat: int) -> int:
        """A seat's cards, both piles counted."""
        return self.draw_sizes[seat] + len(self.face_up[seat])

    @property
    def still_in(self) -> Seats:
        """A seat is in until both its piles are gone (J15)."""
        seats = range(len(self.face_up))
        return tuple([seat for seat in seats if self.held(seat)] if self.out else seats)

    @property
    def is_over(self) -> bool:
        return bool(self.out) and (self.rules.end == "first" or len(self.still_in) < 2)  # J18

    @property
    def race(self) -> bool:
        """Whether everyone may grab: for inward arrows (J10), or as nobody can flip (J19)."""
        stalled = not any(self.draw_sizes) and not any_duel(self.face_up, self.colour_mode)
        return (bool(self.arrows) or stalled) and not self.is_over

    def rivals(self, seat: int) -> Seats:
        return rivals(self.face_up, self.colour_mode, seat)

    def may_grab(self, seat: int) -> bool:
        """Whether a grab by this seat would be by right, and not a foul (J8)."""
        waiting = self.is_over or self.choice is not None
        return not waiting and self.held(seat) > 0 and (self.race or bool(self.rivals(seat)))

    def places(self) -> tuple[int, ...]:
        """The order of going out (J18), then fewest cards."""
        order = {seat: index for index, seats in enumerate(self.out) for seat in seats}
        return rank([(order.get(s, len(self.out)), self.held(s)) for s in range(self.players)])

    def _moves(self, seats: Seats) -> tuple[Move, ...]:
        if self.is_over or (self.choice and self.turn not in seats):
            return ()
        if self.choice:
            gives = tuple(GIVES[seat] for seat in self.rivals(self.turn))
            return CLAIMS if self.choice == "claim" else gives
        grabs = _grabs(seats)
        if self.all_flip:
            return (FLIP_ALL, *grabs) if any(self.draw_sizes[s] for s in seats) else grabs
        can_flip = self.turn in seats and self.draw_sizes[self.turn] and not self.arrows
        return (FLIPS[self.turn], *grabs) if can_flip else grabs


@dataclass(frozen=True, slots=True)
class JungleView(JungleTable):
    """Nobody sees a draw pile, not even their own (J2)."""

    seat: int

    def legal_moves(self) -> tuple[Move, ...]:
        return self._moves((self.seat,) if self.held(self.seat) else ())


@dataclass(frozen=True, slots=True)
class JungleSpeed(JungleTable):
    name: ClassVar[str] = "jungle_speed"

    draw: tuple[Cards, ...]
    events: tuple[Event, ...] = field(default=(), compare=False, repr=False)

    def legal_moves(self) -> tuple[Move, ...]:
        return self._moves(self.still_in)

    def play(self, move: Move | str) -> "JungleSpeed":
        legal = self.legal_moves()
        if not (isinstance(move, Move) and move in legal):
            move = parse(move)
            if move not in legal:
                raise self._refusal(move)
        after = _Outcome(self)
        match move.verb:
            case "flip":
                after.flip([self.turn], "J3")
                after.turn = (self.turn + 1) % self.players
            case "flip-all":
                after.flip([seat for seat, pile in enumerate(self.draw) if pile], "J9")
            case "grab":
                after.grab(int(move.words[0]))
            case "claim" if move.words == ("duel",):
                after.win_duel(self.turn)
            case "claim":
                after.win_race(self.turn)
            case "give":
                after.settle_duel(self.turn, int(move.words[0]))
        return after.position()

    def view(self, seat: int) -> JungleView:
        fields.number("seat", seat, 0, self.players - 1)
        piles = (self.pot, self.face_up, self.draw_sizes)
        pending = (self.all_flip, self.arrows, self.choice)
        return JungleView(self.rules, self.turn, self.colour_mode, *piles, *pending, self.out, seat)

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.name,
            "version": fields.VERSION,
            "rules": self.rules._asdict(),
            "turn": self.turn,
            "colour_mode": self.colour_mode,
            "pot": list(self.pot),
            "draw": [list(pile) for pile in self.draw],
            "face_up": [list(pile) for pile in self.face_up],
            "all_flip": self.all_flip,
            "arrows": list(self.arrows),
            "choice": self.choice,
            "out": [list(seats) for seats in self.out],
        }

    def _refusal(self, move: Move) -> IllegalMove:
        if self.is_over:
            return IllegalMove("J18", "the game is over")
        if self.choice == "claim":
            return IllegalMove("J12", "claim first")
        if self.choice:
            return IllegalMove("J13", "not in the duel" if move.verb == "give" else "give first")
        if move.verb in ("claim", "give"):
            return IllegalMove("J12" if move.verb == "claim" else "J13", "nothing to choose")
        if move.verb == "grab":
            return IllegalMove("J8", "not in the game")
        if self.race:
            return IllegalMove("J10" if self.arrows else "J19", "race first")
        if self.all_flip or move == FLIP_ALL:
            return IllegalMove("J9", "all flip together" if self.all_flip else "no outward arrows")
        empty = move in FLIPS[: self.players] and not self.draw[int(move.words[0])]
        return IllegalMove("J3", "nothing to flip" if empty else "out of turn")


class _Outcome:
    """The table while one move is carried out. Nothing pending outlives a move by default."""

    def __init__(self, game: JungleSpeed) -> None:
        self.before = game
        self.draw, self.face_up, self.pot = list(game.draw), list(game.face_up), game.pot
        self.turn, self.colour_mode = game.turn, game.colour_mode
        self.all_flip = False
        self.arrows: Seats = ()
        self.choice: str | None = None
        self.events: list[Event] = []

    def flip(self, seats: Sequence[int], rule: str) -> None:
        turned: dict[str, list[int]] = {}
        for seat in seats:
            card, self.draw[seat] = self.draw[seat][0], self.draw[seat][1:]
            self.face_up[seat] = (card, *self.face_up[seat])
            self.events.append(Event("flip", rule, seat, (card,), f"draw-{seat}", f"up-{seat}"))
            turned.setdefault(card, []).append(seat)
        if "colours" in turned:  # before any other arrows (J14)
            self.colour_mode = True
            self.events.append(Event("colours", "J11", turned["colours"][0]))
        if "inward" in turned:
            self.arrows = tuple(turned["inward"])
            self.events.append(Event("inward", "J10", self.arrows[0]))
        if "outward" in turned:
            self._outward(turned["outward"])

    def _outward(self, seats: Sequence[int]) -> None:
        for seat in seats:
            if not self.draw[seat]:
                self.events.append(Event("last-outward", "J17", seat))
                self._to_pot(seat, "J17")
        acting = [seat for seat in seats if self.draw[seat]]
        if acting and (self.arrows or any_duel(self.face_up, self.colour_mode)):
            self.events.append(Event("lapse", "J14", acting[0]))
        elif acting:
            self.all_flip = True
            self.events.append(Event("outward", "J9", acting[0]))

    def grab(self, seat: int) -> None:
        game = self.before
        if not game.may_grab(seat):
            tops = tuple([pile[0] for pile in game.face_up if pile])
            self.events.append(Event("foul", "J8", seat, tops))
            self._collect(seat, range(game.players), "J8")
        elif game.arrows and game.rivals(seat):
            self.turn, self.choice, self.arrows = seat, "claim", game.arrows
            self.events.append(Event("claim", "J12", seat))
        elif game.race:
            self.win_race(seat)
        else:
            self.win_duel(seat)

    def win_duel(self, winner: int) -> None:
        losers = self.before.rivals(winner)
        if len(losers) == 1:
            self.settle_duel(winner, losers[0])
        else:
            self.turn, self.choice = winner, "give"
            self.events.append(Event("give", "J13", winner))

    def settle_duel(self, winner: int, loser: int) -> None:
        pair = (self.face_up[winner][0], self.face_up[loser][0])
        rule = "J11" if self.colour_mode else "J5"
        self.events.append(Event("duel", rule, winner, pair, value=loser))
        self._collect(loser, (winner, loser), "J6")
        if self.before.rules.after_duel == "collect":
            for seat, pile in enumerate(self.face_up):
                if pile:
                    self._pick_up(seat, seat, "J7")

    def win_race(self, winner: int) -> None:
        game = self.before
        rule = "J10" if game.arrows else "J19"
        self.events.append(Event("race", rule, winner))
        self._to_pot(winner, rule)
        for seat in clockwise(winner, game.players)[1:]:
            if seat in game.arrows and not game.draw[seat]:
                self.events.append(Event("last-inward", "J16", seat))
                self._collect(seat, range(game.players), "J16")
                return
        self._new_round(winner)

    def _to_pot(self, seat: int, rule: str) -> None:
        if pile := self.face_up[seat]:
            self.pot, self.face_up[seat] = pile + self.pot, ()
            self.events.append(Event("to-pot", rule, seat, pile, f"up-{seat}", "pot"))

    def _pick_up(self, taker: int, owner: int, rule: str) -> None:
        pile, path = self.face_up[owner], (f"up-{owner}", f"draw-{taker}")
        self.draw[taker], self.face_up[owner] = self.draw[taker] + pile, ()
        self.events.append(Event("collect", rule, taker, pile, *path, owner))

    def _collect(self, loser: int, owners: Iterable[int], rule: str) -> None:
        """The loser takes these face-up piles and the pot, and starts the next round."""
        for owner in owners:
            if self.face_up[owner]:
                self._pick_up(loser, owner, rule)
        if pot := self.pot:
            self.draw[loser], self.pot = self.draw[loser] + pot, ()
            self.events.append(Event("collect", rule, loser, pot, "pot", f"draw-{loser}"))
        self._new_round(loser)

    def _new_round(self, seat: int) -> None:
        self.turn = seat
        if self.colour_mode and self.before.rules.colour_until == "round":
            self.colour_mode = False
            self.events.append(Event("shapes", "J11", seat))

    def position(self) -> JungleSpeed:
        game, draw, face_up = self.before, tuple(self.draw), tuple(self.face_up)
        gone: Seats = ()
        if not all(draw):
            gone = tuple(seat for seat in game.still_in if not draw[seat] and not face_up[seat])
            self.events += [Event("out", "J15", seat) for seat in gone]
        turn = self.turn if self.choice else starter(self.turn, draw, face_up)
        table = (game.rules, turn, self.colour_mode, self.pot, face_up, tuple(map(len, draw)))
        out = (*game.out, gone) if gone else game.out
        pending = (self.all_flip, self.arrows, self.choice)
        after = JungleSpeed(*table, *pending, out, draw, tuple(self.events))
        if gone and after.is_over:
            events = (*self.events, Event("end", "J18", turn))
            return JungleSpeed(*table, False, (), None, out, draw, events)
        return after
