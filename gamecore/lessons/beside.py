"""The files beside a notebook: those that its addresses mean, and none outside its root."""

import base64
import posixpath
import re
import unicodedata
from pathlib import Path
from urllib.parse import unquote

from gamecore.lessons.notebook import Notebook

PICTURES = {
    **{kind: f"image/{kind}" for kind in ("avif", "bmp", "gif", "jpeg", "png", "webp")},
    **{"jpg": "image/jpeg", "jfif": "image/jpeg", "svg": "image/svg+xml"},
}


def composed(name: str) -> str:
    """A Mac writes the accents of a file's name apart from their letters."""
    return unicodedata.normalize("NFC", name)


def name_of(notebook: Notebook, address: str) -> str | None:
    """From the root, like a notebook's own name. None if it is hidden or outside."""
    written = unquote(re.split("[?#]", address)[0]).replace("\\", "/")
    name = posixpath.normpath(posixpath.join(posixpath.dirname(notebook.name), written))
    return None if any(part[:1] in ("", ".") for part in name.split("/")) else name


def find(root: Path, name: str) -> Path | None:
    """The real file, unless a symbolic link leads outside the root or to something hidden."""
    path = root
    try:
        for part in name.split("/"):
            alike = (each for each in path.iterdir() if composed(each.name) == composed(part))
            path = path / part if (path / part).exists() else next(alike)
        real = path.resolve()
        hidden = any(part.startswith(".") for part in real.relative_to(root.resolve()).parts)
        return real if real.is_file() and not hidden else None
    except (OSError, ValueError, RuntimeError, StopIteration):
        return None


def data_address(mime: str, content: bytes | str | list[str]) -> str:
    """Jupyter keeps an SVG as text, and other pictures in base64."""
    if not isinstance(content, bytes):
        content = "".join(content)
        if not content.lstrip().startswith("<"):
            return f"data:{mime};base64,{''.join(content.split())}"
        content = content.encode()
    return f"data:{mime};base64,{base64.b64encode(content).decode()}"


def picture(notebook: Notebook, address: str) -> str | None:
    name = name_of(notebook, address) or ""
    mime = PICTURES.get(name.rpartition(".")[2].lower())
    try:
        path = find(notebook.root, name)
        return data_address(mime, path.read_bytes()) if mime and path else None
    except OSError:
        return None
