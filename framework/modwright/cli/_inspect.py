"""`list`, `show` and `why`: looking at the merged content."""

from __future__ import annotations

from typing import Any

import click

from .._content.content import Content
from .._content.descriptions import is_outdated, is_written, made_text
from .._content.entry import Entry
from .._diagnostics.findings import Refusal
from .._diagnostics.messages import messages
from .._diagnostics.text import as_toml
from .._load.history import Write
from ._options import LoadRequest, format_option, load_options
from ._output import print_json, print_table, say


def headings(*names: str) -> list[object]:
    return [messages.text(f"columns.{name}") for name in names]


@click.command("list")
@click.argument("kind", required=False)
@format_option()
@load_options
def list_command(kind: str | None, output_format: str, request: LoadRequest) -> None:
    """List the entries of every content kind, or of KIND."""
    content = request.load()
    rows = [
        {"kind": entry.kind, "id": entry.id, "mod": entry.mod.id, "name": content.text(entry.kind, entry.id)}
        for each in ([kind] if kind else content.kinds)
        for entry in content._of_kind(each).values()
    ]
    if output_format == "json":
        mods = [
            {"id": mod.id, "version": mod.version, "path": str(mod.root)} for mod in content.mods.values()
        ]
        print_json({"entries": rows, "mods": mods, "fingerprint": content.fingerprint})
    else:
        print_table(headings("kind", "id", "name"), ([row["kind"], row["id"], row["name"]] for row in rows))


@click.command("show")
@click.argument("kind")
@click.argument("entry_id", metavar="ID")
@format_option()
@load_options
def show_command(kind: str, entry_id: str, output_format: str, request: LoadRequest) -> None:
    """Show an entry as it is after `extends` and every patch."""
    content = request.load()
    entry = content.find(kind, entry_id)
    data = _translated(content, kind, entry.id, entry.as_written(), "")
    if not is_written(entry, "desc") and data.get("desc") == entry.id.partition(":")[2]:
        del data["desc"]  # The id only stands in for a text that the entry lacks.
    other_texts = _other_texts(content, entry)
    if output_format == "json":
        print_json(data | other_texts)
        return
    say(f"[{kind}.{as_toml(entry.id)}]", bold=True)
    for key, value in data.items():
        if isinstance(value, list) and value and isinstance(value[0], dict):
            say("\n".join([f"{key} = [", *(f"  {as_toml(item)}," for item in value), "]"]))
        else:
            say(f"{key} = {as_toml(value)}")
    for key, text in other_texts.items():
        # As comments, so that the output can still be pasted into a mod.
        if text != data.get("desc"):
            say(f"# {key} = {as_toml(text)}")


def _other_texts(content: Content, entry: Entry[Any]) -> dict[str, str]:
    """Beside the `desc` that players get: the made one, and a hand-written one that it has replaced."""
    texts = {"made_desc": made_text(content, entry.kind, entry.id)}
    if is_outdated(content, entry, "desc"):
        texts["outdated_desc"] = content._written_text(entry, "desc", content.lang) or ""
    return {key: text for key, text in texts.items() if text}


def _translated(
    content: Content, kind: str, entry_id: str, table: dict[str, Any], prefix: str
) -> dict[str, Any]:
    for key, value in table.items():
        if isinstance(value, dict):
            _translated(content, kind, entry_id, value, f"{prefix}{key}.")
        elif key in ("name", "desc") and isinstance(value, str):
            table[key] = content.text(kind, entry_id, prefix + key)
    return table


@click.command("why")
@click.argument("kind")
@click.argument("entry_id", metavar="ID")
@click.argument("field", required=False, default="")
@format_option()
@load_options
def why_command(kind: str, entry_id: str, field: str, output_format: str, request: LoadRequest) -> None:
    """Show who wrote each field of an entry (or FIELD alone), oldest first."""
    entry = request.load().find(kind, entry_id)
    history = entry.history()
    chosen = {
        path: writes for path, writes in history.items() if not field or f"{path}.".startswith(f"{field}.")
    }
    if field and not chosen:
        raise Refusal(messages.finding("unknown-id.field", None, name=field, id=entry.id, near=history))
    fields = {path: list(map(_step, writes)) for path, writes in chosen.items()}
    if output_format == "json":
        print_json({"kind": kind, "id": entry.id, "fields": fields})
        return
    rows = (
        [
            "" if index else path,
            _short(step["value"]),
            step["operation"],
            step["mod"],
            f"{step['file']}:{step['line']}",
        ]
        for path, steps in fields.items()
        for index, step in enumerate(steps)
    )
    print_table(headings("field", "value", "operation", "mod", "place"), rows)


def _step(write: Write) -> dict[str, Any]:
    line, column, _ = write.place.locate() or (None, None, None)
    where = {"mod": write.mod, "file": write.place.file.path, "line": line, "column": column}
    return {"operation": write.operation, "value": write.value, **where}


def _short(value: object) -> str:
    text = "-" if value is None else as_toml(value)
    count = f" ({len(value)})" if isinstance(value, list) else ""
    return text if len(text) <= 40 else f"{text[: 37 - len(count)]}...{count}"
