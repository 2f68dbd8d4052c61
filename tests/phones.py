"""Stand-ins for old phones, which Playwright can't drive: Chromium 87, and WebKitGTK for an iPhone.

A test takes the fixture `phone`, and runs once in each.
"""

import base64
import json
import os
import shutil
import subprocess
import time
from abc import ABC, abstractmethod
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import psutil
from support import free_port, listening, until

SYSTEM_PYTHON = "/usr/bin/python3"
CAUGHT = """(() => {
  try { return JSON.stringify({value: (%s)}); }
  catch (error) { return JSON.stringify({error: String(error)}); }
})()"""
# The middle of an element, once it has stopped moving and a finger there would touch it.
AIM = """(selector => {
  const node = [...document.querySelectorAll(selector)].find((each) => each.offsetWidth);
  if (!node) return null;
  node.scrollIntoView({block: "nearest", inline: "nearest"});
  const box = node.getBoundingClientRect();
  const point = [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
  if (window.aim?.at !== selector + point) window.aim = {at: selector + point, frames: 0};
  requestAnimationFrame(() => window.aim && aim.frames++);
  if (aim.frames < 4 || !node.contains(document.elementFromPoint(...point))) return null;
  window.aim = null;
  return point;
})"""

# WebKit's driver gives no console, so errors are heard only from the end of a page's load.
LISTEN = """((heard) => {
  addEventListener("error", (event) => heard.push(event.message));
  addEventListener("unhandledrejection", (event) => heard.push(String(event.reason)));
  console.error = (...words) => heard.push(words.join(" "));
})(document.heard = [])"""


class Phone(ExitStack, ABC):
    """One page in a browser of its own, with empty storage, which ends with the `with` block."""

    name: str

    def __init__(self, folder):
        super().__init__()
        self.folder = Path(folder)
        self.log = self.enter_context((self.folder / f"{self.name}.log").open("ab"))

    @staticmethod
    @abstractmethod
    def lacks():
        """What this machine must install first, if anything."""

    @abstractmethod
    def start(self): ...

    def errors(self):
        """Uncaught errors and the console's errors, since the last call."""
        # That notice only says that an observer's news will come a frame later.
        return [error for error in self._errors() if "ResizeObserver loop" not in error]

    def open(self, address):
        """Load another page, be it http: or file:. To go to a #step, set `location.hash`."""
        self.run("document.left = true")
        self._open(address)
        self.wait("!document.left && document.readyState === 'complete'")

    def run(self, expression):
        """The value of a JavaScript expression, as JSON carries it."""
        answer = self._run(CAUGHT % expression)
        result = json.loads(answer or '{"error": "a syntax error, or no page"}')
        if "error" in result:
            raise RuntimeError(f"{self.name}: {result['error']}, in {expression}")
        return result.get("value")

    def wait(self, condition, seconds=60):
        """The expression's first true value. One that throws is not true yet."""
        deadline = time.monotonic() + seconds
        while True:
            try:
                if found := self.run(condition):
                    return found
            except RuntimeError as error:
                found = error
            if time.monotonic() > deadline:
                picture = self.screenshot("stuck")
                raise AssertionError(f"{condition} is {found}; see {picture}; {self.errors()}")
            time.sleep(0.05)

    def see(self, selector):
        """Wait until such an element shows, and give its text."""
        nodes = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.wait(f"[{nodes}.find((node) => node.getClientRects().length).textContent]")[0]

    def click(self, selector):
        """A real click, on the first such element that shows."""
        self._click(*self.wait(f"{AIM}({json.dumps(selector)})"))

    def fill(self, selector, text):
        self.see(selector)
        field = f"Object.assign(document.querySelector({json.dumps(selector)}), "
        field += f"{json.dumps({'value': text})})"
        self.run(f"{field}.dispatchEvent(new Event('input', {{bubbles: true}}))")

    def resize(self, width, height):
        self._resize(width, height)
        self.wait(f"innerWidth === {width} && innerHeight === {height}")

    def screenshot(self, name):
        """Saved in the test's folder, or in the one that GAMECORE_SCREENSHOTS names."""
        path = Path(os.environ.get("GAMECORE_SCREENSHOTS", self.folder), f"{name}-{self.name}.png")
        path.parent.mkdir(parents=True, exist_ok=True)
        self._screenshot(path)
        return path

    def _spawn(self, command, env=(), **pipes):
        private = {f"XDG_{kind}_HOME": str(self.folder) for kind in ("CACHE", "CONFIG", "DATA")}
        env = {**os.environ, **private, **dict(env)}
        pipes = {"stdout": self.log, "stderr": self.log, **pipes}
        process = self.enter_context(subprocess.Popen(command, env=env, text=True, **pipes))
        self.callback(_end, psutil.Process(process.pid))
        return process


