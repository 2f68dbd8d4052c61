"""A lesson's page: its text at once, then its outputs as Voila runs the cells."""

import logging
import re
from pathlib import Path
from typing import Any

import nbformat
from tornado import web
from traitlets.config import Config
from voila.handler import VoilaHandler

from gamecore.hosts import pages
from gamecore.hosts.app.page import AppPage
from gamecore.lessons.shelf import Shelf
from gamecore.web import board

TEMPLATE_PATHS = [str(Path(__file__).parent / "voila")]
KERNEL_ID = re.compile(r'"kernelId": "([\w-]+)"')


def voila_config(log: logging.Logger | logging.LoggerAdapter[Any]) -> Config:
    def without_cdn(page_config: dict[str, Any], **_more: object) -> dict[str, Any]:
        # Unless both are null, Voila fetches MathJax from a CDN.
        return {**page_config, "fullMathjaxUrl": None, "mathjaxConfig": None}

    def report(cell: Any, execute_reply: dict[str, Any], **_more: object) -> None:
        error = execute_reply["content"]
        log.error("Cell %s failed: %s: %s", cell.id, error.get("ename"), error.get("evalue"))

    voila = {
        "template": "base",
        "allow_template_override": "NO",
        "allow_theme_override": "NO",
        "page_config_hook": without_cdn,
    }
    # One failing cell costs its own step, not those after it.
    executor = {"allow_errors": True, "on_cell_error": report}
    return Config({"VoilaConfiguration": voila, "VoilaExecutor": executor})


class Contents:
    """As much of a contents manager as Voila uses, over the shelf and not the user's home."""

    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf

    def get(self, path: str) -> dict[str, Any]:
        notebook = self.shelf.open(path)
        code = [cell for cell in notebook.cells if cell.kind == "code"]
        content = nbformat.v4.new_notebook()
        content.cells = [nbformat.v4.new_code_cell(cell.source) for cell in code]
        for node, cell in zip(content.cells, code, strict=True):
            node.id = cell.id
        content.cells.insert(0, nbformat.v4.new_code_cell(f"%env {board.IN_PAGE}=1"))
        kernel = {"name": "python3", "language": "python", "display_name": "Python 3"}
        content.metadata.kernelspec = nbformat.from_dict(kernel)
        return {"type": "notebook", "path": path, "content": content}


class Leave(AppPage):
    @web.authenticated
    async def post(self, kernel: str) -> None:
        await self.kernels.end(kernel)
        self.set_status(204)


class LessonPage(AppPage, VoilaHandler):
    gone = False

    @property
    def contents_manager(self) -> Any:
        return Contents(self.shelf)

    def on_connection_close(self) -> None:
        self.gone = True

    @web.authenticated
    async def get(self, name: str) -> None:
        self.xsrf_token  # noqa: B018  (reading it sets the cookie that Leave needs)
        self.set_header("Cache-Control", "no-store")
        self.write(pages.lesson(self.notebook(name), self.base_url))
        self.write(board.in_page())
        self.flush()
        kernel = None
        async with self.kernels.turn():
            if self.gone:
                return
            async for html in self.get_generator(path=name):
                if not kernel and (found := KERNEL_ID.search(html)):
                    kernel = found[1]
                if self.gone and "voila_heartbeat" in html:
                    break  # a cell is stuck, and nobody is waiting for it
                self.write(html)
                self.flush()
        if kernel:
            await self.kernels.adopt(kernel)
            if self.gone:
                await self.kernels.end(kernel)
