"""The `gamecore` command.

A package adds verbs through the entry point `gamecore.commands`, a function that is given the
verbs, the flags for serving, and the flag for a teacher's own notebooks.
"""

import argparse
import asyncio
import io
import os
import secrets
import sys
import webbrowser
import zlib
from collections.abc import Sequence
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any, TypeAlias

from gamecore.hosts import ports, system
from gamecore.lessons.shelf import BUILT_IN, INSTALLED, START, Shelf, copy_ours
from gamecore.text import _

LOOPBACK = "127.0.0.1"
APP_PORT, LAB_PORT = 8866, 8888
Verbs: TypeAlias = "argparse._SubParsersAction[argparse.ArgumentParser]"


def app(arguments: argparse.Namespace) -> None:
    def home(port: int) -> str:
        return f"http://{LOOPBACK}:{port}/gamecore/"

    (listener,) = ports.listen(LOOPBACK, arguments.port, APP_PORT)
    port = listener.getsockname()[1]
    mark = str(zlib.crc32(ascii((BUILT_IN, arguments.notebooks)).encode()))
    taken = range(APP_PORT, port) if arguments.port is None else ()
    if running := next((each for each in taken if ports.mark_at(LOOPBACK, each) == mark), None):
        listener.close()
        print(_("Ứng dụng đang chạy sẵn ở địa chỉ này."), home(running), sep="\n", flush=True)
        if not arguments.no_browser:
            webbrowser.open(home(running))
        return
    if taken:
        print(ports.moved_from(APP_PORT))
    from gamecore.hosts.app.standalone import serve

    shelf = Shelf(arguments.notebooks)
    more = {"headers": {ports.MARK: mark}, "gamecore_moved_from": APP_PORT if taken else None}
    with system.clicks_ignored():
        asyncio.run(serve(shelf, [listener], lambda: ports.announce(home(port), arguments), **more))


def _quiet_lab(handler: object, page: dict[str, Any]) -> dict[str, Any]:
    """No build check, which would run Node, and no question about Jupyter's news."""
    off = [*page.get("disabledExtensions", ()), "@jupyterlab/apputils-extension:announcements"]
    return {**page, "buildCheck": False, "disabledExtensions": off}


def lab(arguments: argparse.Namespace) -> None:
    (probe,) = ports.listen(LOOPBACK, arguments.port, LAB_PORT)
    port = probe.getsockname()[1]
    probe.close()
    if arguments.port is None and port != LAB_PORT:
        print(ports.moved_from(LAB_PORT))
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
    address = f"http://{LOOPBACK}:{port}/lab/tree/vi/{START}?token={token}"
    server.io_loop.add_callback(ports.announce, address, arguments)
    server.start()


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
    for added in sorted(entry_points(group="gamecore.commands"), key=lambda each: each.name):
        added.load()(verbs, serving, own)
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
