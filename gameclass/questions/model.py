"""One question of a teacher's, and what makes it unfit to ask."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from gameclass import Refusal
from gamecore.labs import numbers
from gamecore.text import _, one_line

LETTERS = "ABCDEF"
TASK_LIMIT, OPTION_LIMIT = 1000, 300  # characters
QUESTION_LIMIT = 200  # in one paste
THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}\.\d{3}")
PATTERNS = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
WORDS = {name: f"(?i:{pattern})" for name, pattern in PATTERNS.items()}
SCALES = re.compile(rf"\b(?:{WORDS['scale']}|\w)\b")  # a lone letter may be an unknown
LETTERED = re.compile(r"\(?([A-F])(?:[.)]\.?(?: (.*))?)?$", re.IGNORECASE)
# The star of N*, of *.txt and of a lone * belongs to the option.
STAR = re.compile(rf"^\* ?(?=[^\W_a-z]|[-−] ?\d)|(?<=\S) ?(?:[✓✔]|\({WORDS['ticked']}\))$")
LAST_STAR = re.compile(r"(?:\d|\w[^\W\0-\x7f]|[^\W\0-\x7f]\w+|[a-z][a-z] |[%.]) ?\*$")
# Word leaves a formula out of the text that it copies, or puts a stand-in for it.
WANTING = rf"(?:\b(?:{WORDS['names_formula']}|{WORDS['leads_to_formula']})|[=+])"
SENTENCE = r"\n[^\W\da-z][^\W\dA-Z]+ [^\t\n]*+"  # a line that is no formula, and no table's row
FIGURE = re.compile(r"(?<!\S)[-−]?\d[\d,./]*(?!\S)")
GAP = re.compile(
    r"[\ufffc\ufffd\ue000-\uf8ff]|EMBED |\( +\)|(?:(?<=[^\W\d]{2})|(?<=[=+:])) +[.,](?!\S|\ \.)"
    # A space too many, or one at a line's end, is a gap only beside words that want something.
    rf"|{WANTING}(?P<after>  )(?!{WORDS['amount']}\b)(?=\w)|(?<=\w)  (?=[?=])"
    rf"|\b(?!{WORDS['amount']} )\w++,?(?P<before>  )(?={WORDS['follows_formula']}\b)"
    rf"|(?:\b{WORDS['names_formula']}:?|\+)(?P<end> +)(?=\s*\Z)"
    # Unless the formula is on the next line.
    rf"|{WANTING}(?P<line> +)(?={SENTENCE}(?:\n|\Z))"
    rf"|\b{WORDS['announces']}[:.]?(?P<promise> *+)(?=(?:{SENTENCE})?\s*\Z)"
    rf"|\A(?P<first>  )(?=[a-z]){WORDS['follows_formula']}\b"
)
Lines = list[tuple[int, str]]  # each with its number, from 1


class OwnQuestion(NamedTuple):
    task: str
    options: tuple[str, ...]  # none, if a number is to be typed
    key: str  # an option's letter, or the number as the teacher wrote it
    explain: str = ""

    @property
    def answer(self) -> str:
        return f"{self.key}. {self.options[LETTERS.index(self.key)]}" if self.options else self.key

    def problem(self) -> str:
        """Why it can't be asked, or nothing."""
        if not self.task:
            return _("Chưa có nội dung câu hỏi.")
        if max(len(self.task), len(self.explain)) > TASK_LIMIT:
            return _("Câu hỏi hoặc lời giải dài quá {n} ký tự.", n=TASK_LIMIT)
        if not self.key:
            return _("Chưa có đáp án. Hãy ghi chữ cái của đáp án, hoặc một số.")
        return self._among_options() if self.options else self._as_number()

    def _among_options(self) -> str:
        letters = LETTERS[: len(self.options)]
        if not 2 <= len(self.options) <= len(LETTERS):
            return _("Cần từ 2 đến {n} lựa chọn.", n=len(LETTERS))
        for letter, option in zip(letters, self.options, strict=True):
            if not option:
                text = _("Lựa chọn {letter} trống. Công thức và hình cần được gõ lại bằng chữ.")
                return text.format(letter=letter)
            if len(option) > OPTION_LIMIT:
                return _("Lựa chọn {letter} dài quá {n} ký tự.", letter=letter, n=OPTION_LIMIT)
            if self.options.count(option) > 1:
                return _("Có hai lựa chọn cùng là “{text}”.", text=option)
        if self.key not in list(letters):
            text = _("Đáp án “{key}” phải là một chữ cái từ A đến {last}.")
            return text.format(key=self.key[:40], last=letters[-1])
        return ""

    def _as_number(self) -> str:
        if THOUSANDS.fullmatch(self.key):
            text = _("Đáp án “{key}” có hai cách hiểu. Hãy viết {whole} hoặc {part}.")
            whole, part = self.key.replace(".", ""), self.key.replace(".", ",")
            return text.format(key=self.key, whole=whole, part=part)
        if not numbers.read(self.key):
            text = _("Không thấy các lựa chọn A, B…, mà đáp án “{key}” cũng không phải là một số.")
            return text.format(key=self.key[:40])
        return ""


