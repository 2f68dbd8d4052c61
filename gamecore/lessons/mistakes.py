"""A failed cell's error in words for a teacher, where it is a mistake in writing a step.

The rules and Python itself report in English, so their sentences are recognised here.
"""

import difflib
import inspect
import re
import traceback
from collections.abc import Callable
from typing import Any

from gamecore.activities.step import Step, StepError
from gamecore.engine import InvalidPosition
from gamecore.games import GAMES, part
from gamecore.text import _

CALL = re.compile(r"(\w+)(?:\.__init__)?\(\) (got an unexpected|missing|takes) (.*)")


def in_words(error: BaseException) -> str | None:
    """None for an error of any other kind, which keeps its traceback."""
    if isinstance(error, StepError):
        return str(error)
    if isinstance(error, InvalidPosition):
        return _("Không thể có thế bài này. {why}", why=_impossible(error))
    if isinstance(error, TypeError) and (call := CALL.match(str(error))):
        return _bad_call(*call.groups())
    frames = [frame for frame, _line in traceback.walk_tb(error.__traceback__)]
    inside = {frame.f_code for frame in frames} & {each.__code__ for each in _positions()}
    if inside and isinstance(error, AttributeError | TypeError):
        return _(
            'Trong position(…), các thẻ của một chỗ viết chung trong dấu nháy: "kiwi mango". '
            "Mục nào có nhiều ghế thì dùng dấu [ ], mỗi ghế một phần."
        )
    return None


def _positions() -> list[Any]:
    return [
        found for game in GAMES if (found := getattr(part(game, "positions"), "position", None))
    ]


def _impossible(error: InvalidPosition) -> str:
    sentences = {
        r"'[^\d]' is not one of.*": _(
            '`{field}` có một chữ cái đứng riêng. Mỗi ghế là một phần trong dấu [ ], như ["…", '
            '"…"].'
        ),
        r"(.*) is not one of (.*)": _("`{field}` có {0}, là tên viết sai. Các tên dùng được: {1}."),
        r"must be a whole number from (.*) to (.*), not (.*)": _(
            "`{field}` phải là số nguyên từ {0} đến {1}, không phải {2}."
        ),
        r"must have (\d+) to (\d+) entries, not (\d+)": _(
            "`{field}` cần từ {0} đến {1} phần, nhưng đang có {2}."
        ),
        r"must have (\d+) entries, not (\d+)": _(
            "`{field}` cần {0} phần, mỗi ghế một phần, nhưng đang có {1}."
        ),
        r"(\d+) of (.*), but the box has (\d+)": _(
            "Có tới {0} thẻ {1} (trong `{field}`), mà cả hộp chỉ có {2}."
        ),
        r"must have 3 cards.*": _("Chợ (`market`) phải có đúng 3 thẻ."),
        r"must show at least two.*": _("Chợ (`market`) phải có ít nhất 2 loại quả."),
        r"give the season or.*": _("Chỉ ghi `season` hoặc `marker`, không ghi cả hai."),
        r"the deck has no (\d+) more cards": _(
            "`{field}` cần thêm {0} lá, nhiều hơn số lá còn lại."
        ),
        r"must be true or false.*": _("`{field}` phải là True hoặc False."),
    }
    # A position holds `hands`, where its author wrote `hand` and `others`.
    field = error.field.replace("hands", "hand/others")
    size = re.fullmatch(r"must have (\d+) to (\d+) entries, not (\d+)", error.problem)
    if size and error.field == "market":
        return sentences[r"must have 3 cards.*"]
    if size and error.field == "hands":
        seats = _("Bàn có từ {0} đến {1} người, nhưng `hand` và `others` đang cho {2} người.")
        cards = _("Mỗi người cầm nhiều nhất {1} thẻ, nhưng `hand` hoặc `others` đang có {2} thẻ.")
        return (cards if size[1] == "0" else seats).format(*size.groups())
    for pattern, text in sentences.items():
        if found := re.fullmatch(pattern, error.problem):
            return text.format(*found.groups(), field=field)
    return _("Hãy xem lại `{field}`.", field=field)


def _bad_call(name: str, problem: str, rest: str) -> str | None:
    functions: list[Callable[..., Any]] = _positions() if name == "position" else []
    kinds: list[type] = [Step]
    for kind in kinds:
        kinds += kind.__subclasses__()
        if kind.__name__ == name:  # it hands what it doesn't know to its parents
            functions += [each for each in kind.__mro__ if issubclass(each, Step)]
    if not functions:
        return None
    named = re.findall(r"'([^']+)'", rest)
    if problem == "takes":
        return _('Ngoài thế bài ở đầu bước, mục nào cũng cần có tên, như task="…" hay hand="…".')
    if problem == "missing":
        names = ", ".join(f"`{each}`" for each in named)
        return _("Còn thiếu {names}. Hãy thêm vào, theo mẫu của một bước có sẵn.", names=names)
    known = {each for function in functions for each in inspect.signature(function).parameters}
    if near := difflib.get_close_matches(named[0].lower(), known - {named[0], "more", "kit"}, 1):
        return _(
            "Không có mục `{name}`. Có phải bạn định viết `{near}`?", name=named[0], near=near[0]
        )
    return _("Không có mục `{name}`. Hãy xem lại chính tả, hoặc xóa mục này.", name=named[0])
