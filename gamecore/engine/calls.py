"""Python's TypeError for a wrong call has only a sentence. `checked` adds the facts."""

import inspect
from collections.abc import Callable, Collection
from functools import wraps
from typing import Any, Literal, ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class BadCall(TypeError):
    """Arguments that don't fit. `names` are those at fault, and `known` all that can be given."""

    code: Literal["unknown", "unnamed", "missing"]
    names: list[str]
    known: list[str]


def checked(function: Callable[P, T]) -> Callable[P, T]:
    """For what authors call: arguments that don't fit its signature raise BadCall."""

    @wraps(function)
    def call(*args: P.args, **named: P.kwargs) -> T:
        try:
            return function(*args, **named)
        except TypeError as error:
            if bad := _misfit(function, len(args), named, str(error)):
                raise bad from None
            raise

    return call


def _misfit(
    function: Callable[..., Any], unnamed: int, named: Collection[str], message: str
) -> BadCall | None:
    taken = inspect.signature(function).parameters
    if any(each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD) for each in taken.values()):
        return None  # it hands them on, to a function that is checked in its turn
    placed = [
        name for name in list(taken)[:unnamed] if taken[name].kind != inspect.Parameter.KEYWORD_ONLY
    ]
    needed = [name for name, each in taken.items() if each.default is each.empty]
    bad = BadCall(message)
    bad.known = [name for name in taken if name != "self"]
    if names := [name for name in named if name not in taken]:
        bad.code, bad.names = "unknown", names
    elif (names := [name for name in placed if name in named]) or unnamed > len(placed):
        bad.code, bad.names = "unnamed", names
    elif names := [name for name in needed if name not in (*placed, *named)]:
        bad.code, bad.names = "missing", names
    else:
        return None
    return bad


class Checked:
    """Each subclass's constructor is `checked`."""

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "__init__" in vars(cls):
            cls.__init__ = checked(cls.__init__)  # type: ignore[method-assign]
