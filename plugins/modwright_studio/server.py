"""Serving the studio on this machine alone."""

from __future__ import annotations

import socket
from contextlib import suppress
from typing import Any

from werkzeug.serving import WSGIRequestHandler, make_server

from modwright import Refusal

from .app import create_app
from .guard import Guard
from .wording import messages
from .workspace import Workspace

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8642


class _QuietHandler(WSGIRequestHandler):
    disable_nagle_algorithm = True

    def log(self, type: str, message: str, *args: Any) -> None:
        """Open pages ask for news every second; a log of that would bury the address."""


class Server:
    """A studio that is listening. With no `port` it takes the usual one, or any that is free."""

    def __init__(self, studio: Workspace, port: int | None = None) -> None:
        self._studio = studio
        with _listen(port) as listener:
            self.guard = Guard(listener.getsockname()[1])
            app = create_app(studio, self.guard)
            self.http = make_server(
                LOOPBACK, self.guard.port, app, True, request_handler=_QuietHandler, fd=listener.fileno()
            )
        self.origin = f"http://{LOOPBACK}:{self.guard.port}"
        # A browser sends no fragment to any server, and the script takes it out of the address at once.
        self.address = f"{self.origin}/#token={self.guard.token}"

    def run(self) -> None:
        """Serve until Ctrl+C, or `http.shutdown()`."""
        try:
            self.http.serve_forever(poll_interval=0.1)
        finally:
            self._studio.jobs.stop()


def _listen(port: int | None) -> socket.socket:
    if port is None:
        # A browser files drafts by port, so the same one finds them again after a restart.
        with suppress(OSError):
            return socket.create_server((LOOPBACK, USUAL_PORT))
    try:
        return socket.create_server((LOOPBACK, port or 0))
    except OSError as error:
        cause = (error.strerror or str(error)).partition(" (")[0]
        raise Refusal(messages.text("cannot_listen", port=port, cause=cause)) from None