class Found(NamedTuple):
    line: int  # where it begins, from 1
    source: str  # as it was pasted
    question: OwnQuestion
    problem: str


class Reading(NamedTuple):
    found: list[Found]
    skipped: Lines  # the lines that are part of no question


def count_in(questions: int) -> None:
    if questions > QUESTION_LIMIT:
        raise Refusal(_("Mỗi lần chỉ dán được tối đa {n} câu hỏi.", n=QUESTION_LIMIT))


def _number(written: str) -> str:
    """The "12" of "12 cách". Anything else stays as it is."""
    number = re.fullmatch(r"(.*?[\d%])(?: \(?([^\W\d]+(?: [^\W\d]+)?)\)?)?\.?", written)
    plain = number and numbers.read(number[1]) and not SCALES.search(number[2] or "")
    return number[1] if number and plain else written


def is_answer(text: str) -> bool:
    """A letter or a number, and no more."""
    letter = LETTERED.match(text := one_line(text))
    return not letter[2] if letter else bool(numbers.read(_number(text)))


def key_among(written: str, options: Sequence[str]) -> str:
    """The letter that "b)", "B. 1/2" or "1/2" means, or the number. If in doubt, no one letter."""
    written, named = one_line(written), dict(zip(LETTERS, options, strict=False))
    if not options:
        return _number(written)
    letter = LETTERED.match(written)
    quoted = ((letter and letter[2]) or written).removesuffix(".")
    exact, value = {each for each in named if named[each] == quoted}, _number(quoted.lower())
    same = exact or {each for each in named if _number(named[each].lower()) == value}
    if letter and not letter[2]:
        return ", ".join(sorted({letter[1].upper(), *exact}))
    return same.pop() if len(same) == 1 and (not letter or letter[1].upper() in same) else written


def unstarred(option: str) -> str:
    return STAR.sub("", option[:-1].rstrip() if LAST_STAR.search(option[-40:]) else option)


def in_lines(text: str) -> str:
    """A question's text keeps its lines, and a table in it shows its cells."""
    rows = ([*map(one_line, line.split("\t"))] for line in text.splitlines())
    lines = (one_line(" | ".join(row)) if sum(map(bool, row)) > 1 else "".join(row) for row in rows)
    return "\n".join(filter(None, lines))


def with_gaps(options: Sequence[str]) -> list[str]:
    """Beside "2 cm", a bare "cm" has lost its number. It gets Word's stand-in, for `lost`."""
    bare = {FIGURE.sub("", each).strip() for each in options if FIGURE.search(each)}
    return [
        f"{each} \ufffc" if each in bare - {""} or each[-2:] == " =" else each for each in options
    ]


def lost(text: str) -> str:
    """What the text seems to have lost on being copied, or nothing."""
    if gap := GAP.search(text):
        start, end = gap.span(gap.lastgroup or 0)
        before, after = text[:start][-25:], text[end:][:25]
        said = _("Có lẽ một công thức hay một bảng đã mất ở chỗ “{text}”. Hãy gõ lại bằng chữ.")
        return said.format(text=one_line(f"{before} […] {after}"))
    if re.search(WORDS["picture"], text):
        return _("Câu này cần một hình, mà hình thì không dán được. Hãy tả hình bằng chữ.")
    return ""
