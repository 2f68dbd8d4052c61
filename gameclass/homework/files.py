"""Takes a learner's result file into the class. Callers commit."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from gameclass.homework.book import keys
from gameclass.people import Unit, alike
from gameclass.room import Room
from gameclass.store.people import People
from gamecore.activities import result_file
from gamecore.activities.result_file import BadResult, Result
from gamecore.text import _


class Taken(NamedTuple):
    pupil: Unit
    added: bool  # the name was not in the class
    other_number: bool  # the file's number is not this pupil's
    new: int
    known: int  # answers that were here already


def _find(people: People, result: Result) -> Unit | None:
    same = alike(people.pupils(), result.name) or alike(people.removed(), result.name)[:1]
    if len(same) < 2:
        return same[0] if same else None
    numbered = [each for each in same if each.number is not None and each.number == result.number]
    if len(numbered) == 1:
        return numbered[0]
    if all(each.number is None for each in same):
        text = _("Lớp có {n} em cùng tên này mà chưa có số thứ tự. Hãy nhập danh sách lớp trước.")
    else:
        text = _("Lớp có {n} em cùng tên này. Hãy nhờ em ấy ghi đúng số thứ tự rồi tải lại tệp.")
    raise BadResult(text.format(n=len(same)))


def marked(result: Result) -> Iterator[tuple[str, int, int, bool]]:
    for index, (rule, seed, chosen, settings) in enumerate(result.answers):
        options = keys(result.game, rule, seed, json.dumps(settings))
        # An option that is not there is for the file's reader to refuse.
        right = options[chosen] if chosen < len(options) else result_file.is_right(result, index)
        yield rule, seed, chosen, right


def take(room: Room, result: Result) -> Taken:
    """A question is known by its rule and seed, and a pupil's first answer to it stands."""
    people, work = room.people, room.work
    found = _find(people, result)
    # A class has one quiz with no set questions for each game.
    free = (each.id for each in work.quizzes() if each.game == result.game and not each.rules)
    quiz = next(free, 0) or work.set_quiz("home", result.game, [], 0)
    filed = work.filed("quiz", quiz, unit=people.names(found.id)) if found else []
    seen = {(each.rule, each.seed) for each in filed}
    rows: list[tuple[int, str, int, int, bool]] = []
    for rule, seed, chosen, right in marked(result):
        if (rule, seed) not in seen:
            rows.append((-1 - len(rows), rule, seed, chosen, right))
            seen.add((rule, seed))
    pupil = found or people.add(result.name)  # only now, as the file may have been refused
    if not pupil.active:
        people.set_active(pupil.id, True)
    if rows:
        work.hand_in(pupil.id, quiz, rows)
    added, numbers = not (found and found.active), {pupil.number, result.number} - {None}
    return Taken(pupil, added, len(numbers) > 1, len(rows), len(result.answers) - len(rows))
