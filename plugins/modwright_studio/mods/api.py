"""What the Mods page asks of the server."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from modwright import Content, Diagnostic, LoadError, Messages, Mod, ModPath, Refusal, Text, Write
from modwright.files import as_toml
from modwright.rules import Bound
from modwright.rules import bounds as find_bounds
from modwright_studio import Api, Studio

from ..history import patches_to

api = Api()
messages = Messages(__package__)

_LARGEST_MIB = 16
_TEXT_SUFFIXES = (".toml", ".txt", ".md", ".csv", ".json")


@api.read
def overview(studio: Studio) -> dict[str, Any]:
    content, diagnostics = _content(studio), _diagnostics(studio)
    loaded = content.mods if content else {}
    off = content.off if content else ()
    blamed = dict.fromkeys((*(content.skipped if content else ()), *(d.mod for d in diagnostics if d.mod)))
    return {
        "mods": [_described(mod, content) for mod in loaded.values() if content],
        "set_aside": [name for name in blamed if name not in loaded and name not in off],
        "off": off,
        "diagnostics": diagnostics,
        "allowed": content.allowed if content else (),
        "changes": list(_changes(content)) if content else [],
        "files": [{"file": file, "mod": mod} for file, (mod, _) in _files(studio).items()],
    }


@api.read
def mod_list(studio: Studio) -> dict[str, Any]:
    if not studio.request.mod_list:
        return {"file": None}
    listing = studio.cached("mods.list", studio.mod_list().list)
    return {"file": studio.request.mod_list, **listing.to_json(studio.lang)}


@api.write
def switch(studio: Studio, mod: str, enabled: bool) -> tuple[Text, ...]:
    mods = studio.mod_list()
    return (mods.enable(mod) if enabled else mods.disable(mod)).notes


@api.write
def choose(studio: Studio, mod: str, setting: str, value: bool | int | str) -> tuple[Text, ...]:
    return studio.mod_list().set(mod, setting, value).notes


@api.read
def entries(studio: Studio) -> list[dict[str, Any]]:
    content = studio.content()
    return [
        {
            "kind": kind,
            "id": entry.id,
            "mod": entry.mod.id,
            "name": content.text(kind, entry.id),
            "patched": entry.patched,
            "patched_by": sorted({write.mod for _, write in patches_to(content, entry)}),
        }
        for kind in content.kinds
        for entry in content.entries(kind).values()
    ]


@api.read
def history(studio: Studio, kind: str, id: str) -> dict[str, Any]:
    content = studio.content()
    entry = content.find(kind, id)
    return {
        "name": content.text(kind, entry.id),
        "id": entry.id,
        "parent": entry.parent,
        "fields": [
            {"path": path, "writes": list(map(_step, writes))} for path, writes in entry.history().items()
        ],
    }


@api.read
def bounds(studio: Studio) -> list[dict[str, Any]]:
    content = studio.content()
    return studio.cached("mods.bounds", lambda: [_bound(content, each) for each in find_bounds(content)])


@api.read
def source(studio: Studio, file: str) -> str:
    """The text of a file that `overview` lists. The name is looked up, never opened."""
    if file not in (files := _files(studio)):
        raise Refusal(messages.text("no_file", file=file))
    found = files[file][1]
    if isinstance(found, str):
        return found
    if found.size > _LARGEST_MIB * 2**20:
        raise Refusal(messages.text("too_long", file=file, limit=_LARGEST_MIB))
    return found.read_bytes().decode("utf-8-sig", "replace")


def _bound(content: Content, bound: Bound) -> dict[str, Any]:
    budgets = content.game.budgets if content.game else ()
    limits = [each.at_most for each in budgets if (each.effect, each.per) == (bound.effect, bound.per)]
    budget = min(limits, default=None)
    return bound.to_json() | {
        "budget": budget,
        "over": budget is not None and (bound.at_most is None or bound.at_most > budget),
        "parts": [
            {"kind": e.kind, "id": e.id, "name": content.text(e.kind, e.id), "gives": bound.parts[e.id]}
            for e in bound.entries
        ],
    }


def _content(studio: Studio) -> Content | None:
    try:
        return studio.content()
    except LoadError:
        return None


def _diagnostics(studio: Studio) -> tuple[Diagnostic, ...]:
    """What `modwright check` would report now."""

    def check() -> tuple[Diagnostic, ...]:
        content = _content(studio)
        if content and not content.skipped:
            return content.diagnostics
        try:
            found = studio.load(studio.request.mods).diagnostics
        except LoadError as error:
            found = error.diagnostics
        # Why a mod with no error of its own is lost is said only by the load that skipped it.
        blamed = {each.mod for each in found if each.severity == "error"}
        rest = [each for each in (content.diagnostics if content else ()) if each.mod not in blamed]
        told = set(map(str, found))
        rest = [each for each in rest if str(each) not in told]
        return (
            *found,
            *(each for each in rest if each.severity == "error" or each.code == "dependency-skipped"),
        )

    return studio.cached("mods.diagnostics", check)


def _described(mod: Mod, content: Content) -> dict[str, Any]:
    manifest = mod.manifest
    return {
        "id": mod.id,
        "version": mod.version,
        "name": content.mod_names[mod.id],
        "description": manifest.description,
        "authors": manifest.authors,
        "path": str(mod.root),
        "depends": manifest.depends,
        "optional": manifest.optional,
        "conflicts": manifest.conflicts,
        "after": [name for name in content.mods if name in mod.declares and name != mod.id],
        "entries": sum(e.mod is mod for kind in content.kinds for e in content.entries(kind).values()),
    }


def _changes(content: Content) -> Iterator[dict[str, Any]]:
    """Each field that a mod changed in another's entry, and each entry that was disabled."""
    for kind in content.kinds:
        for entry in content.entries(kind).values():
            changed = {path for path, write in patches_to(content, entry) if write.mod != entry.mod.id}
            for path, writes in entry.history().items() if changed else ():
                if path in changed:
                    name, steps = content.text(kind, entry.id), list(map(_step, writes))
                    yield {"kind": kind, "id": entry.id, "name": name, "path": path, "writes": steps}
        for entry in content.disabled(kind).values():
            if entry.disabled_at:
                step = _step(Write("disable", entry.disabled_at, None, (0, 0)))
                yield {"kind": kind, "id": entry.id, "name": entry.id, "path": None, "writes": [step]}


def _step(write: Write) -> dict[str, Any]:
    position = write.place.locate()
    return {
        "operation": write.operation,
        "value": None if write.value is None else as_toml(write.value),
        "mod": write.mod,
        "file": write.place.file.path,
        "line": position and position.line,
    }


def _files(studio: Studio) -> Mapping[str, tuple[str | None, ModPath | str]]:
    """By name: the loaded mods' text files, and every file that a diagnostic points into."""
    content = _content(studio)
    files: dict[str, tuple[str | None, ModPath | str]] = {}
    for mod in content.mods.values() if content else ():
        texts = (path for path in mod.root.walk() if path.name.lower().endswith(_TEXT_SUFFIXES))
        files |= {str(path): (mod.id, path) for path in texts}
    found: list[Diagnostic] = [*_diagnostics(studio), *(content.diagnostics if content else ())]
    for part in (part for diagnostic in found for part in (diagnostic, *diagnostic.notes)):
        if part.place and part.place.file.text:
            files[part.place.file.path] = part.mod, part.place.file.text
    return files
