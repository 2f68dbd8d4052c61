"""The `gamecore` command."""

import argparse
import asyncio
import io
import os
import secrets
import sys
import threading
import webbrowser
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from gamecore.hosts import ports, system
from gamecore.lessons.shelf import BUILT_IN, INSTALLED, Shelf, copy_ours
from gamecore.text import _

if TYPE_CHECKING:
    from gamecore.classroom.roster import Pupil

LOOPBACK = "127.0.0.1"


def announce(address: str, arguments: argparse.Namespace) -> None:
    print(_("Mở địa chỉ này trong trình duyệt. Bấm Ctrl-C để dừng."), address, sep="\n", flush=True)
    if not arguments.no_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()


def app(arguments: argparse.Namespace) -> None:
    sockets = ports.listen(LOOPBACK, arguments.port, 8866)
    from gamecore.hosts.app.standalone import serve

    address = f"http://{LOOPBACK}:{sockets[0].getsockname()[1]}/gamecore/"
    shelf = Shelf(arguments.notebooks)
    with system.clicks_ignored():
        asyncio.run(serve(shelf, sockets, lambda: announce(address, arguments)))


def _quiet_lab(handler: object, page: dict[str, Any]) -> dict[str, Any]:
    """No build check, which would run Node, and no question about Jupyter's news."""
    off = [*page.get("disabledExtensions", ()), "@jupyterlab/apputils-extension:announcements"]
    return {**page, "buildCheck": False, "disabledExtensions": off}


def lab(arguments: argparse.Namespace) -> None:
    (probe,) = ports.listen(LOOPBACK, arguments.port, 8888)
    port = probe.getsockname()[1]
    probe.close()
    folder = (arguments.folder or (Path("gamecore-notebooks") if INSTALLED else BUILT_IN)).resolve()
    copy_ours(folder)
    print(_("Các notebook nằm trong {folder}", folder=folder))
    from jupyterlab.labapp import LabApp

    token = secrets.token_hex(24)
    os.environ.update(GAMECORE_NOTEBOOKS=str(folder), JUPYTER_TOKEN=token)
    server = LabApp.initialize_server(
        [
            *(f"--ip={LOOPBACK}", f"--port={port}", "--port-retries=0", "--no-browser"),
            *(f"--ServerApp.root_dir={folder}", "--allow-root", "-y", "--log-level=WARN"),
            # JupyterLab would otherwise ask the internet for news and updates.
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]
    )
    server.web_app.settings["page_config_hook"] = _quiet_lab
    address = f"http://{LOOPBACK}:{port}/lab/tree/vi?token={token}"
    server.io_loop.add_callback(announce, address, arguments)
    server.start()


@system.clicks_ignored()
def classroom(arguments: argparse.Namespace) -> None:
    if sys.platform == "win32":
        print(_("Đang mở lớp. Hãy để nguyên cửa sổ này suốt tiết học."))
        print(_("Nếu tường lửa hỏi, hãy chọn Allow (Cho phép) cho cả mạng riêng và công cộng."))
        sys.stdout.flush()
    from gamecore.classroom import server, store
    from gamecore.hosts.site import onefile

    pupils = read_roster(arguments.roster) if arguments.roster else None
    sockets = ports.listen(arguments.host, arguments.port, 8800)
    folder = arguments.data or server.usual_folder()

    def ready(teacher: str, pupil: str) -> None:
        announce(teacher, arguments)
        print(_("Học sinh vào địa chỉ này:"), pupil, sep="\n")
        print(_("Các lớp và điểm được lưu trong {folder}", folder=folder.resolve()), flush=True)

    shelf = Shelf(arguments.notebooks)
    one_file = (arguments.one_file or onefile.last_built()).resolve()
    stop = ports.stop_signal
    try:
        with asyncio.Runner(loop_factory=system.roomy_loop) as runner:
            runner.run(server.serve(shelf, sockets, folder, pupils, ready, stop, one_file))
    except store.InUse:
        # Whoever starts it twice has most likely lost the page.
        if not arguments.no_browser and (address := server.open_at(folder)):
            webbrowser.open(address)
        raise


