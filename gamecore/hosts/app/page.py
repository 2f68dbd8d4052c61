"""What every page of the app has: the shelf, a language, and errors in words."""

from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from tornado import web

from gamecore.hosts import pages
from gamecore.hosts.app.kernels import Kernels
from gamecore.hosts.linking import Links
from gamecore.lessons.notebook import Notebook, UnreadableNotebook
from gamecore.lessons.shelf import Shelf
from gamecore.text import LANGUAGES, SOURCE, _, speaking


class AppPage(JupyterHandler):
    @property
    def shelf(self) -> Shelf:
        shelf: Shelf = self.settings["gamecore_shelf"]
        return shelf

    @property
    def kernels(self) -> Kernels:
        kernels: Kernels = self.settings["gamecore_kernels"]
        return kernels

    @property
    def to(self) -> Links:
        return Links(self.base_url)

    async def _execute(self, transforms: Any, *args: bytes, **kwargs: bytes) -> None:
        """A notebook's folder gives the page's language; other pages take `?lang=`."""
        wanted = [
            self.get_query_argument("lang", ""),
            *(a.decode(errors="replace").partition("/")[0] for a in args),
        ]
        with speaking(next((code for code in wanted if code in LANGUAGES), SOURCE)):
            await super()._execute(transforms, *args, **kwargs)

    def notebook(self, name: str) -> Notebook:
        try:
            return self.shelf.open(name)
        except KeyError:
            raise web.HTTPError(404) from None
        except UnreadableNotebook as error:
            raise web.HTTPError(422) from error

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        cause = kwargs["exc_info"][1].__cause__ if "exc_info" in kwargs else None
        message = _("Không có trang này.") if status_code == 404 else _("Trang này đang gặp lỗi.")
        if isinstance(cause, UnreadableNotebook):
            message = str(cause)
        self.finish(pages.error(message, self.to))
