"""The web application: the shell, each page's files, and the calls to their functions."""

from __future__ import annotations

import hashlib
import pkgutil
import threading
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Any

from click import format_filename
from flask import Flask, Response, abort, redirect, render_template, request, send_from_directory, url_for
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.wrappers import Response as AnyResponse

from modwright import LoadError, Plugins

from . import shell
from .api import Api
from .guard import Guard, harden
from .page import Page, folder_of, wording
from .replies import explain, reply
from .wording import messages
from .workspace import Workspace

SHELL = "modwright_studio"
_LANGUAGES = {"en": "English", "zh-CN": "中文"}
_LANGUAGE_COOKIE = "modwright_lang"
_LARGEST_REQUEST_MIB = 64
# Windows takes these from its registry, where they are often wrong, and a browser then refuses the script.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_MEDIA_TYPES[".mjs"] = _MEDIA_TYPES[".js"]


def find_pages(plugins: Plugins) -> dict[str, Page]:
    """The pages of a set of plugins, in the menu's order."""
    pages: list[Page] = list(plugins.gather_by_name("register_studio_pages").values())
    usable = [page for page in pages if set(page.needs) <= plugins.loaded.keys()]
    return {page.name: page for page in sorted(usable, key=lambda page: (page.order, page.name))}


def _for_the_game(pages: dict[str, Page], studio: Workspace) -> dict[str, Page]:
    try:
        game = studio.load(())
    except LoadError:
        return pages  # The pages show what is wrong with base.
    if game.game is None:
        return pages
    return {name: page for name, page in pages.items() if set(page.kinds) <= set(game.kinds)}


def create_app(studio: Workspace, guard: Guard) -> Flask:
    pages = _for_the_game(find_pages(studio.plugins), studio)
    # No page can be called `_`.
    apis = {name: page.api for name, page in pages.items()} | {"_": shell.api}
    severities = {code: catalogue.severity(code) for code, catalogue in studio.plugins.codes.items()}
    # Drafts are filed under it, so that one project's never turn up in another.
    opened = ascii(sorted(str(Path(path).resolve()) for path in studio.paths))
    workspace = hashlib.sha256(opened.encode()).hexdigest()[:12]
    # One write at a time, so that none slips between another's check of a file and its saving.
    writing = threading.Lock()

    app = Flask(SHELL, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = _LARGEST_REQUEST_MIB * 2**20
    app.before_request(guard.check_source)
    app.after_request(harden)

    def language() -> str:
        tag = request.args.get("lang") or request.cookies.get(_LANGUAGE_COOKIE) or studio.lang
        return "zh-CN" if tag.lower().startswith(("zh", "chinese")) else "en"

    @app.get("/")
    def home() -> AnyResponse:
        asked = [flag.opens for flag in studio.flags() if flag.opens in pages and not studio.request.mods]
        first = asked[-1] if asked else next(iter(pages))
        return redirect(url_for("page", name=first, lang=request.args.get("lang")))

    @app.get("/<name>")
    def page(name: str) -> Response:
        frame = _frame(studio, pages, pages.get(name), language())
        frame["boot"] |= {"codes": severities, "workspace": workspace}
        response = Response(render_template("shell.html", **frame), 200 if name in pages else 404)
        if "lang" in request.args:
            response.set_cookie(_LANGUAGE_COOKIE, language(), max_age=365 * 86400, samesite="Lax")
        return response

    @app.get("/static/<path:file>")
    @app.get("/pages/<name>/<path:file>")
    def static_file(file: str, name: str | None = None) -> Response:
        folder = folder_of((pages.get(name) or abort(404)).package if name else SHELL) / "static"
        return send_from_directory(folder, file, mimetype=_MEDIA_TYPES.get(Path(file).suffix))

    @app.post("/api/<name>/<function>")
    def call(name: str, function: str) -> Response:
        # A tab left open outlives its studio, and the next one usually gets the same port.
        if request.headers.get("X-Studio-Workspace", workspace) != workspace:
            abort(409, messages.text("other_workspace"))
        guard.check_token()
        given = apis.get(name) or abort(404)
        api: Api = pkgutil.resolve_name(given) if isinstance(given, str) else given
        endpoint, arguments = api._endpoints.get(function) or abort(404), _arguments()
        with writing if endpoint.writes else nullcontext():
            return reply(endpoint(replace(studio, lang=language()), arguments), language())

    @app.errorhandler(Exception)
    def failed(error: Exception) -> Response:
        code, diagnostics = explain(error, language())
        return reply({"diagnostics": diagnostics}, language(), code)

    return app


def _arguments() -> object:
    try:
        return request.get_json()
    except (RequestEntityTooLarge, RecursionError):
        abort(413, messages.text("too_large", limit=_LARGEST_REQUEST_MIB))


def _frame(studio: Workspace, pages: Mapping[str, Page], current: Page | None, lang: str) -> dict[str, Any]:
    """What `shell.html` is filled with. It is served without the token, so it holds nothing of the mods."""

    def address(page: Page, file: str) -> str | None:
        return f"/pages/{page.name}/{file}" if (folder_of(page.package) / "static" / file).is_file() else None

    menu = [
        (name, wording(page.package, lang).get("title", name), address(page, "icon.svg"))
        for name, page in pages.items()
    ]
    shared = wording(SHELL, lang)
    own = wording(current.package, lang) if current else {"title": shared["not_found"]}
    # A name that the locale cannot decode could not be sent as it is.
    paths = [(format_filename(Path(path).resolve().name), format_filename(path)) for path in studio.paths]
    boot = {"page": current and current.name, "lang": lang, "texts": shared | own}
    return {
        "boot": boot | {"revision": studio.revision()},
        "menu": menu,
        "shell": shared,
        "own": own,
        "languages": _LANGUAGES,
        "style": current and address(current, "page.css"),
        "samples": studio.samples,
        "paths": [] if studio.samples else paths,
    }
