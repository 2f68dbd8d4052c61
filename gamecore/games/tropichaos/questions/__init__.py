"""Questions on every rule of Tropichaos, made from random positions and keyed by the engine.

Results are stored as seeds, so a change to the order of the kinds, or to any use of `rng`,
changes the questions that stored results stand for.
"""

from collections.abc import Sequence
from functools import partial

from gamecore.box.study import Kinds, Questions
from gamecore.games.tropichaos.positions import new_game
from gamecore.games.tropichaos.questions import scoring, selling, setting_up, taking
from gamecore.games.tropichaos.questions.making import Builder, generate
from gamecore.games.tropichaos.rules import SEASONS, TRACK

_BUILDERS: dict[str, list[Builder]] = {
    "T1": [setting_up.unseen_fruit],
    "T2": [setting_up.opening_market],
    "T3": [setting_up.starters],
    "T4": [taking.turn_choices],
    "T5": [taking.full_hand],
    "T6": [taking.market_after],
    "T7": [taking.season_after, taking.season_cards_left],
    "T8": [taking.who_is_fined, taking.risky_draw, taking.swap],
    "T9": [selling.sale_points, selling.best_season],
    "T10": [selling.may_sell_odd, selling.smallest_odd_sale],
    "T11": [selling.may_sell_even, selling.smallest_even_sale],
    "T12": [scoring.pile_points],
    "T13": [scoring.last_take],
    "T14": [scoring.total],
    "T15": [scoring.tie],
}


def kinds_for(track: Sequence[str]) -> Kinds:
    """Each rule's kinds of question, less those that this track can't pose."""
    track = new_game(2, 0, track or ()).track  # which refuses a bad one
    posable: dict[Builder, bool] = {
        taking.season_after: taking.seasons_can_be_confused(track),
        taking.season_cards_left: len(track) > 2,
        selling.best_season: set(track) == set(SEASONS),
        scoring.pile_points: len(set(track)) > 1,
    }
    return {
        rule: tuple(
            partial(generate, rule, build, track=track)
            for build in builders
            if posable.get(build, True)
        )
        for rule, builders in _BUILDERS.items()
    }


KINDS = kinds_for(TRACK)
QUESTIONS = Questions(KINDS, kinds_for)
