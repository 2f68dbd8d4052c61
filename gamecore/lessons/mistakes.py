"""A failed cell's error in words for a teacher, where it is a mistake in writing a step."""

import difflib

from gamecore.activities.step import StepError
from gamecore.engine import InvalidPosition
from gamecore.engine.calls import BadCall
from gamecore.games import GAMES
from gamecore.text import _


def in_words(error: BaseException) -> str | None:
    """None for an error of any other kind, which keeps its traceback."""
    match error:
        case StepError():
            return str(error)
        case InvalidPosition():
            return _("Không thể có thế bài này. {why}", why=_impossible(error))
        case BadCall():
            return _bad_call(error)
    return None


def _impossible(error: InvalidPosition) -> str:
    sentences = {
        "word": _("`{field}` có {value!r}, là tên viết sai. Các tên dùng được: {allowed}."),
        "letter": _(
            '`{field}` có một chữ cái đứng riêng. Mỗi ghế là một phần trong dấu [ ], như ["…", '
            '"…"].'
        ),
        "text": _('Trong `{field}`, các thẻ của một chỗ viết chung trong dấu nháy: "… …".'),
        "list": _("`{field}` cần dấu [ ], mỗi ghế một phần."),
        "number": _("`{field}` phải là số nguyên từ {low} đến {high}, không phải {value!r}."),
        "flag": _("`{field}` phải là True hoặc False."),
        "size": _("`{field}` cần từ {low} đến {high} phần, nhưng đang có {size}."),
        "exact size": _("`{field}` cần {low} phần, mỗi ghế một phần, nhưng đang có {size}."),
        "box": _("Có tới {count} thẻ {card!r} (trong `{field}`), mà cả hộp chỉ có {most}."),
        "deck": _("`{field}` cần thêm {count} lá, nhiều hơn số lá còn lại."),
    }
    for box in GAMES.values():
        sentences |= box.impossible()
    # A position holds `hands`, where its author wrote `hand` and `others`.
    field = error.field.replace("hands", "hand/others")
    text = sentences.get(error.code, _("Hãy xem lại `{field}`."))
    return text.format(field=field, **error.values)


def _bad_call(error: BadCall) -> str:
    if error.code == "unnamed":
        return _('Ngoài thế bài ở đầu bước, mục nào cũng cần có tên, như task="…" hay hand="…".')
    if error.code == "missing":
        names = ", ".join(f"`{each}`" for each in error.names)
        return _("Còn thiếu {names}. Hãy thêm vào, theo mẫu của một bước có sẵn.", names=names)
    name = error.names[0]
    if near := difflib.get_close_matches(name.lower(), error.known, 1):
        return _("Không có mục `{name}`. Có phải bạn định viết `{near}`?", name=name, near=near[0])
    return _("Không có mục `{name}`. Hãy xem lại chính tả, hoặc xóa mục này.", name=name)
