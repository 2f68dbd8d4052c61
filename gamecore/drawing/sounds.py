"""Names a move's sounds in its screen. web/static/sounds.js plays them."""

import zlib
from collections.abc import Mapping, Sequence
from typing import Literal

from markupsafe import Markup

from gamecore.engine import Event

Sound = Literal["flip", "grab", "foul", "sale", "season"]


def cue(events: Sequence[Event], sounds: Mapping[str, Sound]) -> Markup:
    """A table's attributes, from the sound of each kind of event."""
    names = dict.fromkeys(sounds[event.kind] for event in events if event.kind in sounds)
    if not names:
        return Markup("")
    # The same for every seat, so that passing the phone round doesn't repeat a sale.
    move = zlib.crc32(repr([(event.kind, event.seat) for event in events]).encode())
    return Markup(' data-sound="{}" data-cue="{:x}"').format(" ".join(names), move)
