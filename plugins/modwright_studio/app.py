"""The web application: the shell, each page's files, and the calls to their functions."""

from __future__ import annotations

import hashlib
import pkgutil
from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, redirect, render_template, request, send_from_directory, url_for
from werkzeug.wrappers import Response as AnyResponse

from modwright import Plugins, Refusal

from .api import Api
from .guard import Guard, harden
from .page import Page, folder_of, wording
from .replies import explain, reply
from .wording import messages
from .workspace import Studio

SHELL = "modwright_studio"
LANGUAGES = {"en": "English", "zh-CN": "中文"}
_LANGUAGE_COOKIE = "modwright_lang"
_LARGEST_REQUEST = 64 * 2**20
# Windows takes these from its registry, where they are often wrong, and a browser then refuses the script.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def find_pages(plugins: Plugins) -> dict[str, Page]:
    """The pages of a set of plugins, in the menu's order."""
    pages: list[Page] = list(plugins.claim("register_studio_pages").values())
    if plugins.findings:
        raise Refusal(*plugins.findings)
    usable = [page for page in pages if set(page.needs) <= plugins.loaded.keys()]
    if not usable:
        raise Refusal(messages.text("no_pages"))
    return {page.name: page for page in sorted(usable, key=lambda page: (page.order, page.name))}


def create_app(studio: Studio, plugins: Plugins, guard: Guard) -> Flask:
    pages = find_pages(plugins)
    severities = {code: catalogue.severity(code) for code, catalogue in plugins.codes.items()}
    app = Flask(SHELL, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = _LARGEST_REQUEST
    app.before_request(guard.check_source)
    app.after_request(harden)
    # Drafts are filed under it, so that one project's never turn up in another.
    opened = ascii(sorted(str(Path(path).resolve()) for path in studio.paths))
    workspace = hashlib.sha256(opened.encode()).hexdigest()[:12]

    @app.before_request
    def refuse_a_page_of_another_project() -> None:
        """A tab left open outlives its studio, and the next one usually gets the same port."""
        if request.headers.get("X-Studio-Workspace", workspace) != workspace:
            abort(409, messages.text("other_workspace"))

    def language() -> str:
        tag = request.args.get("lang") or request.cookies.get(_LANGUAGE_COOKIE) or studio.lang
        return "zh-CN" if tag.lower().startswith(("zh", "chinese")) else "en"

    def named(name: str) -> Page:
        return pages.get(name) or abort(404)

    @app.get("/")
    def home() -> AnyResponse:
        asked = {"drops": studio.drops, "loot": studio.tables} if not studio.request.mods else {}
        first = next((name for name, given in asked.items() if given and name in pages), next(iter(pages)))
        return redirect(url_for("page", name=first, lang=request.args.get("lang")))

    @app.get("/<name>")
    def page(name: str) -> Response:
        shell = _shell(studio, pages, pages.get(name), language())
        shell["boot"] |= {"codes": severities, "workspace": workspace}
        response = Response(render_template("shell.html", **shell), 200 if name in pages else 404)
        if "lang" in request.args:
            response.set_cookie(_LANGUAGE_COOKIE, language(), max_age=365 * 86400, samesite="Lax")
        return response

    @app.get("/static/<path:file>")
    def shell_file(file: str) -> Response:
        return _static(SHELL, file)

    @app.get("/pages/<name>/<path:file>")
    def page_file(name: str, file: str) -> Response:
        return _static(named(name).package, file)

    @app.get("/api/status")
    def status() -> Response:
        return reply({"revision": studio.revision(), "token": guard.has_token()}, language())

    @app.get("/codes/<code>")
    def explanation(code: str) -> Response:
        return reply((plugins.codes.get(code) or abort(404)).explanation(code), language())

    @app.route("/jobs/<job_id>", methods=["GET", "POST"])
    def job(job_id: str) -> Response:
        found = studio._run.jobs.get(job_id) or abort(404, messages.text("no_job"))
        if request.method == "POST":
            guard.require_token()
            found.cancel()
        return reply(found, language())

    @app.route("/api/<name>/<function>", methods=["GET", "POST"])
    def call(name: str, function: str) -> Response:
        given = named(name).api or Api()
        api: Api = pkgutil.resolve_name(given) if isinstance(given, str) else given
        endpoint = api._endpoints.get(function) or abort(404)
        if endpoint.writes:
            guard.require_token()
        query = {key: value for key, value in request.args.items() if key != "lang"}
        arguments = request.get_json() if request.method == "POST" else query
        # One write at a time, so that none slips between another's check of a file and its saving.
        with studio._run.writing if endpoint.writes else nullcontext():
            return reply(endpoint(studio._speaking(language()), arguments), language())

    @app.errorhandler(Exception)
    def failed(error: Exception) -> Response:
        code, diagnostics = explain(error, language())
        return reply({"diagnostics": diagnostics}, language(), code)

    return app


def _static(package: str, file: str) -> Response:
    return send_from_directory(
        folder_of(package) / "static", file, mimetype=_MEDIA_TYPES.get(Path(file).suffix)
    )


def _shell(studio: Studio, pages: Mapping[str, Page], current: Page | None, lang: str) -> dict[str, Any]:
    def has(page: Page, file: str) -> bool:
        return (folder_of(page.package) / "static" / file).is_file()

    menu = [
        {
            "name": page.name,
            "title": wording(page.package, lang).get("title", page.name),
            "icon": f"/pages/{page.name}/icon.svg#icon"
            if has(page, "icon.svg")
            else "/static/icons.svg#page",
        }
        for page in pages.values()
    ]
    shell = wording(SHELL, lang)
    own = wording(current.package, lang) if current else {"title": shell["not_found"]}
    boot = {
        "page": current and current.name,
        "lang": lang,
        "texts": shell | own,
        "revision": studio.revision(),
        "samples": studio.samples,
    }
    return {
        "boot": boot,
        "menu": menu,
        "shell": shell,
        "own": own,
        "languages": LANGUAGES,
        "styled": current and has(current, "page.css"),
        "paths": [] if studio.samples else [(Path(path).resolve().name, path) for path in studio.paths],
    }
