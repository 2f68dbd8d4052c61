"""A set of the teacher's questions to print, and its key."""

from markupsafe import Markup
from tornado import web

from gamecore.classroom.pages import Handler
from gamecore.classroom.questions.bank import Bank
from gamecore.classroom.questions.model import LETTERS
from gamecore.drawing import PACKAGE, render
from gamecore.web import board


class QuestionPaper(Handler):
    def get(self, which: str) -> None:
        self.require_key()
        title = self.get_query_argument("set", "")
        if not (kept := Bank(self.room.db).sets().get(title)):
            raise web.HTTPError(404)
        style = board.style() + (PACKAGE / "handouts/paper.css").read_text(encoding="utf-8")
        context = {
            "title": title,
            "style": Markup(style),
            "letters": LETTERS,
            "key": which == "key",
        }
        questions = [each.question for each in kept]
        self.finish(render("classroom/questions/paper", questions=questions, **context))
