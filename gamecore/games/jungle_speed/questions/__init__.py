"""Questions on the rules as written, made from random tables and marked by the engine.

A seed stands for its question in stored results, so a change to the draws that a kind makes, or to
the order of a rule's kinds, changes what those results mean.
"""

from gamecore.box.study import Kinds, Questions
from gamecore.games.jungle_speed.questions import arrows, endings, matching, piles

KINDS: Kinds = {
    "J2": (matching.pot_card,),
    "J3": (matching.next_to_flip, matching.covered_card),
    "J5": (matching.same_shape, matching.card_of_that_shape),
    "J6": (piles.duellists_pile, piles.losers_haul, piles.starts_after_duel),
    "J7": (piles.bystanders_pile, piles.bystanders_haul),
    "J8": (piles.foulers_haul, piles.pile_after_foul),
    "J9": (arrows.who_joins_in, arrows.after_the_all_flip),
    "J10": (arrows.who_races, arrows.racers_pile),
    "J11": (matching.same_colour, matching.card_of_that_colour),
    "J12": (arrows.claimed_pile, arrows.who_may_choose),
    "J13": (piles.three_match, piles.two_duels),
    "J14": (arrows.outward_over_a_duel, arrows.outward_in_an_all_flip),
    "J15": (endings.who_is_out,),
    "J16": (endings.last_inward_haul, endings.last_inward_pile),
    "J17": (endings.last_outward_pile, endings.after_last_outward),
    "J18": (endings.who_plays_on, endings.final_places),
    "J19": (endings.nothing_left_to_flip, endings.pile_after_stall),
}
QUESTIONS = Questions(KINDS)
