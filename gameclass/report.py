"""A class's marks and progress, from what is stored. docs/teaching/results.md says how."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from fractions import Fraction
from typing import Any, NamedTuple

from gameclass.course import Lesson
from gameclass.marks import ENDED, asked_in, counted, marking, shared
from gameclass.room import Room
from gameclass.store.work import Done, SetQuiz
from gamecore.activities.subjects import kit_of, rule_titles, subjects
from gamecore.text import _, listing, rounded

Topics = Mapping[Any, tuple[str, str]]  # by question


def per_hundred(part: int, whole: int) -> int:
    """Halves round up."""
    return (200 * part + whole) // (2 * whole)


def quiz_title(room: Room, quiz: SetQuiz) -> str:
    title = _("Kiểm tra {n}: {game}, {count} câu")
    if quiz.kind == "home":
        title = _("Bài về nhà {n}: {game}, {count} câu") if quiz.rules else _("Ở nhà: {game}")
    count = len(asked_in(room, quiz))
    return title.format(n=room.work.number_of(quiz), game=kit_of(quiz.game).TITLE, count=count)


class Mark(NamedTuple):
    right: int
    answered: int
    out_of: int
    team: str  # whose answers these are, if not all the pupil's own

    @property
    def mark(self) -> float:
        return per_hundred(self.right, self.out_of) / 10


class Progress(NamedTuple):
    done: int
    shown: int
    team: str


class Practised(NamedTuple):
    """Free practice has no set questions, and so no mark, unless an earlier release gave one."""

    right: int
    answered: int
    mark: float | None
    team: str = ""


class Outcomes(NamedTuple):
    """Of one quiz, lab, practice or lesson."""

    title: str
    marks: Mapping[int, Any]  # one of the three above, for each unit that took part
    quiz: int = 0

    @property
    def mean(self) -> float:
        tenths = sum(per_hundred(mark.right, mark.out_of) for mark in self.marks.values())
        return float(rounded(Fraction(tenths, 10 * len(self.marks)), 1))


class Rule(NamedTuple):
    game: str
    rule: str
    title: str
    answered: int
    right: int
    pupils: int  # who missed it at least once

    @property
    def percent(self) -> int:
        return per_hundred(self.right, self.answered)


class Asked(NamedTuple):
    """One question of a mark. One that was left unanswered is wrong."""

    unit: int
    period: int  # its number
    topic: tuple[str, str]  # the subject's title, and the rule's
    right: bool


class Share(NamedTuple):
    right: int
    out_of: int
    units: int

    @property
    def percent(self) -> int:
        return per_hundred(self.right, self.out_of)


def shares(asked: Iterable[Asked], key: Callable[[Asked], int]) -> dict[int, Share]:
    groups = defaultdict(list)
    for each in asked:
        groups[key(each)].append(each)
    return {
        name: Share(sum(each.right for each in group), len(group), len({e.unit for e in group}))
        for name, group in sorted(groups.items())
    }


def topics_of(asked: Iterable[Asked]) -> dict[tuple[str, str], list[Asked]]:
    """Each whole subject, as (subject, ""), and after it its topics."""
    groups = defaultdict(list)
    for each in asked:
        groups[each.topic[0], ""].append(each)
        if each.topic[1] != each.topic[0]:  # a teacher's own questions have no topics
            groups[each.topic].append(each)
    return dict(sorted(groups.items()))


class Report:
    """`units` are its rows: the pupils in the list's order, then teams that have no members.

    One that is made `in_pieces` is whole once `pieces()` has been run to its end.
    """

    def __init__(self, room: Room, in_pieces: bool = False) -> None:
        self.room, people = room, room.people
        # What a team earned before it had any members stays on its own row.
        teams = room.work.lone_teams() | {t.id for t in people.teams() if not people.members(t.id)}
        self.units = people.pupils() + [people.known[team] for team in sorted(teams)]
        self._answered, self._right = Counter[str](), Counter[str]()  # by rule
        self._missed: dict[str, set[int]] = defaultdict(set)
        self.periods = {period.id: period for period in room.periods()}
        self._absent = [(period.date, people.absent(period.id)) for period in self.periods.values()]
        self.asked: list[Asked] = []
        self.practice: list[Outcomes] = []
        self.quizzes: list[Outcomes] = []
        self.notebooks: list[Outcomes] = []
        if not in_pieces:
            list(self.pieces())

    def pieces(self) -> Iterator[None]:
        """Pupils may answer between two pieces, so each quiz and lesson is read in one query."""
        yield from self._quizzes()
        lessons = self.room.course.lessons
        steps = {}
        for name in self.room.work.notebooks():
            steps[name] = counted(self.room, "lesson", name)
            yield
        for name in filter(steps.get, lessons):
            self._lab(lessons[name], steps[name])
            yield
        for name in filter(steps.get, steps):
            self._notebook(name, steps[name])
            yield

    def away(self, unit: int) -> str:
        days = [date for date, absent in self._absent if unit in absent]
        return _("Vắng {days}", days=", ".join(days)) if days else ""

    def _share(self, rows: Iterable[Done], at_home: bool = False) -> dict[int, list[Done]]:
        found = shared(self.room, rows, at_home)
        return {unit.id: found[unit.id] for unit in self.units if unit.id in found}

    def _team(self, unit: int, rows: Iterable[Done]) -> str:
        teams, known = sorted({row.unit for row in rows} - {unit}), self.room.people.known
        return listing(dict.fromkeys(known[team].name for team in teams)) if teams else ""

    def _mark(self, unit: int, rows: Sequence[Done], right: Set[Any], topics: Topics) -> Mark:
        """All of a mark goes to the period in which its work was begun."""
        period = self.periods[min(row.period for row in rows)].number
        self.asked += [Asked(unit, period, topic, item in right) for item, topic in topics.items()]
        return Mark(len(right), len(rows), len(topics), self._team(unit, rows))

    def _quizzes(self) -> Iterator[None]:
        for quiz in sorted(self.room.work.quizzes(), key=lambda each: each.kind == "home"):
            (asked, answers), marks = marking(self.room, quiz), {}
            yield
            subject, titles = kit_of(quiz.game).TITLE, rule_titles(quiz.game)
            topics = {index: (subject, titles[quiz.rules[index]]) for index in asked}
            distinct = set[Done]()  # a team's answer counts once for its rule
            for unit, rows in self._share(answers, quiz.kind == "home").items():
                marks[unit] = self._mark(unit, rows, {r.item for r in rows if r.correct}, topics)
                distinct.update(rows)
                for rule in {row.rule for row in rows if not row.correct}:
                    self._missed[rule].add(unit)
                yield
            self._answered.update(row.rule for row in distinct)
            self._right.update(row.rule for row in distinct if row.correct)
            title = quiz_title(self.room, quiz)
            if marks and not quiz.rules:
                given = {int(unit): Mark(k, n, n, "").mark for unit, (k, n) in quiz.given.items()}
                counts = {u: Practised(m.right, m.answered, given.get(u)) for u, m in marks.items()}
                self.practice.append(Outcomes(title, counts))
            elif marks:
                self.quizzes.append(Outcomes(title, marks, quiz.id))
            yield

    def _lab(self, lesson: Lesson, steps: Sequence[Done]) -> None:
        """A lab's checked question is right if the first answer to it was, with no key shown."""
        checked = {page.id for page in lesson.pages if getattr(page.activity, "checked", False)}
        marks, topics = {}, dict.fromkeys(checked, (_("Thực hành"), lesson.title))
        for unit, own in self._share(s for s in steps if s.status and s.item in checked).items():
            right = {step.item for step in own if step.status == "done" and not step.slips}
            marks[unit] = self._mark(unit, own, right, topics)
        if marks:
            title = _("Thực hành: {title}, {count} câu", title=lesson.title, count=len(checked))
            self.quizzes.append(Outcomes(title, marks))

    def _notebook(self, name: str, steps: Sequence[Done]) -> None:
        # A step that a pupil only began must not hide the team's finishing it.
        ended, progress = self._share(step for step in steps if step.status in ENDED), {}
        for unit, begun in self._share(steps).items():
            statuses = [step.status for step in ended.get(unit, ())]
            team = self._team(unit, ended.get(unit, begun))
            progress[unit] = Progress(statuses.count("done"), statuses.count("shown"), team)
        self.notebooks.append(Outcomes(self.room.course.title(name), progress))

    @property
    def rules(self) -> list[Rule]:
        return [
            Rule(kit_of(game).TITLE, rule, title, count, self._right[rule], len(self._missed[rule]))
            for game in subjects()
            for rule, title in rule_titles(game).items()
            if (count := self._answered[rule])
        ]
