"""Where Jungle Speed positions come from: a deal, a dictionary, or a lesson's shorthand."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from gamecore.engine import InvalidPosition, fields
from gamecore.engine.calls import checked
from gamecore.games.jungle_speed.rules import (
    DECK,
    PLAYERS,
    RULE_SETS,
    JungleSpeed,
    Rules,
    Seats,
    any_duel,
    starter,
)

CARDS = sum(DECK.values())


def new_game(
    players: int, seed: int | None, rules: str | Mapping[str, str] = "rulebook"
) -> JungleSpeed:
    """An even deal, with the spare cards under the totem (J2)."""
    fields.number("players", players, PLAYERS[0], PLAYERS[-1])
    deck = [card for card, count in DECK.items() for _ in range(count)]
    random.Random(seed).shuffle(deck)
    spare = CARDS % players
    draw = [deck[spare + seat :: players] for seat in range(players)]
    piles = {"pot": deck[:spare], "draw": draw, "face_up": [[]] * players}
    return from_dict({"rules": rules, "turn": 0, "colour_mode": False, **piles})


def from_dict(data: Mapping[str, Any]) -> JungleSpeed:
    fields.require(data, "rules", "turn", "colour_mode", "pot", "draw", "face_up")
    players = len(fields.items("draw", data["draw"], PLAYERS[0], PLAYERS[-1]))
    draw, face_up = (
        tuple(
            fields.words(field, pile, DECK, 0, CARDS)
            for pile in fields.items(field, data[field], players, players)
        )
        for field in ("draw", "face_up")
    )
    pot = fields.words("pot", data["pot"], DECK, 0, CARDS)
    fields.within_deck(DECK, {"pot": pot, "draw": sum(draw, ()), "face_up": sum(face_up, ())})
    turn = fields.number("turn", data["turn"], 0, players - 1)
    choice = data.get("choice")
    empty = [seat for seat in range(players) if not draw[seat] and not face_up[seat]]
    out = fields.items("out", data.get("out", [empty] if empty else []), 0, players)
    game = JungleSpeed(
        rules=_rules(data["rules"]),
        turn=turn if choice else starter(turn, draw, face_up),
        colour_mode=fields.flag("colour_mode", data["colour_mode"]),
        pot=pot,
        face_up=face_up,
        draw_sizes=tuple(map(len, draw)),
        all_flip=fields.flag("all_flip", data.get("all_flip", False)),
        arrows=_seats("arrows", data.get("arrows", []), players),
        choice=None if choice is None else fields.word("choice", choice, ("claim", "give")),
        out=tuple(_seats("out", seats, players) for seats in out),
        draw=draw,
    )
    if sorted(sum(game.out, ())) != empty or not all(game.out):
        raise InvalidPosition("out", f"must list exactly the seats with no cards: {empty}")
    _check_pending(game)
    return game


@checked
def position(
    *,
    draw: Sequence[str],
    face_up: Sequence[str] = (),
    pot: str = "",
    turn: int = 0,
    colour_mode: bool = False,
    rules: str = "rulebook",
) -> JungleSpeed:
    """A position in few words: one string for each seat's pile, top card first.

    A number in a pile stands for so many other shape cards, so `"7-red 9"` has ten cards. They
    may match anything, so name each card that will be seen.
    """
    down = [fields.split("draw", text) for text in fields.by_seat("draw", draw)]
    up = [fields.split("face_up", text) for text in fields.by_seat("face_up", face_up)]
    under = fields.split("pot", pot)
    named = {word for words in (*down, *up, under) for word in words}
    spare = [card for card in DECK if "-" in card and card not in named]
    random.Random(0).shuffle(spare)

    def pile(field: str, words: list[str]) -> list[str]:
        cards = []
        for word in words:
            if not word.isdecimal():
                cards.append(word)
            elif int(word) > len(spare):
                problem = f"the deck has no {word} more cards"
                raise InvalidPosition(field, problem, "deck", count=int(word))
            else:
                cards += [spare.pop() for _ in range(int(word))]
        return cards

    shown = [pile("face_up", words) for words in up] + [[]] * (len(down) - len(up))
    piles = {"face_up": shown, "draw": [pile("draw", w) for w in down], "pot": pile("pot", under)}
    return from_dict({"rules": rules, "turn": turn, "colour_mode": colour_mode, **piles})


def _rules(value: object) -> Rules:
    if not isinstance(value, Mapping):
        return RULE_SETS[fields.word("rules", value, RULE_SETS)]
    for switch in value:
        fields.word("rules", switch, Rules._fields)
    settings = zip(Rules._fields, zip(*RULE_SETS.values(), strict=True), strict=True)
    return Rules(*(fields.word(f"rules.{s}", value.get(s), allowed) for s, allowed in settings))


def _seats(field: str, value: object, players: int) -> Seats:
    seats = fields.items(field, value, 0, players)
    return tuple(sorted({fields.number(field, seat, 0, players - 1) for seat in seats}))


def _check_pending(game: JungleSpeed) -> None:
    tops = [pile[0] if pile else None for pile in game.face_up]
    if any(tops[seat] != "inward" for seat in game.arrows):
        raise InvalidPosition("arrows", "each of these seats must show inward arrows")
    calm = not game.arrows and not any_duel(game.face_up, game.colour_mode)
    if game.all_flip and not (calm and "outward" in tops and any(game.draw)):
        raise InvalidPosition("all_flip", "needs outward arrows, cards to flip and nothing else")
    rivals = len(game.rivals(game.turn))
    if game.choice == "claim" and not (rivals and game.arrows):
        raise InvalidPosition("choice", "a claim needs both a duel and live inward arrows")
    if game.choice == "give" and (rivals < 2 or game.arrows):
        raise InvalidPosition("choice", "naming a loser needs three matching cards, and no race")
