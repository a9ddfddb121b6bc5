"""Keeps other web sites, and other users of the machine, away from the user's files."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field

from flask import Response, abort, request

from .wording import messages

TOKEN_HEADER = "X-Studio-Token"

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
        foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin")
        # A shared link may be followed from anywhere, but only to a page.
        follows_link = request.endpoint in ("home", "page") and request.method == "GET"
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}" or (
            foreign and not follows_link
        ):
            abort(403, messages.text("wrong_origin"))

    def has_token(self) -> bool:
        return secrets.compare_digest(request.headers.get(TOKEN_HEADER, "").encode(), self.token.encode())

    def require_token(self) -> None:
        if request.method != "POST":
            abort(405)
        if not self.has_token():
            abort(403, messages.text("no_token"))


def harden(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
