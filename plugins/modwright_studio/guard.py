"""Keeps other web sites, and other users of the machine, away from the user's files."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field

from flask import Response, abort, request

from .wording import messages

_HEADERS = {
    # With trusted types required and no policy allowed, no script can turn a string into markup.
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Guard:
    port: int
    token: str = field(default_factory=lambda: secrets.token_urlsafe(24))

    def check_source(self) -> None:
        """Refuse a request made under another host's name, or by another site's page."""
        suffix = "" if self.port == 80 else f":{self.port}"
        host = request.headers.get("Host", "").lower()
        if host not in (f"127.0.0.1{suffix}", f"localhost{suffix}"):
            abort(403, messages.text("wrong_host"))
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            abort(403, messages.text("wrong_origin"))

    def check_token(self) -> None:
        if not secrets.compare_digest(
            request.headers.get("X-Studio-Token", "").encode(), self.token.encode()
        ):
            abort(403, messages.text("no_token"))


def harden(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
