"""`vocab`, `explain`, `plugins` and `schema`: what the installed plugins offer."""

from __future__ import annotations

import json
from functools import partial
from pathlib import Path
from typing import Any

import click

from .._content.content import Content
from .._diagnostics.findings import Refusal, diagnose
from .._diagnostics.messages import messages
from .._diagnostics.text import render
from .._vocabulary.terms import EffectKind, Fact
from ..files import guard_inside, guard_output, replace_files
from ._inspect import headings
from ._options import LoadRequest, force_option, format_option, is_default, language, load_options
from ._output import inert, print_json, print_table, say
from ._report import print_diagnostics

_SECTIONS = ("events", "facts", "operators", "effects", "resources", "counters")


@click.command("vocab")
@click.argument("section", required=False, type=click.Choice(_SECTIONS, case_sensitive=False))
@format_option()
@load_options
def vocab_command(section: str | None, output_format: str, request: LoadRequest) -> None:
    """List the words that mods may use, with the game's ranges."""
    tables = {name: rows for name, rows in _vocabulary(request.load()).items() if section in (None, name)}
    if output_format == "json":
        print_json(tables)
        return
    for name, rows in tables.items():
        say(messages.text(f"sections.{name}"), bold=True)
        keys = [key for key in rows[0] if key not in ("facts", "writes", "categories")]
        print_table((), ([f"  {row['name']}", *(_cell(row[key]) for key in keys[1:])] for row in rows))
        say()


def _cell(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key}: {_cell(item)}" for key, item in value.items())
    if isinstance(value, tuple):
        return f"{value[0]}..{value[1]}"
    return ", ".join(value) if isinstance(value, list) else str(value)


def _vocabulary(content: Content) -> dict[str, list[dict[str, Any]]]:
    vocabulary = content.vocabulary

    def row(term: Any, **details: Any) -> dict[str, Any]:
        return {"name": term.name, **details, "summary": render(term.summary, language())}

    def effect(kind: EffectKind) -> dict[str, Any]:
        takes: dict[str, Any] = {
            name: content.range(kind.name if name == "amount" else f"{kind.name}.{name}", (t.low, t.high))
            for name, t in kind.arg_types.items()
        }
        if set(kind.used_in) - {"do"}:
            takes[kind.value] = (
                ["true", "false"] if kind.value == "switch" else content.range(kind.name, kind.range)
            )
        if kind.name in content.choices:
            takes["keys"] = list(content.choices[kind.name])
        categories = sorted(vocabulary.categories[kind.name])
        return row(
            kind, used_in=list(kind.used_in), takes=takes, writes=list(kind.writes), categories=categories
        )

    def fact(term: Fact) -> dict[str, Any]:
        kind = list(term.type) if isinstance(term.type, tuple) else term.type.__name__
        return row(term, type=kind, on=term.on if isinstance(term.on, str) else list(term.on))

    facts = vocabulary.facts.values()
    return {
        "events": [
            row(e, facts=[f.name for f in facts if f.carried_by(e)]) for e in vocabulary.events.values()
        ],
        "facts": list(map(fact, facts)),
        "operators": list(map(row, vocabulary.operators.values())),
        "effects": list(map(effect, vocabulary.effects.values())),
        "resources": [row(r, category=r.category) for r in vocabulary.resources.values()],
        **{
            section: [{"name": name, "summary": render(text, language())} for name, text in words.items()]
            for _, lists in content.plugins._call("register_word_lists")
            for section, words in lists.items()
        },
    }


@click.command("explain")
@click.argument("code", required=False)
@format_option()
@load_options
def explain_command(code: str | None, output_format: str, request: LoadRequest) -> None:
    """Explain a diagnostic: why it exists and how to mend it. With no CODE, list them all."""
    codes = request.plugins().codes
    pages = {
        name: {
            "code": name,
            "severity": "warning" if catalogue.severity(name) == "warning" else "error",
            "red_line": catalogue.severity(name) == "red-line",
            "explanation": catalogue.explanation(name).render(language()),
        }
        for name, catalogue in codes.items()
    }
    labels = {
        name: messages.text(f"severity.{catalogue.severity(name)}") for name, catalogue in codes.items()
    }
    if code is None:
        if output_format == "json":
            print_json({"codes": list(pages.values())})
        else:
            print_table(
                (),
                (
                    [name, labels[name], str(page["explanation"]).split("\n")[0]]
                    for name, page in pages.items()
                ),
            )
    elif (code := code.lower().replace("_", "-")) not in pages:
        raise Refusal(messages.finding("unknown-id.code", None, name=code, near=pages))
    elif output_format == "json":
        print_json(pages[code])
    else:
        say(f"{code} ({labels[code].render(language())})\n", bold=True)
        say(pages[code]["explanation"])


@click.command("plugins")
@format_option()
@load_options
def plugins_command(output_format: str, request: LoadRequest) -> None:
    """List the plugins, and what each adds."""
    plugins = request.plugins()
    plugins._claim("register_commands")
    adds = {"kinds": "register_content_kinds", "loaders": "register_loaders", "commands": "register_commands"}
    terms = [*plugins._call("register_game_terms"), *plugins._call("register_terms")]
    rows = [
        {"name": info.name, "package": info.package, "version": info.version}
        | {
            key: [n for (h, n), owner in plugins._owners.items() if (h, owner) == (hook, info.name)]
            for key, hook in adds.items()
        }
        | {"terms": [getattr(term, "name", "?") for owner, term in terms if owner == info.name]}
        for info in plugins.loaded.values()
    ]
    if output_format == "text":
        print_table(
            headings("name", "package", "version", *adds, "terms"),
            (list(map(_cell, row.values())) for row in rows),
        )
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
    from .._content.schema import schemas

    content = request.load()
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