def read_roster(path: Path) -> "list[Pupil]":
    from gamecore.classroom import roster

    try:
        with path.open("rb") as file:
            found = roster.read_file(file.read(roster.SIZE_LIMIT + 1))
    except OSError as error:
        text = _("Không mở được tệp “{name}” ({cause}).", name=path, cause=error.strerror)
        raise SystemExit(text) from None
    except roster.BadRoster as error:
        raise SystemExit(str(error)) from None
    for note in found.notes:
        print(note, file=sys.stderr)
    return found.pupils


def show_roster(arguments: argparse.Namespace) -> None:
    for pupil in read_roster(arguments.file):
        print(pupil.number, pupil.name, sep="\t")


def handouts(arguments: argparse.Namespace) -> None:
    from gamecore.handouts import folder, worksheets

    try:
        order = worksheets.Order.read(arguments.variants, arguments.seed, arguments.topic)
    except worksheets.BadOrder as error:
        raise SystemExit(str(error)) from None
    if not folder.write(arguments.folder, order, print, Shelf(arguments.notebooks)):
        raise SystemExit(1)


def site(arguments: argparse.Namespace) -> None:
    from gamecore.hosts.site.build import build
    from gamecore.hosts.site.errors import BuildError

    try:
        say = partial(print, flush=True)
        build(arguments.folder, Shelf(arguments.notebooks), arguments.runtime, say)
    except BuildError as error:
        raise SystemExit(str(error)) from None


def existing_folder(text: str) -> Path:
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(_("không có thư mục “{name}”", name=text))
    return Path(text).resolve()


def port_number(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(
            _("cổng là một số từ 0 đến 65535, không phải “{n}”", n=text)
        )
    return int(text)


def parser() -> argparse.ArgumentParser:
    # With no defaults of their own, these flags count before the verb as well as after it.
    serving = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    serving.add_argument("--port", type=port_number, help=_("cổng cần dùng"))
    serving.add_argument("--no-browser", action="store_true", help=_("không tự mở trình duyệt"))
    own = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    own.add_argument(
        "--notebooks", type=existing_folder, metavar="FOLDER", help=_("thư mục notebook của bạn")
    )

    about = _("Học và dạy Tropichaos và Jungle Speed. Không có lệnh con thì mở ứng dụng.")
    top = argparse.ArgumentParser("gamecore", description=about, parents=[serving, own])
    verbs = top.add_subparsers(title=_("lệnh con"))
    verb = verbs.add_parser("lab", parents=[serving], help=_("mở các notebook trong JupyterLab"))
    verb.add_argument("folder", type=Path, nargs="?", help=_("nơi đặt bản sao các notebook"))
    verb.set_defaults(run=lab)
    verb = verbs.add_parser("class", parents=[serving, own], help=_("mở lớp học trong mạng Wi-Fi"))
    verb.add_argument("--host", default="0.0.0.0", help=_("chỉ mở lớp ở địa chỉ này của máy"))
    verb.add_argument("--data", type=Path, metavar="FOLDER", help=_("thư mục lưu kết quả"))
    verb.add_argument("--roster", type=Path, metavar="FILE", help=_("tệp danh sách lớp"))
    verb.add_argument(
        "--one-file", type=Path, metavar="FILE", help=_("tệp gamecore.html cho học sinh tải về")
    )
    verb.set_defaults(run=classroom)
    verb = verbs.add_parser("roster", help=_("in danh sách lớp đọc được từ một tệp"))
    verb.add_argument("file", type=Path, help=_("tệp .xlsx, .csv hoặc .txt"))
    verb.set_defaults(run=show_roster)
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
    verb = verbs.add_parser("site", parents=[own], help=_("dựng trang web tĩnh của khóa học"))
    verb.add_argument("folder", type=Path, help=_("thư mục nhận các tệp"))
    verb.add_argument(
        "--runtime", type=Path, metavar="FILE", help=_("tệp .tgz của Pyodide, nếu máy không có npm")
    )
    verb.set_defaults(run=site)
    return top


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")  # Windows code pages lack Vietnamese letters
    if sys.platform == "win32":  # ZeroMQ needs the selector loop
        asyncio.set_event_loop_policy(asyncio.WindowsSelectorEventLoopPolicy())
    defaults = argparse.Namespace(run=app, port=None, no_browser=False, notebooks=None)
    arguments = parser().parse_args(argv, defaults)
    try:
        arguments.run(arguments)
    except OSError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
