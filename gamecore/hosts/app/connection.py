"""A kernel's websocket that answers promptly, and lets a page leave with nothing left behind."""

from typing import Any

from tornado import web


def tune(settings: dict[str, Any]) -> None:
    connection: Any = settings["kernel_websocket_connection_class"]

    class Tuned(connection):
        async def prepare(self) -> None:
            if hasattr(connection, "prepare"):
                await super().prepare()
            if self.websocket_handler.connection is None:  # the page left while that waited
                raise web.Finish

        def connect(self) -> Any:
            # Otherwise a press straight after another waits 40 ms for an acknowledgement.
            self.websocket_handler.set_nodelay(True)
            return super().connect()

        def disconnect(self) -> None:
            super().disconnect()
            # Jupyter keeps a page's channels for its return. Those that it keeps while their kernel
            # is ending are never closed, and go on calling its ports.
            if self.kernel_manager.shutting_down and self.kernel_id in self.multi_kernel_manager:
                self.multi_kernel_manager.stop_buffering(self.kernel_id)

        def write_message(self, *args: Any, **kwargs: Any) -> Any:
            sending = self.websocket_handler.write_message(*args, **kwargs)
            sending.add_done_callback(lambda done: done.cancelled() or done.exception())
            return sending

    settings["kernel_websocket_connection_class"] = Tuned
