"""Tropichaos, as notebooks see it."""

from gamecore.games.tropichaos.positions import position
from gamecore.games.tropichaos.rules import Tropichaos, price, starting_cards, valid_market

__all__ = ["Tropichaos", "position", "price", "starting_cards", "valid_market"]
