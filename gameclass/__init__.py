"""The class server: the same lessons for a room of phones, with no kernel for any of them."""

from pathlib import Path

from gamecore.text import add_text

add_text(Path(__file__).parent)


class Refusal(ValueError):
    """Its message tells whoever asked why it can't be done, and what to do."""
