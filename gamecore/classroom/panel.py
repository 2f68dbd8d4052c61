"""One tab of the teacher's page."""

from gamecore.activities import Mode
from gamecore.classroom.room import Room


class Panel(Mode):
    """Its presses run in a transaction, and may raise Refusal. It is drawn again on any news.

    The page is on the projector, so a panel draws no pupil's name or mark unless `private` is set,
    which takes a press of its own and lapses on leaving the tab.
    """

    private = False

    def __init__(self, room: Room) -> None:
        self.room, self.db = room, room.db
