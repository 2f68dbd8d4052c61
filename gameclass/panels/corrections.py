"""Each piece of a pupil's work, and putting right whom it counts for."""

from collections import defaultdict
from collections.abc import Sequence

from gameclass import Refusal
from gameclass.marks import marking
from gameclass.panel import Panel
from gameclass.people import Unit
from gameclass.questions.asking import corrected
from gameclass.report import quiz_title
from gameclass.store.people import Stint
from gameclass.store.work import Piece, members_of
from gamecore.activities import Input
from gamecore.text import _


def named(units: Sequence[Unit]) -> str:
    return units[0].label if len(units) == 1 else _("{n} học sinh", n=len(units))


class Corrections(Panel):
    """A part of the pupils' tab. A press names its pieces, as "12,13"."""

    whose = 0  # the unit whose work is on show
    moving = ""  # the pieces for which a name is being chosen

    def hide(self) -> None:
        self.whose, self.moving = 0, ""

    def on_work(self, unit: str, given: Input) -> None:
        self.console.private, self.whose, self.moving = True, int(unit), ""

    def on_pick(self, pieces: str, given: Input) -> None:
        self.moving = pieces

    def _pieces(self, keys: str) -> list[Piece]:
        return [piece for key in keys.split(",") for piece in self.room.work.pieces(id=int(key))]

    def _count_for(self, pieces: Sequence[Piece], unit: int | None) -> None:
        people, work, settled = self.room.people, self.room.work, {piece.id for piece in pieces}
        for piece in pieces:
            work.count_for(piece, unit)
        for stint in people.doubts():
            if stint.ended and all(each.id in settled for each in work.pieces(stint=stint.id)):
                people.edit("stints", stint.id, doubt=False)

    def on_count(self, how: str, given: Input) -> None:
        keys, key = how.split()
        pieces, unit = self._pieces(keys), self.room.people.known.get(int(key))
        moved, voided = _("Bài làm bằng tên {name} nay tính cho {who}."), _("Đã bỏ bài của {name}.")
        name = self.room.people.known[pieces[0].name].label
        what = moved.format(name=name, who=unit.label) if unit else voided.format(name=name)
        with self.undoable(what, marks=True):
            self._count_for(pieces, unit and unit.id)
        self.moving = ""

    def on_again(self, key: str, given: Input) -> None:
        """Voided, a lesson starts afresh and a homework takes a new code. A quiz is opened too."""
        people, work, (piece,) = self.room.people, self.room.work, self._pieces(key)
        if not (unit := people.unit(people.real(piece.unit or 0))):
            return
        alike = work.pieces(kind=piece.kind, about=piece.about)
        opens = piece.kind == "quiz" and work.quiz(piece.about).kind == "own"
        if opens and unit.again and unit.again != piece.about:
            left = marking(self.room, work.quiz(unit.again), unit.id)
            if len(left.answers) < left.out_of:
                text = _("{who} đang được làm lại một bài kiểm tra khác. Hãy chờ em làm xong đã.")
                raise Refusal(text.format(who=unit.label))
        with self.undoable(_("Đã cho {who} làm lại.", who=unit.label), marks=True):
            self._count_for([p for p in alike if people.real(p.unit or 0) == unit.id], None)
            if opens:
                people.edit("units", unit.id, again=piece.about)

    def on_moved(self, verdict: str, given: Input) -> None:
        """A name has gone to another device without the teacher."""
        (answer, *keys), people = verdict.split(), self.room.people
        if not (stints := [each for each in people.doubts() if str(each.id) in keys]):
            return
        who = named([people.known[stint.unit] for stint in stints])
        yes, no = _("Đã xác nhận {who} đổi máy."), _("Đã trả tên {who} về máy cũ.")
        with self.undoable((yes if answer == "yes" else no).format(who=who), marks=answer != "yes"):
            for stint in stints:
                if answer == "yes":
                    people.edit("stints", stint.id, doubt=False)
                else:  # the teacher is then asked whose its work is
                    self._count_for(self.room.work.pieces(stint=stint.id), None)
                    people.end(stint, doubt=True, how="refused")

    def doubts(self) -> list[tuple[Stint, list[Piece], Unit | None]]:
        """Each with its work, and the name that its device has gone on to."""
        found = []
        for stint in self.room.people.doubts():
            device = self.room.people.device(stint.token)
            now = device and (device.unit or device.wants)
            found.append((stint, self.room.work.pieces(stint=stint.id), now))
        return found

    def described(self, pieces: Sequence[Piece]) -> list[tuple[Piece, str, str, bool]]:
        """Each with its title, what is in it, and whether it can be done again."""
        room, rows, found = self.room, defaultdict(list), []
        for kind in {piece.kind for piece in pieces}:
            for row in corrected(room.db, room.work.filed(kind, piece=[p.id for p in pieces])):
                rows[row.piece].append(row)
        for piece in pieces:
            if not (its := rows[piece.id]):
                continue
            if piece.kind == "quiz":
                title = quiz_title(room, quiz := room.work.quiz(piece.about))
                marks = [row.correct for row in its if quiz.counts(row.item)]
                said = _("đúng {right}, đã làm {done}", right=sum(marks), done=len(marks))
                found.append((piece, title, said, quiz.kind != "together" and bool(quiz.rules)))
            elif piece.kind == "lesson":
                said = _("xong {n} bước", n=sum(row.status == "done" for row in its))
                found.append((piece, room.course.title(piece.about), said, True))
            else:
                said = _("hạng {n}", n=its[0].place)
                found.append((piece, _("Vòng {n}", n=piece.about), said, False))
        return found

    def draw(self) -> str:
        people, names = self.room.people, set(self.room.people.names(self.whose))
        once = {piece for piece, unit in people.earlier("pieces", "unit") if unit in names}
        hers = (
            piece
            for piece in reversed(self.room.work.pieces())
            if piece.id in once or names & {piece.unit, piece.name, *members_of(piece.members)}
        )
        pieces = self._pieces(self.moving) if self.moving else list(hers)
        periods = {period.id: period.title for period in self.room.periods()}
        return self.render("work", pieces=pieces, periods=periods)
