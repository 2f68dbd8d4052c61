"""What a class was set, and what it did, as it was filed. Callers commit.

gameclass/marks.py turns that into marks.
"""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from gameclass.store.people import People
from gameclass.store.school import Sql
from gamecore.activities.play import record
from gamecore.activities.play.match import Match
from gamecore.activities.step import Response
from gamecore.drawing import Line
from gamecore.games import GAMES

LONGEST = 24  # items in one row of a trail
KEPT = 20  # different responses of one piece to one step
# Leaves out work on a step that has changed or gone.
CURRENT = """(EXISTS (SELECT 1 FROM steps
    WHERE (notebook, cell, edition) = (work.notebook, work.cell, work.edition))
    OR edition = '' AND notebook NOT IN (SELECT notebook FROM steps))"""
PLACED = "EXISTS (SELECT 1 FROM placings WHERE placings.game = tables.id)"
# Free practice has no set questions: one is known by its rule and seed.
QUESTION = "CASE WHEN question < 0 THEN rule || ' ' || seed ELSE question END"
members_of = lru_cache(maxsize=1024)(json.loads)  # a term has many rows, but few teams


class SetQuiz(NamedTuple):
    """A row of `quizzes`, which schema.sql explains."""

    id: int
    class_id: int
    period: int
    kind: str
    game: str
    seed: int
    rules: list[str]
    questions: list[int]
    numbers: dict[str, int]
    given: dict[str, list[int]]
    ended: bool
    at: int
    revealed: bool
    counted: int | None
    late: bool
    dropped: list[int]

    def counts(self, question: int) -> bool:
        """On the projector it counts once its key is out, so stopping early costs no mark."""
        is_out = self.kind != "together" or self.counted is None or question < self.counted
        return is_out and question not in self.dropped


class Piece(NamedTuple):
    id: int
    period: int
    stint: int | None
    name: int
    kind: str
    about: Any
    marked: bool
    unit: int | None
    members: str


class Where(NamedTuple):
    notebook: str = ""
    cell: str = ""
    edition: str = ""


class Done(NamedTuple):
    """An answer, a step or a placing. Each has only its own of the fields after `item`."""

    id: int
    piece: int
    unit: int  # 0 if it counts for nobody
    members: str  # JSON
    period: int
    stint: int | None
    item: Any  # the question, the cell or the round
    rule: str = ""
    seed: int = 0
    chosen: int = 0
    correct: bool = False
    typed: str = ""
    status: str = ""
    slips: int = 0
    star: bool = False
    screen: int = 0
    inputs: str = "[]"
    place: int = 0
    seats: int = 0
    table: int = 0


FILED = {
    "quiz": ("answers", f"{QUESTION}, rule, seed, chosen, correct, typed", "1"),
    "lesson": ("progress", "cell, '', 0, 0, 0, '', status, slips, star, screen, inputs", CURRENT),
    "round": ("placings", "about, '', 0, 0, 0, '', '', 0, 0, 0, '', place, seats, game", "1"),
}


