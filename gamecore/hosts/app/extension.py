"""Adds the app to any Jupyter Server that has the package: JupyterLab, Binder or a hub."""

import os
from pathlib import Path
from typing import Any


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    from gamecore.hosts import saving
    from gamecore.hosts.app.handlers import install
    from gamecore.lessons.shelf import Shelf

    own = os.environ.get("GAMECORE_NOTEBOOKS")
    install(server.web_app, Shelf(Path(own) if own else None))
    saving.install(server.contents_manager)
