"""A quiz's questions after it was taken: correcting a key, or dropping a question."""

from collections.abc import Iterable

from gameclass import Refusal
from gameclass.marks import counted
from gameclass.panel import Panel
from gameclass.questions.model import LETTERS, OwnQuestion, key_among
from gameclass.report import quiz_title
from gameclass.responses import ResponseGroup, grouped
from gameclass.store.bank import Bank
from gameclass.store.work import Done
from gamecore.activities import Input
from gamecore.activities.step import Response
from gamecore.activities.subjects import rule_titles
from gamecore.labs.marking import mark_once
from gamecore.text import _


def correct_key(panel: Panel, number: int, key: str, rewritten: OwnQuestion | None = None) -> None:
    """It holds in every quiz that asked this question, in every class, and from now on."""
    bank, people = Bank(panel.room.db), panel.room.people
    question = bank.get(number).question
    if problem := question._replace(key=key).problem():
        raise Refusal(problem)
    if key != question.key:
        what = _("Đã đổi đáp án {old} thành {new}, và chấm lại.", old=question.key, new=key)
        keys = {each.id: each.question.key for each in bank.copies(number)}
        if rewritten:
            bank.replace(number, rewritten)
        with panel.undoable(what, marks=True):
            for each in bank.copies(number):
                # Answers may be marked by this key before it is undone, so it never goes to none.
                people.update("questions", each.id, corrected=keys.get(each.id, question.key))
                people.edit("questions", each.id, corrected=key)


class Keys(Panel):
    """A part of the results' tab."""

    quiz = 0  # the one whose questions are on show, if any

    def hide(self) -> None:
        self.quiz = 0

    def on_keys(self, quiz: str, given: Input) -> None:
        self.quiz = int(quiz)

    def on_key(self, how: str, given: Input) -> None:
        number, _space, letter = how.partition(" ")
        typed = key_among(given.fields.get(f"key{number}", ""), ())
        correct_key(self, int(number), letter or typed)

    def on_drop(self, how: str, given: Input) -> None:
        answer, index = how.split()
        what = _("Đã bỏ câu {n}, và chấm lại.") if answer == "yes" else _("Đã tính lại câu {n}.")
        with self.undoable(what.format(n=int(index) + 1), marks=True):
            self.room.work.drop(self.quiz, int(index), answer == "yes")

    def given(self, question: OwnQuestion, answers: Iterable[Done]) -> list[ResponseGroup]:
        """What was answered, which is how a wrong key shows."""

        def said(answer: Done) -> Response:
            if question.options:
                text = question._replace(key=LETTERS[answer.chosen]).answer
                return Response(text, answer.correct, text)
            value = mark_once(question.task, question.key, answer.typed).value
            return Response(answer.typed, answer.correct, str(value))

        return grouped((each.unit, said(each)) for each in answers)

    def draw_keys(self) -> str:
        room, quiz = self.room, self.room.work.quiz(self.quiz)
        return self.render(
            "keys",
            quiz=quiz,
            title=quiz_title(room, quiz),
            own=[Bank(room.db).get(number) for number in quiz.questions],
            letters=LETTERS,
            answers=counted(room, "quiz", quiz.id),
            titles=rule_titles(quiz.game),
        )
