"""What a cell shows, as HTML. It is the same with a kernel and without."""

import os
import re
from collections.abc import Iterable, Mapping
from typing import Any

from markupsafe import Markup

from gamecore.lessons import beside
from gamecore.lessons.display import PRINTED, Bundle
from gamecore.lessons.mistakes import in_words
from gamecore.lessons.prose import Prose
from gamecore.lessons.running import TEXT_LIMIT, no_input_text
from gamecore.text import _

COLOURS = re.compile(r"\x1b\[[\d;]*[a-zA-Z]")
OVERWRITTEN = re.compile(r"(?m)^.*\r(?=.)")  # as a progress bar does


def output(bundle: Bundle, prose: Prose, sizes: Mapping[str, Any] = {}) -> Markup | None:
    """None for what only Jupyter's own front end can show, such as a slider."""
    try:
        html = _richest(bundle, prose, sizes)
    except (TypeError, AttributeError):  # an object may give anything as its `_repr_html_`
        html = prose.lost(_("Không hiện được kết quả của ô này."))
    return html and Markup('<div class="output">{}</div>').format(html)


def _richest(bundle: Bundle, prose: Prose, sizes: Mapping[str, Any]) -> Markup | None:
    if any(mime.startswith("application/vnd.") for mime in bundle) and "text/html" not in bundle:
        return None
    if html := bundle.get("text/html"):
        return prose.html(_text(html))
    if markdown := bundle.get("text/markdown"):
        return prose.markdown(_text(markdown))
    if latex := bundle.get("text/latex"):
        return prose.text(_text(latex))
    for mime in filter(bundle.get, beside.PICTURES.values()):
        content, size = bundle[mime], sizes.get(mime, {})
        if mime == "image/svg+xml" and "xmlns=" not in (content := _text(content)):
            content = content.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1)
        more = (Markup(' {}="{}"').format(n, size[n]) for n in ("width", "height") if n in size)
        picture = Markup('<img alt="{}" src="{}"{}>')
        return picture.format(_("Hình vẽ"), beside.data_address(mime, content), Markup().join(more))
    if script := bundle.get("application/javascript"):
        return prose.html(f"<script>{_text(script)}</script>")
    text = _text(bundle.get(PRINTED) or bundle.get("text/plain") or "")
    text = text if len(text) <= TEXT_LIMIT else text[:TEXT_LIMIT] + "…"
    text = OVERWRITTEN.sub("", COLOURS.sub("", text)).rstrip()
    return Markup("<pre>{}</pre>").format(text) if text else Markup()


def _text(content: bytes | Iterable[str]) -> str:
    raw = content if isinstance(content, bytes) else "".join(content).encode(errors="replace")
    return raw.decode(errors="replace")


def reason(error: BaseException) -> str:
    """Why a cell failed, for its author."""
    return in_words(error) or reason_for(type(error).__name__, str(error))


def reason_for(kind: str, message: str) -> str:
    """The same, from what a kernel reports."""
    if kind in ("StepError", "NotRun"):
        return message
    if kind == "StdinNotImplementedError":
        return no_input_text()
    line = re.search(r"line (\d+)\)$", message)
    if line and kind in ("SyntaxError", "IndentationError", "TabError"):
        return _("Ô này viết sai cú pháp Python ở dòng {n}.", n=line[1])
    missing = re.match(r"No module named '(\w+)", message)
    if missing and kind == "ModuleNotFoundError" and os.environ.get("GAMECORE_KIT"):
        return _(
            "Ô này cần “{name}”, mà bộ chạy ngay cho Windows không có. Nếu đó là tệp của thầy cô, "
            "hãy để nó cạnh notebook. Nếu là thư viện, hãy bỏ nó đi, hoặc mở lớp bằng bản đầy đủ "
            "(python start.py class).",
            name=missing[1],
        )
    error = _text(f"{kind}: {message}")[:500]
    return _("Ô này bị lỗi: {error}", error=error)
