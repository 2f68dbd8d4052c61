"""What a notebook's file holds in place of a live board: its text, and its picture if we have one.

JupyterLab prefers a widget to every other form of an output, and says "model not found" once the
widget's kernel has gone. So no file keeps a widget, unless it keeps the widget's state too.
"""

import hashlib
import json
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from markupsafe import Markup

from gamecore.lessons.shelf import BUILT_IN, PUBLISHED

WIDGET = "application/vnd.jupyter.widget-view+json"
STATE = "application/vnd.jupyter.widget-state+json"
PNG = "image/png"
Json = dict[str, Any]


def marked(markup: str) -> Json:
    """An output's metadata, naming its picture by what is drawn: pixels differ between machines."""
    return {"gamecore": {"picture": hashlib.sha256(markup.encode()).hexdigest()[:12]}}


def picture_name(output: Mapping[str, Any]) -> str | None:
    name: str | None = output.get("metadata", {}).get("gamecore", {}).get("picture")
    return name


def pictures_in(notebook: Mapping[str, Any]) -> dict[str, str]:
    """Each in base64, by its name."""
    outputs = (output for cell in notebook["cells"] for output in cell.get("outputs", ()))
    return {
        name: "".join(output["data"][PNG])
        for output in outputs
        if (name := picture_name(output)) and PNG in output["data"]
    }


@cache
def our_pictures() -> dict[str, str]:
    """A kernel has no browser to draw with, but most boards begin as one of these."""
    found: dict[str, str] = {}
    for name in PUBLISHED:
        with suppress(OSError, ValueError, LookupError):  # a checkout's notebooks may be edited
            found |= pictures_in(json.loads((BUILT_IN / name).read_bytes()))
    return found


def illustrated(output: Json, picture: str) -> list[Json]:
    """The text, then the picture.

    A viewer shows one form of each output, and neither JupyterLab nor nbconvert reads a PNG's
    `alt`. So the text comes as an output of its own, in HTML that needs no style.
    """
    text = "".join(output["data"]["text/plain"])
    words = {"output_type": "display_data", "metadata": {}, "data": {"text/html": _caption(text)}}
    metadata = {"gamecore": output["metadata"]["gamecore"], PNG: {"alt": text}}
    return [words, {**output, "metadata": metadata, "data": {PNG: picture, "text/plain": text}}]


def _caption(text: str) -> str:
    match text.splitlines():
        case [task, *table, how_to_run] if how_to_run.startswith("("):
            bold, small = Markup("<b>{}</b>"), Markup("<small>{}</small>")
            inside = Markup("<br>").join([bold.format(task), *table, small.format(how_to_run)])
        case lines:
            inside = Markup(" · ").join(lines)
    return str(Markup("<p>{}</p>").format(inside))


def put_to_rest(notebook: Json) -> None:
    """Replace the widgets in a notebook that uses gamecore. Any other is not ours to change."""
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    if any("gamecore" in "".join(cell["source"]) for cell in code):
        kept = notebook["metadata"].get("widgets", {}).get(STATE, {}).get("state", {})
        for cell in code:
            cell["outputs"] = [each for old in cell["outputs"] for each in _at_rest(old, kept)]


def _at_rest(output: Json, kept: Mapping[str, object]) -> Iterable[Json]:
    data = output.get("data", {})
    if WIDGET not in data or data[WIDGET].get("model_id") in kept:
        return [output]
    if picture := our_pictures().get(picture_name(output) or ""):
        return illustrated(output, picture)
    return [{**output, "data": {mime: form for mime, form in data.items() if mime != WIDGET}}]


def install(contents: Any) -> None:
    """Have a Jupyter Server's contents manager do so to each notebook that it saves or opens."""

    def before_saving(model: Json, **_more: object) -> None:
        if model.get("type") == "notebook" and model.get("content"):
            put_to_rest(model["content"])

    def on_opening(notebook: Any, path: str = "") -> None:
        mark_trusted(notebook, path)  # first, since the signature is that of the file as it is
        with suppress(LookupError, TypeError, AttributeError):  # Jupyter reports a damaged one
            put_to_rest(notebook)

    contents.register_pre_save_hook(before_saving)
    # For files that were saved without that hook. There is none for opening, but this is called.
    mark_trusted, contents.mark_trusted_cells = contents.mark_trusted_cells, on_opening
