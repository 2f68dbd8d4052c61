"""What a pupil is told of their code, beside the position that it happened in."""

import difflib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gamecore.activities import Activity
from gamecore.activities.sitting import Sitting
from gamecore.drawing import Line, render
from gamecore.games.tropichaos import kit
from gamecore.games.tropichaos.rules import Tropichaos
from gamecore.labs.bots.guard import Guard, Stop
from gamecore.labs.bots.table import Misuse, Table
from gamecore.text import _

OFFERED = ("market", "hand", "season", "spaces_left", "price", "points", "risk")


@dataclass(repr=False, eq=False)
class Feedback(Activity):
    heading: str
    said: Line
    passed: bool = False
    position: Tropichaos | None = None
    call: Guard | None = None

    def reset(self) -> None:
        pass

    @property
    def code(self) -> str:
        line = self.call.line if self.call else None
        return _("Dòng {n}: {code}", n=line.lineno, code=line.line) if line and line.line else ""

    def draw(self) -> str:
        game = self.position
        body = Sitting(game, game.turn).draw() if game else ""
        return render("labs/bots/report", report=self, kit=kit, body=body)

    def __repr__(self) -> str:
        table = kit.describe(self.position.view(self.position.turn)) if self.position else ""
        return "\n".join(filter(None, [self.heading, self.said.text, table]))


class Failed(Exception):
    def __init__(self, said: Line, position: Tropichaos | None, call: Guard | None = None) -> None:
        self.report = Feedback(_("Bot phải dừng lại."), said, False, position, call)


def ask(
    function: Any, game: Tropichaos, *more: str, read: Callable[[Any, Tropichaos], Any]
) -> tuple[Any, Guard]:
    """Call a pupil's function on a position, and `read` its answer. Raises Failed."""
    if not callable(function):
        text = _("Hãy đưa tên hàm, không có dấu nháy hay dấu ngoặc theo sau, như tournament(bot).")
        raise Failed(Line(text), None)
    call = Guard(function, Table(game), *more)
    try:
        if call.error:
            raise call.error if isinstance(call.error, Misuse) else Misuse(_why(call, bool(more)))
        if call.value is None:
            raise Misuse(
                _("Hàm chạy hết mà chưa trả về gì. Trường hợp nào cũng cần một lệnh return.")
            )
        return read(call.value, game), call
    except Misuse as misuse:
        raise Failed(Line(str(misuse), misuse.rule), game, call) from None


def _why(call: Guard, takes_fruit: bool) -> str:
    error = call.error
    match error:
        case Stop(args=("loop",)):
            return _(
                "Bot chạy mãi không xong. Hãy xem vòng lặp quanh dòng này có lúc nào dừng không."
            )
        case Stop(args=("recursion",)) | RecursionError():
            return _("Hàm cứ gọi lại chính nó mãi. Hãy trả về một kết quả thay vì gọi lại hàm.")
        case Stop(args=("input",)):
            return _(
                "Bot phải tự quyết định, nên không dùng input(). Mọi thứ cần biết có trong table."
            )
        case Stop() | SystemExit():
            return _("Bot không dùng exit() hay quit(). Muốn kết thúc lượt, hãy dùng return.")
        case KeyboardInterrupt():
            return _("Bạn vừa bấm dừng.")
        case UnboundLocalError():
            return _("Dòng này dùng một biến chưa có giá trị. Hãy gán cho nó trước, ở trong hàm.")
        case NameError(name=str(name)) | AttributeError(name=str(name)) if not name.isascii():
            return _("Tên {name} bị dính dấu. Hãy tắt bộ gõ tiếng Việt rồi gõ lại.", name=name)
        case NameError(name=str(name)):
            text = _(
                "Python chưa biết tên {name}. Hãy xem lại chính tả và chạy ô có tên đó trước. "
                'Nếu đó là chữ, hãy viết "{name}".'
            )
            return text.format(name=name)
        case AttributeError(obj=Table(), name=str(name)):
            near = difflib.get_close_matches(name.lower(), OFFERED, 1) or OFFERED
            names = ", ".join(f"table.{each}" for each in near)
            return _("Không có table.{name}. Bạn thử: {names}.", name=name, names=names)
        case IndexError():
            return _("Danh sách không có vị trí đó. Vị trí đếm từ 0, và tay bạn có thể đang trống.")
        case ZeroDivisionError():
            return _("Dòng này chia cho 0. Có phải tay bạn đang trống không?")
        case TypeError() if call.line is None:
            wanted = "(table, fruit)" if takes_fruit else "(table)"
            return _("Ở dòng def, sau tên hàm phải là {wanted}.", wanted=wanted)
        case TypeError() if "'method'" in str(error):
            return _("Có vẻ thiếu dấu ngoặc. Hãy viết table.points() hay table.price(fruit).")
        case TypeError() if "'list' and 'int'" in str(error):
            return _("Không so sánh được danh sách với số. Số thẻ trên tay là len(table.hand).")
        case TypeError() if "'list' object is not callable" in str(error):
            return _("Danh sách dùng ngoặc vuông, như table.market[0], không dùng ngoặc tròn.")
        case TypeError() if "positional argument" in str(error):
            return _("Trong dấu ngoặc đang thiếu hoặc thừa. Python báo: {error}", error=error)
    said = f"{type(error).__name__}: {error}"[:200]
    return _("Python không chạy được dòng này, và báo: {error}", error=said)
