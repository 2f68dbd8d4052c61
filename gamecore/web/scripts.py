"""Our ES modules, gathered to go inside a page. Nothing is compiled, so none of it needs Node."""

import posixpath
import re
from functools import cache

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from gamecore.drawing import PACKAGE

# Comments with lines of their own. Their line ends stay, so that errors name the right line.
COMMENT = re.compile(r"^ *(//.*|/\*\*(?:(?!\*/)[\s\S])*\*/)$", re.MULTILINE)
IMPORT = re.compile(r'(?<= )"(\.[^"]+\.js)";')


@cache
def source(path: str) -> str:
    return (PACKAGE / path).read_text(encoding="utf-8")


def _gather(path: str, found: dict[str, str]) -> dict[str, str]:
    def resolved(match: re.Match[str]) -> str:
        other = posixpath.normpath(posixpath.join(posixpath.dirname(path), match[1]))
        _gather(other, found)
        return f'"gamecore/{other}";'

    if path not in found:
        bare = COMMENT.sub(lambda match: "\n" * match[0].count("\n"), source(path))
        found[path] = IMPORT.sub(resolved, bare)
    return found


@cache
def importing(path: str) -> Markup:
    """A JavaScript expression: the promise of the module at this path in the package."""
    modules = htmlsafe_json_dumps(list(_gather(path, {}).items()), ensure_ascii=False)
    return Markup("({})({})").format(Markup(source("web/static/link.js")), modules)
