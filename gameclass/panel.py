"""One tab of the teacher's page."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from markupsafe import Markup

from gamecore.activities import Input, Mode
from gamecore.drawing import render

if TYPE_CHECKING:
    from gameclass.console import Console

CONFIRMED = "confirmed"  # the field that the console adds to a press once the teacher has agreed


class AskFirst(Exception):
    def __init__(self, question: str, yes: str) -> None:
        self.question, self.yes = question, yes


def ask_first(given: Input, question: str, yes: str) -> None:
    """Call this in a handler, before it changes anything. `question` says what would go.

    It stops the handler. If the teacher presses `yes` (the press `sure yes`), the console gives the
    handler the same press again, and this time it goes on.
    """
    if CONFIRMED not in given.fields:
        raise AskFirst(question, yes)


class Panel(Mode):
    """Its presses run in a transaction, and may raise Refusal. It is drawn again on any news."""

    KEPT: tuple[str, ...] = ()  # the attributes, all JSON data, that outlive a restart

    def __init__(self, console: "Console") -> None:
        self.console, self.room = console, console.room
        self.reset()

    def reset(self) -> None:
        """Set up what it starts with, if a class attribute won't do."""

    @property
    def private(self) -> bool:
        """The page is on the projector, so only then does it draw a pupil's name or mark."""
        return self.console.private

    @property
    def projects(self) -> bool:
        """Whether it shows the class something that needs the whole screen."""
        return False

    def render(self, name: str, /, **more: object) -> Markup:
        """A template of panels/, which has `panel`, `room` and `people` besides."""
        usual = {"panel": self, "room": self.room, "people": self.room.people}
        return render(f"gameclass/panels/{name}", **usual, **more)

    def hide(self) -> None:
        """Forget whatever was chosen among the names, as they go off the screen."""

    def prepare(self, given: Input) -> Iterable[object]:
        """Do a press's slow part ahead of it, storing nothing. Pupils are served between items."""
        return ()

    def gather(self) -> Iterable[object]:
        """Do the slow part of the drawing that follows at once. Pupils are served between items."""
        return ()

    def place(self) -> Any:
        return {name: getattr(self, name) for name in self.KEPT}

    def go_to(self, place: Any) -> None:
        vars(self).update(place)

    @contextmanager
    def undoable(self, what: str, marks: bool = False) -> Iterator[None]:
        """The teacher is told `what` was done in the block, with a button that takes it back.

        `marks` says that it changes what counts, so that the stage has to read that again.
        """
        with self.room.people.deed(what) as deed:
            yield
        self.console.deed = deed
        self.room.refresh()
        if marks:
            self.room.reload()
