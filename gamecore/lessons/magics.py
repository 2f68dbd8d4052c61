"""A cell's `%` and `!` lines, which are IPython's and not Python's."""

import ast
import re

# These set up the editor, and change nothing that a lesson shows.
HARMLESS = re.compile(r"%(matplotlib|config|(re)?load_ext|autoreload|aimport|xmode|colors)\b")
TIMED = re.compile(r"%%?time\b[ \t]*")
SHOWN_AS = {"html": "HTML", "markdown": "Markdown", "latex": "Latex", "svg": "SVG"}


def parse(source: str, file: str = "") -> tuple[ast.Module, list[str]]:
    """The cell as plain Python, and the lines left out of it that would have done something."""
    first, _newline, rest = source.strip().partition("\n")
    if first.startswith("%%") and not TIMED.match(first):
        if kind := SHOWN_AS.get(first[2:].strip().lower()):
            return ast.parse(f"from IPython.display import {kind}\n{kind}({rest!r})"), []
        return ast.parse(""), [first]
    lines, left_out = source.split("\n"), list[str]()
    while True:
        try:
            return ast.parse("\n".join(lines), file), left_out
        except SyntaxError as error:
            # Only where Python stumbles: a line of a long string may start with % too.
            at = min(error.lineno or 1, len(lines)) - 1
            line = lines[at].lstrip()
            if not line.startswith(("%", "!")):
                raise
            indent, timed = lines[at].removesuffix(line), TIMED.match(line)
            lines[at] = indent + (line[timed.end() :] if timed else "pass")
            if not timed and not HARMLESS.match(line):
                left_out.append(line.strip())