def _end(process):
    with suppress(psutil.Error):
        for member in [*process.children(recursive=True), process]:
            with suppress(psutil.Error):
                member.terminate()


class OldChromium(Phone):
    name = "chromium87"

    @staticmethod
    def lacks():
        found = Path("/usr/lib/python3/dist-packages/PyQt5").glob("QtWebEngineWidgets.*")
        return None if any(found) else "Chromium 87 (Debian's python3-pyqt5.qtwebengine)"

    def start(self):
        flags = "--no-sandbox --disable-gpu --no-proxy-server"
        env = {"QT_QPA_PLATFORM": "offscreen", "QTWEBENGINE_CHROMIUM_FLAGS": flags}
        env["QT_QUICK_BACKEND"] = "software"
        command = [SYSTEM_PYTHON, "-I", Path(__file__).with_name("old_chromium.py")]
        self.process = self._spawn(command, env, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.resize(360, 640)
        assert " Chrome/87." in self.run("navigator.userAgent")

    def _order(self, *order):
        print(json.dumps(order), file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline()
        assert answer, f"Chromium 87 has ended; see {self.log.name}"
        return json.loads(answer)

    def _errors(self):
        return self._order("errors")

    def _open(self, address):
        self._order("open", address)

    def _run(self, script):
        return self._order("run", script)

    def _click(self, x, y):
        self._order("click", x, y)

    def _resize(self, width, height):
        self._order("resize", width, height)

    def _screenshot(self, path):
        # Qt copies the last frame that it was handed, so let a few go by.
        self.run("(function on(n) { (window.due = n) && requestAnimationFrame(() => on(--n)) })(6)")
        until(lambda: not self.run("window.due"))
        assert self._order("screenshot", str(path))


class WebKit(Phone):
    name = "webkit"

    @staticmethod
    def lacks():
        found = shutil.which("WebKitWebDriver") and shutil.which("Xvfb")
        return None if found else "WebKitGTK (Debian's webkit2gtk-driver and xvfb)"

    def start(self):
        screen = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
        display = self._spawn(screen, stdout=subprocess.PIPE).stdout.readline().strip()
        port = free_port()
        # The browser's own toolbar would keep its window wider than a phone.
        (theme := self.folder / "gtk-3.0").mkdir(exist_ok=True)
        (theme / "gtk.css").write_text("* { min-width: 0; margin: 0; padding: 0; }", "utf-8")
        # Two quick clicks on one spot are two clicks, as they are in the other drivers.
        (theme / "settings.ini").write_text("[Settings]\ngtk-double-click-time=0", "utf-8")
        driver = ["WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
        self._spawn(driver, {"DISPLAY": f":{display}"})
        until(lambda: listening(port))
        self.address, self.heard = f"http://127.0.0.1:{port}/session", []
        session = self._order("", capabilities={"alwaysMatch": {"pageLoadStrategy": "normal"}})
        self.address += f"/{session['sessionId']}"
        self.resize(360, 640)

    def _order(self, path, **given):
        request = Request(self.address + path, json.dumps(given).encode() if given else None)
        try:
            with build_opener(ProxyHandler({})).open(request, timeout=120) as answer:
                return json.load(answer)["value"]
        except HTTPError as error:
            raise RuntimeError(f"{self.name}: {error.read().decode()}") from None

    def _errors(self):
        heard, self.heard = self.heard + self.run("document.heard?.splice(0) ?? []"), []
        return heard

    def _open(self, address):
        self.heard = self._errors()
        self._order("/url", url=address)
        self.run(LISTEN)

    def _run(self, script):
        return self._order("/execute/sync", script=f"return {script}", args=[])

    def _click(self, x, y):
        moves = [{"type": "pointerMove", "x": x, "y": y}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._order("/actions", actions=[{"type": "pointer", "id": "mouse", "actions": moves}])

    def _resize(self, width, height):
        bar = self.run("outerHeight - innerHeight")
        self._order("/window/rect", width=width, height=height + bar)

    def _screenshot(self, path):
        path.write_bytes(base64.b64decode(self._order("/screenshot")))
