"""`explain`, `plugins` and `schema`: what the game and its plugins offer."""

from __future__ import annotations

import json
from functools import partial
from pathlib import Path
from typing import Any

import click

from .._diagnostics.findings import Refusal, diagnose
from .._diagnostics.messages import Messages, messages
from ..files import guard_inside, guard_output, replace_files
from ._inspect import headings
from ._options import (
    LoadRequest,
    force_option,
    format_option,
    is_default,
    language,
    load_options,
    without_project_mods,
)
from ._output import inert, print_json, print_table, say
from ._report import print_diagnostics
from ._wording import wording


@click.command("explain")
@click.argument("code", required=False)
@format_option()
@load_options
def explain_command(code: str | None, output_format: str, request: LoadRequest) -> None:
    """Explain a diagnostic: why it exists and how to fix it. With no CODE, list them all."""
    plugins = request._game_plugins()
    codes = plugins.codes
    if code is None:
        # Another game's red lines are nothing to this one's modders.
        listed = [
            name for name in codes if codes[name].severity(name) != "red-line" or plugins._has_code(name)
        ]
        pages = [_page(name, codes[name]) for name in listed]
        if output_format == "json":
            print_json({"codes": pages})
        else:
            print_table((), ([p["code"], _label(p), p["explanation"].partition("\n")[0]] for p in pages))
        return
    if code not in codes:
        code = code.lower().replace("_", "-")
    if code not in codes:
        raise Refusal(messages.finding("unknown-id.code", None, name=code, near=codes))
    page = _page(code, codes[code])
    if output_format == "json":
        print_json(page)
    else:
        say(f"{code} ({_label(page)})\n", bold=True)
        say(page["explanation"])


def _page(code: str, catalogue: Messages) -> dict[str, Any]:
    severity = catalogue.severity(code)
    return {
        "code": code,
        "severity": "warning" if severity == "warning" else "error",
        "red_line": severity == "red-line",
        "explanation": catalogue.explanation(code).render(language()),
    }


def _label(page: dict[str, Any]) -> str:
    return inert(messages.text(f"severity.{'red-line' if page['red_line'] else page['severity']}"))


@click.command("plugins")
@format_option()
@load_options
def plugins_command(output_format: str, request: LoadRequest) -> None:
    """List the plugins, and what each adds."""
    plugins = request.plugins()
    plugins._claim("register_commands")
    adds = {"kinds": "register_content_kinds", "loaders": "register_loaders", "commands": "register_commands"}
    terms = [*plugins._call("register_game_terms"), *plugins._call("register_terms")]
    in_game = request._game_plugins().loaded
    rows: list[dict[str, Any]] = [
        {"name": info.name, "package": info.package, "version": info.version}
        | {
            key: [n for (h, n), owner in plugins._owners.items() if (h, owner) == (hook, info.name)]
            for key, hook in adds.items()
        }
        | {"terms": [getattr(term, "name", "?") for owner, term in terms if owner == info.name]}
        for info in plugins.loaded.values()
    ]
    if output_format == "text":
        cells = (
            [", ".join(cell) if isinstance(cell, list) else cell for cell in row.values()] for row in rows
        )
        print_table(headings("name", "package", "version", *adds, "terms"), cells)
        if in_game.keys() != plugins.loaded.keys():
            say(wording.text("game_plugins" if in_game else "game_no_plugins", names=list(in_game)))
    rows = [row | {"in_game": row["name"] in in_game} for row in rows]
    if not print_diagnostics(diagnose(plugins._findings, language()), output_format, extra={"plugins": rows}):
        raise click.exceptions.Exit(1)


@click.command("schema")
@click.argument("name", required=False)
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    help="Write NAME.schema.json files here.",
)
@force_option
@format_option("json", "text")
@load_options
def schema_command(
    name: str | None, output: Path | None, force: bool, output_format: str, request: LoadRequest
) -> None:
    """Print a JSON Schema (content, mod, locale…), or write them all to a folder for your editor."""
    from .._schemas.making import schemas

    content = without_project_mods(request).load()
    made = schemas(content)
    # A content kind's entries are written in content files.
    name = "content" if name in content.kinds else name
    if name is not None and name not in made:
        raise Refusal(messages.finding("unknown-id.schema", None, name=name, valid=list(made), near=made))
    if output:
        chosen = {name: made[name]} if name else made
        paths = _write_schemas(chosen, output, force)
        # JSON is the default only because a schema is JSON.
        if output_format == "json" and not is_default("output_format"):
            print_json({"ok": True, "files": paths})
        else:
            say("\n".join(map(inert, paths)))
    elif output_format == "text":
        print_table((), ([each, made[each].get("title", "")] for each in ([name] if name else made)))
    else:
        print_json(made[name or "content"])


def _write_schemas(schemas: dict[str, dict[str, Any]], folder: Path, force: bool) -> list[str]:
    texts = {}
    for name, schema in schemas.items():
        path = folder / f"{name}.schema.json"
        guard_inside(path, folder)
        guard_output(path, partial(_is_like, schema), force=force)
        texts[path] = json.dumps(schema, indent=2, ensure_ascii=False) + "\n"
    replace_files(texts, keep_backups=False)
    return [path.as_posix() for path in texts]


def _is_like(schema: dict[str, Any], path: Path) -> bool:
    """Whether a file holds an earlier version of a schema."""
    old = json.loads(path.read_bytes())
    return isinstance(old, dict) and all(old.get(key) == schema.get(key) for key in ("$schema", "title"))
