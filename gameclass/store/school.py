"""What is above one class: the settings, the classes and their periods. Callers commit."""

import secrets
import sqlite3
import time
from collections.abc import Mapping
from typing import Any


class Sql:
    def __init__(self, db: sqlite3.Connection) -> None:
        self.db = db

    def _all(self, query: str, *values: object) -> list[Any]:
        return self.db.execute(query, values).fetchall()

    def _insert(self, table: str, how: str = "INSERT", /, **row: object) -> int:
        names = ", ".join(name.rstrip("_") for name in row)
        new = f"{how} INTO {table} ({names}) VALUES ({', '.join('?' * len(row))})"
        return self.db.execute(new, [*row.values()]).lastrowid or 0

    def update(self, table: str, key: int, /, **cells: object) -> None:
        names = ", ".join(f'"{name}" = ?' for name in cells)
        self._all(f'UPDATE "{table}" SET {names} WHERE id = ?', *cells.values(), key)

    def delete(self, table: str, key: int) -> None:
        self._all(f"DELETE FROM {table} WHERE rowid = ?", key)


class School(Sql):
    def setting(self, name: str) -> str:
        return "".join(v for (v,) in self._all("SELECT value FROM settings WHERE name = ?", name))

    def keep(self, name: str, value: object) -> None:
        self._insert("settings", "REPLACE", name=name, value=value)

    def classes(self) -> list[sqlite3.Row]:
        """Each with its latest period, whose id is `id`."""
        return self._all("""SELECT periods.*, max(number), name, code, epoch, list, tallies, (
            SELECT count(*) FROM units
            WHERE class = classes.id AND active AND NOT team AND merged ISNULL) AS pupils
            FROM classes JOIN periods ON class = classes.id GROUP BY class ORDER BY name, class""")

    def add_class(self, name: str) -> int:
        code = str(10_000 + secrets.randbelow(90_000))
        made = self._insert("classes", name=name, code=code, opened=time.time())
        self.add_period(made, 1)
        return made

    def add_period(self, class_id: int, number: int) -> None:
        self._insert("periods", class_=class_id, number=number)
        self._all("DELETE FROM settings WHERE name LIKE 'page%'")  # the teacher's bookmarks

    def periods(self, class_id: int) -> list[sqlite3.Row]:
        return self._all("SELECT id, number, day FROM periods WHERE class = ? ORDER BY 2", class_id)

    def traces(self, period: int) -> set[str]:
        """The tables that hold something of a period."""
        tables = "devices", "absences", "pieces", "quizzes", "tables"
        return {t for t in tables if self._all(f"SELECT 1 FROM {t} WHERE period = ?", period)}

    def note_editions(self, notebooks: Mapping[str, Mapping[str, str]]) -> None:
        """Say which work counts from now on. A notebook that is not here today keeps its steps."""
        self.db.executemany("DELETE FROM steps WHERE notebook = ?", [[name] for name in notebooks])
        rows = [(name, *step) for name, steps in notebooks.items() for step in steps.items()]
        self.db.executemany("INSERT INTO steps VALUES (?, ?, ?)", rows)
        # Work with no edition, or only the first half of one, is on the step as it is first seen.
        for table in ("progress", "responses", "slips"):
            now = f"SELECT edition FROM steps WHERE notebook = {table}.notebook"
            now += f" AND cell = {table}.cell"
            earlier = f"edition IN ('', substr(({now}), 1, 8)) AND edition != ({now})"
            self._all(f"UPDATE OR IGNORE {table} SET edition = ({now}) WHERE {earlier}")
