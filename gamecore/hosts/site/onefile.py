"""The whole site as one HTML file, to pass on by USB stick or in a chat."""

import base64
import gzip
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

import platformdirs
from markupsafe import Markup

from gamecore.hosts.site.sharing import marked, share
from gamecore.web.page import page

NAME = "gamecore.html"


def one_file(files: Mapping[str, bytes]) -> bytes:
    """static/onefile.js unpacks it."""
    pages = [name for name in files if name.endswith(".html") and not name.startswith("files/")]
    inside = []
    for name, content in share(files, pages, marked).items():
        packed = gzip.compress(content, mtime=0)
        worth = len(packed) < 0.9 * len(content)
        inside.append(
            (name, worth, Markup(base64.b64encode(packed if worth else content).decode()))
        )
    return page("hosts/site/onefile", files=inside).encode()


def last_built() -> Path:
    """A class hands this copy out, wherever the site itself has gone."""
    return platformdirs.user_data_path("gamecore", appauthor=False) / NAME


def remember(content: bytes) -> None:
    with suppress(OSError):  # the site is built all the same
        last_built().parent.mkdir(parents=True, exist_ok=True)
        (draft := last_built().with_suffix(".new")).write_bytes(content)
        draft.replace(last_built())