class Work(Sql):
    def __init__(self, people: People) -> None:
        self.db, self.people, self.id = people.db, people, people.id

    # What was set

    def _quizzes(self, where: str, *values: object) -> list[SetQuiz]:
        query = f"""SELECT *, (SELECT json_group_array(question) FROM drops
            WHERE quiz = quizzes.id AND dropped) FROM quizzes WHERE {where} ORDER BY id"""
        return [
            SetQuiz._make([*row[:6], *map(json.loads, row[6:10]), *row[10:15], json.loads(row[15])])
            for row in self._all(query, *values)
        ]

    def quiz(self, quiz: int) -> SetQuiz:
        return self._quizzes("id = ?", quiz)[0]

    def quizzes(self, this_period: bool = False) -> list[SetQuiz]:
        periods = self.people.period if this_period else 0
        return self._quizzes("class = ? AND coalesce(period, 0) >= ?", self.id, periods)

    def number_of(self, quiz: SetQuiz) -> int:
        """From 1. Homeworks are numbered apart from the quizzes in class."""
        query = """SELECT count(*) FROM quizzes
            WHERE class = ? AND id <= ? AND rules != '[]' AND (kind = 'home') = ?"""
        return int(self._all(query, quiz.class_id, quiz.id, quiz.kind == "home")[0][0])

    def homeworks(self) -> list[SetQuiz]:
        """Those of every class."""
        return self._quizzes("kind = 'home' AND rules != '[]'")

    def set_quiz(
        self, kind: str, game: str, rules: Sequence[str], seed: int, own: Sequence[int] = ()
    ) -> int:
        listed = self.people.removed() + self.people.pupils() if kind == "home" else ()
        numbers = {pupil.number: pupil.id for pupil in listed if pupil.number is not None}
        lists = {"rules": rules, "questions": own, "numbers": numbers}
        row = {"period": self.people.period, "kind": kind, "game": game, "seed": seed}
        row |= {name: json.dumps(each) for name, each in lists.items()}
        return self._insert("quizzes", class_=self.id, **row)

    def drop(self, quiz: int, question: int, dropped: bool) -> None:
        row = self.people.row("drops", quiz=quiz, question=question)
        self.people.edit("drops", row, dropped=dropped)

    def tables(self, number: int | None = None) -> list[sqlite3.Row]:
        """Those of one round, or of all."""
        query = f"""SELECT *, {PLACED} AS placed
            FROM tables WHERE class = ? AND round = coalesce(?, round) ORDER BY id"""
        return self._all(query, self.id, number)

    def rounds(self) -> list[sqlite3.Row]:
        """Those to go back to, the latest first, with how many tables have begun and not ended."""
        query = f"""SELECT round AS number, max(period) AS period, json_extract(setting, '$.game')
            AS game, sum(json_array_length(record, '$.moves') > 0 AND NOT {PLACED}) AS playing
            FROM tables WHERE class = ? GROUP BY round ORDER BY round DESC"""
        return [row for row in self._all(query, self.id) if row["game"] in GAMES]

    def table(self, key: int) -> tuple[list[int | None], Match, dict[str, Any], list[Any]]:
        """Its seats, its match, its state, and the trail of its moves."""
        query = "SELECT seats, record, state FROM tables WHERE id = ?"
        seats, saved, state = map(json.loads, self._all(query, key)[0])
        match = record.read({**saved, "moves": self.whole(saved["moves"])})
        return seats, match, state, saved["moves"]

    def add_table(self, setting: Mapping[str, Any], game: object) -> int:
        row = {"class_": self.id, "round": setting["round"], "period": self.people.period}
        seats, saved, stage = map(json.dumps, ([None] * setting["size"], game, setting))
        return self._insert("tables", **row, seats=seats, record=saved, state="{}", setting=stage)

    def places(self, notebook: str) -> dict[int, str]:
        query = """SELECT places.unit, step FROM units JOIN places ON places.unit = units.id
            LEFT JOIN stints ON stint = stints.id
            WHERE class = ? AND notebook = ? AND ended IS NOT 'refused' ORDER BY places.rowid"""
        return dict(self._all(query, self.id, notebook))

    def set_place(self, unit: int, notebook: str, step: object) -> None:
        stint = held.id if (held := self.people.holders[0].get(unit)) else 0
        self._insert("places", "REPLACE", unit=unit, notebook=notebook, step=step, stint=stint)

    # Pieces

    def _members(self, unit: int) -> str:
        """One who is removed or merged is among them, as that may be undone."""
        units = self.people.known.values() if self.people.known[unit].team else ()
        return json.dumps([each.id for each in units if each.member_of == unit])

    def piece(
        self, unit: int, kind: str, about: object, marked: bool, by_device: bool = True
    ) -> int:
        """Where to file what a unit does now."""
        stint = self.people.holders[0].get(unit) if by_device else None
        name = stint.unit if stint else unit
        row = {"class": self.id, "kind": kind, "about": about, "unit": name, "name": name}
        row |= {"period": self.people.period, "stint": stint and stint.id}
        row["members"] = self._members(unit)
        same = " AND ".join(f"{column} IS ?" for column in row)
        for piece, was in self._all(f"SELECT id, marked FROM pieces WHERE {same}", *row.values()):
            if marked > was:
                self.update("pieces", piece, marked=marked)
            return int(piece)
        return self._insert("pieces", **row, marked=marked)

    def entered(self, unit: int, kind: str, about: int) -> int:
        """A new piece from no device. It counts by an edit, so that a deed can take it back."""
        row = {"period": self.people.period, "kind": kind, "about": about, "marked": kind == "quiz"}
        piece = self._insert(
            "pieces", class_=self.id, name=unit, members=self._members(unit), **row
        )
        self.people.edit("pieces", piece, unit=unit)
        return piece

    def hand_in(self, pupil: int, quiz: int, answers: Iterable[Sequence[Any]]) -> None:
        piece = self.entered(pupil, "quiz", quiz)
        for answer in answers:
            self.note_answer(piece, *answer)

    def pieces(self, **equal: object) -> list[Piece]:
        where = "".join(f" AND {column} = ?" for column in equal)
        query = f"SELECT {', '.join(Piece._fields)} FROM pieces WHERE class = ?{where} ORDER BY id"
        return [Piece(*row) for row in self._all(query, self.id, *equal.values())]

    def notebooks(self) -> list[str]:
        query = "SELECT DISTINCT about FROM pieces WHERE class = ? AND kind = 'lesson' ORDER BY 1"
        return [name for (name,) in self._all(query, self.id)]

    def lone_teams(self) -> set[int]:
        """Those with answers or steps from when they had no members, or so by version 2."""
        query = """SELECT unit FROM pieces WHERE class = ?1 AND kind != 'round'
            AND unit IN (SELECT id FROM units WHERE class = ?1 AND team) AND members = '[]'
            UNION SELECT id FROM units WHERE class = ?1 AND team AND position NOTNULL"""
        return {team for (team,) in self._all(query, self.id)}

    def count_for(self, piece: Piece, unit: int | None) -> None:
        """Whoever did it in class was there. A team's work comes back with the same members."""
        self.people.edit("pieces", piece.id, unit=unit)
        first = dict(self.people.earlier("pieces", "members")).get(piece.id, piece.members)
        if unit:
            members = first if unit == piece.name else self._members(unit)
            self.people.edit("pieces", piece.id, members=members)
        if unit and piece.stint:
            self.people.set_absent(unit, False, piece.period)

    # What is in them

    def filed(self, kind: str, about: Any = None, **among: Sequence[int]) -> list[Done]:
        """In the order in which it was done, perhaps only `among` some of `unit` or `piece`."""
        table, columns, current = FILED[kind]
        among = among if about is None else {"about": [about], **among}
        which = "".join(f" AND {name} IN ({','.join('?' * len(v))})" for name, v in among.items())
        query = f"""SELECT work.rowid, piece, coalesce(unit, 0), members, period, stint, {columns}
            FROM pieces CROSS JOIN {table} AS work ON piece = id
            WHERE class = ? AND kind = ?{which} AND {current} ORDER BY work.rowid"""
        return [Done(*row) for row in self._all(query, self.id, kind, *chain(*among.values()))]

    def note_answer(self, piece: int, *answer: object) -> None:
        """Its question, rule, seed and option, whether that is right, and any typed number."""
        self._all("INSERT INTO answers VALUES (?, ?, ?, ?, ?, ?, ?)", piece, *(*answer, "")[:6])

    def note_step(
        self, piece: int, where: Where, gained: tuple[str, int, bool], screen: int, inputs: object
    ) -> None:
        """`gained` is the status, slips and star that a press has added."""
        add = """INSERT INTO progress VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)
            ON CONFLICT (piece, cell, edition) DO UPDATE SET (status, slips, star, screen, inputs)
            = (coalesce(nullif(?5, ''), status), slips + ?6, star OR ?7, ?8, ?9)"""
        self._all(add, piece, *where, *gained, screen, json.dumps(inputs))

    def note_placing(self, piece: int, game: int, place: int, seats: int) -> None:
        self._all("INSERT OR IGNORE INTO placings VALUES (?, ?, ?, ?)", piece, game, place, seats)

    def note_slip(
        self, piece: int, where: Where, slip: Line, source: object, inputs: object
    ) -> None:
        row = piece, *where, slip.rule, slip.text, json.dumps(source), json.dumps(inputs)
        self._all("INSERT OR IGNORE INTO slips VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *row)

    def slips(self, by: str, rule: str | None = None) -> list[sqlite3.Row]:
        """Each "rule" or "what", with its units and a slip that shows it. The commonest first."""
        query = f"""SELECT {by}, count(DISTINCT unit) AS units, min(work.rowid), max(kind) AS kind
            FROM pieces CROSS JOIN slips AS work ON piece = id
            WHERE class = ? AND unit NOTNULL AND rule = coalesce(?, rule) AND {CURRENT}
            AND (rule != 'Q' OR json_extract(source, '$.seed') NOT IN (
                SELECT id FROM questions WHERE corrected NOT IN ('', answer)))
            GROUP BY {by} ORDER BY units DESC, count(*) DESC"""
        return self._all(query, self.id, rule)

    def slip(self, row: int) -> tuple[str, Any, list[Any]]:
        what, *lists = self._all("SELECT what, source, inputs FROM slips WHERE rowid = ?", row)[0]
        return what, json.loads(lists[0]), self.whole(json.loads(lists[1]))

    def note_responses(self, piece: int, where: Where, responses: Iterable[Response]) -> None:
        """A right response is kept however many wrong ones came before it."""
        add = f"""INSERT OR IGNORE INTO responses SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7 WHERE {KEPT} >
            (SELECT count(*) FROM responses
            WHERE (piece, cell, edition, correct) = (?1, ?3, ?4, ?7))"""
        for each in responses:
            self._all(add, piece, *where, each.value, each.text, each.right)

    def responses(self, where: Where) -> list[tuple[int, Response]]:
        query = """SELECT unit, text, correct, value FROM pieces CROSS JOIN responses ON piece = id
            WHERE (class, kind, about, cell, edition) = (?, 'lesson', ?, ?, ?) AND unit NOTNULL
            ORDER BY responses.rowid"""
        rows = self._all(query, self.id, *where)
        return [(self.people.real(unit), Response(*rest)) for unit, *rest in rows]

    # A trail is a growing list of presses or moves, of which a press writes only the end. It may
    # begin with a number, which names the row with the items before the rest.

    def extended(self, stored: Sequence[Any], items: Sequence[Any]) -> list[Any]:
        if len(stored) >= LONGEST:
            stored = [self._insert("trails", class_=self.id, items=json.dumps(stored))]
        return [*stored, *items]

    def whole(self, stored: Sequence[Any]) -> list[Any]:
        parts = []
        while stored and isinstance(stored[0], int):
            parts.append(stored[1:])
            stored = json.loads(self._all("SELECT items FROM trails WHERE id = ?", stored[0])[0][0])
        return [item for part in [stored, *reversed(parts)] for item in part]
