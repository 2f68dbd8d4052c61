"""The app on its own Voila server, which runs no code that a browser sends."""

import asyncio
import logging
import shutil
import socket
import tempfile
from collections.abc import Callable

from jupyter_server import DEFAULT_STATIC_FILES_PATH
from tornado import web
from tornado.httpserver import HTTPServer
from voila.app import Voila

from gamecore.hosts.app import handlers, lesson
from gamecore.hosts.ports import stop_signal
from gamecore.lessons.shelf import BUILT_IN, Shelf
from gamecore.text import SOURCE

# Voila's own pages list files and call a CDN.
REPLACED = ("TornadoVoilaHandler", "TornadoVoilaTreeHandler", "VoilaContentsHandler")
REFILL = 2.5  # seconds: the page that took a kernel needs the processor first


async def serve(shelf: Shelf, sockets: list[socket.socket], ready: Callable[[], None]) -> None:
    """Serve until Ctrl-C or SIGTERM, then end every kernel."""
    voila = Voila(log_level=logging.WARNING, port=sockets[0].getsockname()[1])
    config = lesson.voila_config(voila.log)
    voila.config.merge(config)
    voila.config.VoilaConfiguration.update(preheat_kernel=True, default_pool_size=0)
    voila.config.MappingKernelManager.transport_encryption = "auto"
    voila.connection_dir = tempfile.mkdtemp(prefix="gamecore-")
    # Voila preheats what it finds under its root at this point; we choose for ourselves below.
    voila.root_dir = voila.connection_dir
    voila.initialize([])
    voila.template_paths = lesson.TEMPLATE_PATHS
    settings = voila.init_settings()
    settings.update(allow_remote_access=False, default_handler_class=handlers.Missing)
    settings["static_path"] = DEFAULT_STATIC_FILES_PATH  # Jupyter's error pages need it
    # Tornado warns of Jupyter's ping timeout, but a shorter one would cut the line at each ping.
    logging.getLogger("tornado.general").addFilter(lambda r: "ping_timeout" not in str(r.msg))
    voila.contents_manager = lesson.Contents(shelf)
    voila.app = app = web.Application(log_function=_log_failures, **settings)
    routes = [route for route in voila.init_handlers() if route[1].__name__ not in REPLACED]
    home = ("/", web.RedirectHandler, {"url": "/gamecore/", "permanent": False})
    app.add_handlers(".*$", [home, *routes])
    handlers.install(app, shelf, config)

    manager = voila.kernel_manager
    manager.root_dir = str(shelf.own or BUILT_IN)
    lessons = [
        n.name
        for n in shelf.all()[0]
        if n.about.get("preheat") and n.language == SOURCE and BUILT_IN in n.path.parents
    ]
    manager.fill_delay = REFILL
    manager.kernel_pools_config.update({name: {"pool_size": 1} for name in lessons})
    for name in lessons:
        manager.fill_if_needed(delay=0, notebook_name=name)

    server, stop = HTTPServer(app), stop_signal()
    server.add_sockets(sockets)
    ready()
    try:
        await stop.wait()
    finally:
        server.stop()
        for _wait in range(200):  # Jupyter fails to end a kernel that is still starting
            if not manager._pending_kernels:
                break
            await asyncio.sleep(0.05)
        await manager.shutdown_all(now=True)
        shutil.rmtree(voila.connection_dir, ignore_errors=True)


def _log_failures(handler: web.RequestHandler) -> None:
    if handler.get_status() >= 500:
        logging.getLogger("gamecore").error("%s %s", handler.get_status(), handler.request.path)
