"""Serves the files that lessons link to, and no others."""

import mimetypes
from collections.abc import Mapping
from pathlib import Path

from tornado import web


class LinkedFile(web.StaticFileHandler):
    """`files` has each one's real path, by the name in its address."""

    def initialize(self, files: Mapping[str, Path]) -> None:  # type: ignore[override]
        self.files = files

    def parse_url_path(self, url_path: str) -> str:
        path = self.files.get(url_path)
        if not path or not path.is_file() or path.resolve() != path:  # it may be a link by now
            raise web.HTTPError(404)
        super().initialize(path=str(path.parent))  # Tornado serves nothing outside its root
        return path.name

    def compute_etag(self) -> None:
        """Tornado's would outlive a change to the file."""

    def get_content_type(self) -> str:
        if self.path.endswith((".py", ".md")):
            return "text/plain; charset=UTF-8"
        kind = mimetypes.guess_type(self.path)[0] or "application/octet-stream"
        return f"{kind}; charset=UTF-8" if kind.startswith("text/") else kind

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")
        self.set_header("X-Content-Type-Options", "nosniff")
        # A page among the files gets none of this site's cookies. Chrome shows no PDF that way.
        pdf = self.get_content_type() == "application/pdf"
        policy = "frame-ancestors 'self'" if pdf else "sandbox allow-scripts allow-downloads"
        self.set_header("Content-Security-Policy", policy)
