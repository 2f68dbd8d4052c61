"""Chromium 87, as Qt 5 embeds it, taking orders a line at a time. `phones.py` runs it.

It needs the system's Python, which has Debian's PyQt5, and nothing of this project.
"""

import json
import sys

from PyQt5.QtCore import QPoint, QSocketNotifier, Qt, QUrl
from PyQt5.QtTest import QTest
from PyQt5.QtWebEngineWidgets import (
    QWebEnginePage,
    QWebEngineProfile,
    QWebEngineSettings,
    QWebEngineView,
)
from PyQt5.QtWidgets import QApplication

application = QApplication(["old-chromium"])
errors = []


class Page(QWebEnginePage):
    def javaScriptConsoleMessage(self, level, message, line, source):
        if level == self.ErrorMessageLevel:
            errors.append(f"{message} ({source[:200]}:{line})")


def reply(value=None):
    print(json.dumps(value), flush=True)


def obey():
    line = sys.stdin.readline()
    match json.loads(line) if line else None:
        case ["open", address]:
            view.load(QUrl(address))
            reply()
        case ["run", script]:
            view.page().runJavaScript(script, reply)
        case ["resize", width, height]:
            reply(view.resize(width, height))
        case ["click", x, y]:
            reply(QTest.mouseClick(view.focusProxy(), Qt.LeftButton, pos=QPoint(x, y)))
        case ["screenshot", path]:
            reply(view.grab().save(path))
        case ["errors"]:
            reply(errors)
            errors.clear()
        case None:
            application.quit()


view = QWebEngineView()
view.setPage(Page(QWebEngineProfile(application), view))  # a profile that stores nothing
view.settings().setAttribute(QWebEngineSettings.ShowScrollBars, False)  # a phone's take no room
view.show()
orders = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Read)
orders.activated.connect(obey)
view.setUrl(QUrl("about:blank"))
application.exec_()
