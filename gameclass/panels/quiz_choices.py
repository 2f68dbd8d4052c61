"""What a quiz is to ask: a game's rules, a grade's maths, or a set of the teacher's own."""

import re
from collections.abc import Collection, Mapping

from gameclass.lesson import LessonStage
from gameclass.panels.teaching import missed_most
from gameclass.quiz import QuizStage
from gameclass.room import Room
from gameclass.store.bank import Bank
from gamecore.activities.quiz import askable, main_rules
from gamecore.activities.subjects import OWN, OWN_RULE, kit_of, subjects
from gamecore.probability import PROBABILITY, syllabus
from gamecore.text import _

MISSED = 5  # rules, in a quiz on those missed most


def usual_grade(room: Room) -> int:
    """The one in the class's name, as in "Lớp 10A2" but not "Lớp ngày 10/09", or else the first."""
    named = re.match(r"\D*(\d+)(?!\d*/\d\d/)", room.name)
    grades = [grade for grade in syllabus.GRADES if named and named[1].startswith(str(grade))]
    return next(iter(grades or syllabus.GRADES))


def game_in_hand(room: Room, among: Collection[str]) -> str:
    """What the class is being asked about or is playing, or else the game of its lesson."""
    stage = room.stage
    game = stage.game if isinstance(stage, QuizStage) else room.setting.get("game")
    pages = stage.lesson.pages if isinstance(stage, LessonStage) else []
    kits = [getattr(page.activity, "kit", None) for page in pages]
    return max(among, key=lambda each: (each == game, kits.count(kit_of(each))))


class QuizChoices:
    """Each of `rows` has a label and its options. What is offered depends on the rows above."""

    def __init__(self, room: Room, picked: Mapping[str, str]) -> None:
        self.room, self.picked, self.sets = room, picked, Bank(room.db).sets()
        self.rows: dict[str, tuple[str, Mapping[str, str]]] = {}
        self.chosen: dict[str, str] = {}
        games = [*subjects(), OWN.name] if self.sets else subjects()
        titles = {each: kit_of(each).TITLE for each in games}
        game = self._offer("game", _("Nội dung"), titles, game_in_hand(room, games))
        if game == OWN.name:
            titles = {title: f"{title} ({len(kept)})" for title, kept in self.sets.items()}
            self._offer("set", _("Bộ câu hỏi"), titles)
        else:
            if game == PROBABILITY.name:
                self._offer_maths()
            else:
                self._offer_rules()
            self._offer("count", _("Số câu"), {n: n for n in ("5", "10", "15")}, "10")
        kinds = {"own": _("Mỗi máy một đề"), "together": _("Thi nhóm trên màn chiếu")}
        self._offer("kind", _("Cách làm"), kinds, "own" if room.people.joined() else "together")

    def _offer(self, name: str, label: str, options: Mapping[str, str], usual: str = "") -> str:
        self.rows[name] = label, options
        wishes = (self.picked.get(name, ""), usual, *options)
        self.chosen[name] = next(each for each in wishes if each in options)
        return self.chosen[name]

    def _offer_maths(self) -> None:
        grades = {str(n): _("Toán {n}", n=n) for n in syllabus.GRADES}
        grade = int(self._offer("grade", _("Khối lớp"), grades, str(usual_grade(self.room))))
        self._offer("topic", _("Chủ đề"), {"all": _("Mọi chủ đề"), **syllabus.topics(grade)})

    def _offer_rules(self) -> None:
        sets = {"main": _("Luật chính"), "all": _("Tất cả các luật")}
        if self._missed():
            sets["missed"] = _("Luật lớp hay sai")
        self._offer("rules", _("Hỏi về"), sets)

    def _missed(self) -> list[str]:
        known = askable(self.chosen["game"])
        return [each.rule for each in missed_most(self.room, None) if each.rule in known][:MISSED]

    def own(self) -> list[int]:
        """The teacher's questions."""
        return [each.id for each in self.sets.get(self.chosen.get("set", ""), [])]

    def rules(self) -> list[str]:
        game, which, topic = self.chosen["game"], self.chosen.get("rules"), self.chosen.get("topic")
        if game == OWN.name:
            return [OWN_RULE] if self.own() else []
        if game == PROBABILITY.name:
            return syllabus.select(int(self.chosen["grade"]), None if topic == "all" else topic)
        if which == "missed":
            return self._missed()
        return list(askable(game)) if which == "all" else main_rules(game)
