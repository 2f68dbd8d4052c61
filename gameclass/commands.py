"""The verbs for teachers and friends. Each loads its own code, so all start quickly."""

import argparse
import asyncio
import json
import sys
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from gameclass import Refusal
from gamecore.hosts import system
from gamecore.hosts.cli import Verbs
from gamecore.lessons.shelf import Shelf
from gamecore.text import _

if TYPE_CHECKING:
    from gameclass.roster import Pupil


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise SystemExit(str(refusal)) from None


def _serve(server: Coroutine[None, None, None]) -> None:
    if sys.platform == "win32":
        text = _("Nếu tường lửa hỏi, hãy chọn Allow (Cho phép) cho cả mạng riêng và công cộng.")
        print(text, flush=True)
    with asyncio.Runner(loop_factory=system.roomy_loop) as runner:
        runner.run(server)


@system.clicks_ignored()
def classroom(arguments: argparse.Namespace) -> None:
    if sys.platform == "win32":
        print(_("Đang mở lớp. Hãy để nguyên cửa sổ này suốt tiết học."), flush=True)
    from gameclass import server

    _serve(server.serve(arguments, read_roster(arguments.roster) if arguments.roster else []))


@system.clicks_ignored()
def table(arguments: argparse.Namespace) -> None:
    from gameclass.friends import server

    _serve(server.serve(arguments))


def _start_of(path: Path, size: int) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError as error:
        text = _("Không mở được tệp “{name}” ({cause}).", name=path, cause=error.strerror)
        raise SystemExit(text) from None


@_refusing()
def read_roster(path: Path) -> "list[Pupil]":
    from gameclass import roster

    pupils, notes = roster.read_file(_start_of(path, roster.SIZE_LIMIT + 1))
    print(*notes, sep="\n", file=sys.stderr)
    return pupils


def show_roster(arguments: argparse.Namespace) -> None:
    for pupil in read_roster(arguments.file):
        print(pupil.number, pupil.name, sep="\t")


@_refusing()
def show_questions(arguments: argparse.Namespace) -> None:
    from gameclass.questions import reading

    found, skipped = reading.read_file(_start_of(arguments.file, reading.SIZE_LIMIT + 1))
    notes = [(line, _("Bỏ qua: {text}", text=text)) for line, text in skipped]
    for line, note in sorted(notes + [(each.line, each.problem) for each in found if each.problem]):
        print(_("Dòng {n}:", n=line), note, file=sys.stderr)
    if not (kept := [each.question for each in found if not each.problem]):
        raise SystemExit(_("Không đọc được câu hỏi nào."))
    for question in kept:
        print(json.dumps(question._asdict(), ensure_ascii=False))


@_refusing()
def handouts(arguments: argparse.Namespace) -> None:
    from gameclass.handouts import folder, worksheets

    order = worksheets.Order.read(arguments.variants, arguments.seed, arguments.topic)
    if not folder.write(arguments.folder, order, print, Shelf(arguments.notebooks)):
        raise SystemExit(1)


def add(verbs: Verbs, serving: argparse.ArgumentParser, own: argparse.ArgumentParser) -> None:
    verb = verbs.add_parser("class", parents=[serving, own], help=_("mở lớp học trong mạng Wi-Fi"))
    verb.add_argument("--host", default="0.0.0.0", help=_("chỉ mở lớp ở địa chỉ này của máy"))
    verb.add_argument("--data", type=Path, metavar="FOLDER", help=_("thư mục lưu kết quả"))
    verb.add_argument("--roster", type=Path, metavar="FILE", help=_("tệp danh sách lớp"))
    verb.add_argument(
        "--one-file", type=Path, metavar="FILE", help=_("tệp gamecore.html cho học sinh tải về")
    )
    verb.set_defaults(run=classroom)
    verb = verbs.add_parser("table", parents=[serving], help=_("mở một bàn chơi cho bạn bè"))
    verb.add_argument("--host", default="0.0.0.0", help=_("chỉ mở bàn ở địa chỉ này của máy"))
    verb.add_argument("--data", type=Path, metavar="FOLDER", help=_("thư mục lưu các bàn đang mở"))
    verb.add_argument("--seed", metavar="S", help=_("cùng một mã thì chia ra cùng những ván bài"))
    verb.set_defaults(run=table)
    verb = verbs.add_parser("roster", help=_("in danh sách lớp đọc được từ một tệp"))
    verb.add_argument("file", type=Path, help=_("tệp .xlsx, .csv hoặc .txt"))
    verb.set_defaults(run=show_roster)
    verb = verbs.add_parser("questions", help=_("in các câu hỏi đọc được từ một tệp"))
    verb.add_argument("file", type=Path, help=_("tệp .txt, có chữ chép từ Word hoặc Excel"))
    verb.set_defaults(run=show_questions)
    verb = verbs.add_parser(
        "handouts", parents=[own], help=_("ghi các giáo án và phiếu để in vào một thư mục")
    )
    verb.add_argument("folder", type=Path, help=_("thư mục nhận các tệp"))
    verb.add_argument("--variants", metavar="N", help=_("số đề bài tập của mỗi trò"))
    verb.add_argument("--seed", metavar="S", help=_("mã bộ đề: đổi mã để có các đề khác"))
    verb.add_argument(
        "--topic", metavar="T", help=_("chủ đề của các bài tập xác suất, ví dụ counting")
    )
    verb.set_defaults(run=handouts)
