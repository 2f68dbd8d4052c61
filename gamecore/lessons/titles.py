"""Markdown and TeX as plain text, for titles and screen readers."""

import html
import re
import unicodedata

SIGNS = {
    **{"times": "×", "cdot": "·", "div": "÷", "pm": "±", "approx": "≈", "infty": "∞"},
    **{"le": "≤", "leq": "≤", "ge": "≥", "geq": "≥", "ne": "≠", "neq": "≠", "to": "→"},
    **{"sqrt": "√", "sum": "∑", "in": "∈", "cup": "∪", "cap": "∩", "dots": "…", "ldots": "…"},
}
LAYOUT = re.compile(
    r"\\(begin|end)\{.*?\}|\\(left|right|text\w*|math\w+|displaystyle|q?quad)\b"
    r"|\\[\\,;:! ]|(?<!\\)&"
)
FRACTION = re.compile(r"\\[dt]?frac\s*\{([^{}]*)\}\s*\{([^{}]*)\}")
# What is taken as it stands: an escaped mark, code and maths.
LITERAL = re.compile(r"\\([!-/:-@\[-`{-~])|(`+)(.+?)\2|(\$\$?)(.+?)\4")
MARKS = [
    re.compile(pattern)
    for pattern in (
        r"!\[[^\]]*\]\([^)]*\)()",
        r"\[([^\]]*)\]\([^)]*\)",
        r"</?[a-zA-Z][^<>]*>()",
        r"\*{1,3}(?=[^\s*])(.+?)(?<=[^\s*])\*{1,3}",
        r"(?<!\w)_{1,3}(?=[^\s_])(.+?)(?<=[^\s_])_{1,3}(?!\w)",
        r"~~(.+?)~~",
        r"\s#+\s*$()",
    )
]


def plain_tex(tex: str) -> str:
    r"""`\frac{3}{10}` is "3/10"."""

    def fraction(match: re.Match[str]) -> str:
        return "/".join(f"({p})" if re.search(r"[-+ ]", p.strip()) else p for p in match.groups())

    def sign(match: re.Match[str]) -> str:
        case = "CAPITAL" if match[1][0].isupper() else "SMALL"
        try:
            return unicodedata.lookup(f"GREEK {case} LETTER {match[1]}")
        except KeyError:
            return SIGNS.get(match[1], match[1])

    text = LAYOUT.sub(" ", tex)
    while FRACTION.search(text):
        text = FRACTION.sub(fraction, text)
    text = re.sub(r"\\([a-zA-Z]+)", sign, text)
    return " ".join(re.sub(r"\\(.)|[{}]", r"\1", text).split())


def plain_title(markdown: str) -> str:
    def hidden(match: re.Match[str]) -> str:
        text = match[1] or match[3] or plain_tex(match[5])
        return "".join(f"&#{ord(letter)};" for letter in text)

    text = LITERAL.sub(hidden, markdown)
    for mark in MARKS:
        while mark.search(text):
            text = mark.sub(r"\1", text)
    return " ".join(html.unescape(text).split())
