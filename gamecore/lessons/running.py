"""Runs a notebook's cells with no kernel, and collects what each one shows.

It needs only the standard library, so it also runs in a browser's Python.
"""

import ast
import builtins
import importlib
import io
import os
import re
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, chdir, contextmanager, redirect_stdout
from pathlib import Path
from types import ModuleType, SimpleNamespace
from typing import Any

from gamecore.lessons import display, magics
from gamecore.lessons.display import PRINTED, Shown
from gamecore.text import _, speaking

BACKEND = "module://gamecore.lessons.figures"
TEXT_LIMIT = 20_000  # characters of one output
_one_at_a_time = threading.RLock()  # a cell borrows the whole process's folder and modules


class NotRun(Exception):
    """Why a cell or one of its lines was left out, in words for the teacher."""


def no_input_text() -> str:
    return _("Ô này dùng input(), nhưng trong bài học không có chỗ để gõ.")


def _input(*_prompt: object) -> str:
    raise NotRun(no_input_text())


class _Printer(io.TextIOBase):
    def write(self, text: str) -> int:
        shown = display.showing.get([])
        if not (shown and isinstance(shown[-1], dict) and PRINTED in shown[-1]):
            shown.append({PRINTED: ""})
        last: Any = shown[-1]
        if len(last[PRINTED]) <= TEXT_LIMIT:
            last[PRINTED] += text
        return len(text)


class Runner:
    """One notebook's names, folder and modules. No other notebook sees them."""

    def __init__(self, path: Path, language: str) -> None:
        self.file, self.folder, self.language = path.name, path.absolute().parent, language
        self.names: dict[str, Any] = {"__name__": "__main__", "input": _input}
        self.names.update(display=display.display, get_ipython=lambda: None)
        self.places = [str(self.folder)]  # what it adds to `sys.path`
        self.modules: dict[str, ModuleType] = {}  # what it has imported from there
        importlib.invalidate_caches()

    def run(self, source: str) -> list[Shown]:
        """What the cell shows, in order: boards, other outputs, and errors. It never raises."""
        shown: list[Shown] = []
        token = display.showing.set(shown)
        with _one_at_a_time, speaking(self.language):
            try:
                with self._at_home(), self._as_in_jupyter():
                    self._execute(source, shown)
            except KeyboardInterrupt:
                raise
            except BaseException as error:
                shown.append(error)
            finally:
                display.showing.reset(token)
        return shown

    def _execute(self, source: str, shown: list[Shown]) -> None:
        code, left_out = magics.parse(source, self.file)
        for line in left_out:
            shown.append(NotRun(_("Dòng “{line}” chỉ chạy được trong Jupyter.", line=line)))
        last = code.body[-1] if code.body else None
        quiet = re.search(r";\s*(#[^\n'\"]*\s*)*\Z", source[-500:])
        try:
            if isinstance(last, ast.Expr) and not quiet:
                exec(compile(ast.Module(code.body[:-1], []), self.file, "exec"), self.names)
                value = eval(compile(ast.Expression(last.value), self.file, "eval"), self.names)
                if value is not None:
                    display.display(value)
            else:
                exec(compile(code, self.file, "exec"), self.names)
        finally:
            display.show_figures()

    @contextmanager
    def _at_home(self) -> Iterator[None]:
        """In the notebook's folder, with the modules beside it."""
        usual, known = sys.path, set(sys.modules)
        libraries = [place for place in usual if place not in ("", str(Path.cwd()))]
        sys.path = libraries + self.places
        sys.modules.update(self.modules)
        with chdir(self.folder):
            try:
                yield
            finally:
                self.places = [place for place in sys.path if place not in libraries]
                new = set(sys.modules) - known
                own = {name for name in new if "." not in name and self._owns(sys.modules[name])}
                inside = [name for name in new if name.partition(".")[0] in own]
                self.modules = {name: sys.modules.pop(name) for name in inside}
                sys.path = usual

    def _owns(self, module: object) -> bool:
        about = getattr(module, "__dict__", {})
        files = list(about.get("__path__") or [about.get("__file__")])
        places = {Path(place).resolve() for place in self.places}
        return any(file and Path(file).parent.resolve() in places for file in files)

    @contextmanager
    def _as_in_jupyter(self) -> Iterator[None]:
        """Printing, `display` and plots go to the cell's outputs, and nothing waits for a key."""
        usual_import = builtins.__import__

        def importing(
            name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
        ) -> Any:
            if name in ("IPython", "IPython.display", "IPython.core.display") and globals:
                asker = sys.modules.get(globals.get("__name__", "").partition(".")[0])
                if globals is self.names or self._owns(asker):
                    package = SimpleNamespace(display=display, get_ipython=lambda: None)
                    return display if fromlist and name != "IPython" else package
            return usual_import(name, globals, locals, fromlist, level)

        if matplotlib := sys.modules.get("matplotlib"):
            matplotlib.use(BACKEND)
        with ExitStack() as stack:
            stack.enter_context(redirect_stdout(_Printer()))
            stack.enter_context(_swapped(vars(sys), "stdin", io.StringIO()))
            stack.enter_context(_swapped(vars(builtins), "__import__", importing))
            stack.enter_context(_swapped(vars(builtins), "display", display.display))
            stack.enter_context(_swapped(os.environ, "MPLBACKEND", BACKEND))
            yield


@contextmanager
def _swapped(names: Any, name: str, value: object) -> Iterator[None]:
    usual = {name: names[name]} if name in names else {}
    names[name] = value
    try:
        yield
    finally:
        names.update(usual) if usual else names.pop(name, None)
