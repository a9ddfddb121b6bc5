"""Stage 3: check that the mods fit together, and put them in load order."""

from __future__ import annotations

import heapq
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise
from typing import Any

from packaging.version import InvalidVersion, Version

from .._content import Mod
from .._findings import Finding, Note
from .._messages import messages
from .._plugins import Plugins
from .._source import Place
from .manifest import BASE, Manifest
from .parse import ParsedMod


@dataclass
class Ordered:
    mods: list[tuple[Mod, ParsedMod]] = field(default_factory=list)
    unreadable: set[str] = field(default_factory=set)
    """Mods whose entries are not all known. That is reported already, so references to them are not."""


def choose(
    mods: Sequence[ParsedMod], base: ParsedMod | None, findings: list[Finding]
) -> dict[str, ParsedMod]:
    """One mod for each id: the newest, where there are several."""
    chosen = {BASE: base} if base else {}
    named = sorted((mod for mod in mods if mod.place), key=lambda mod: mod.path)
    if len({mod.id for mod in named}) < len(named):
        named.sort(key=_age, reverse=True)
    for mod in named:
        assert mod.place
        if mod.id == BASE:
            if not base or _texts(mod) != _texts(base):
                findings.append(messages.finding("duplicate-mod.base", mod.place.inside("id")))
        elif first := chosen.get(mod.id):
            note = Note(messages.text("other_copy"), first.place and first.place.inside("id"))
            where: dict[str, Any] = {"first": first.path, "second": mod.path}
            findings.append(
                messages.finding("duplicate-mod", mod.place.inside("id"), notes=[note], name=mod.id, **where)
            )
        else:
            chosen[mod.id] = mod
    for mod in mods:
        if not mod.place and mod.id not in chosen and all(finding.mod for finding in mod.findings):
            chosen[mod.id] = mod
        elif not mod.place:
            findings += mod.findings
    return chosen


def _age(mod: ParsedMod) -> tuple[Version, ...]:
    version = _version(mod.manifest.version) if mod.manifest else None
    return (version,) if version else ()


def _texts(mod: ParsedMod) -> object:
    files = [file for file, _ in mod.documents] + [file for _, (file, _) in mod.locales]
    return mod.manifest, sorted(file.text for file in files), len(mod.findings)


def order(mods: Mapping[str, ParsedMod], plugins: Plugins, findings: list[Finding]) -> Ordered:
    """Dependencies first, ties by id."""
    result = Ordered()
    after: dict[str, dict[str, Place | None]] = {}
    for mod in mods.values():
        findings += mod.findings
        if mod.incomplete:
            result.unreadable.add(mod.id)
        if not (mod.manifest and mod.place):
            result.unreadable.add(mod.id)
            continue
        findings += _check_manifest(mod.id, mod.manifest, mod.place, mods, plugins)
        result.unreadable |= {name for name in mod.manifest.depends if name not in mods}
        # Without its plugin, every use of the plugin's terms would be one more error.
        if lacking := list(_check_plugins(mod.manifest, mod.place, plugins)):
            findings += lacking
            result.unreadable.add(mod.id)
        else:
            after[mod.id] = _declared(mod, mod.manifest, mod.place)
    graph = {name: {d: place for d, place in after[name].items() if d in after} for name in sorted(after)}
    loaded: dict[str, Mod] = {}
    for rank, name in enumerate(_sorted(graph, findings)):
        parsed = mods[name]
        assert parsed.manifest and parsed.root and parsed.place
        closure = 1 << rank
        for dependency in graph[name]:
            closure |= loaded[dependency]._closure
        manifest = parsed.manifest
        declared = frozenset(after[name])
        loaded[name] = Mod(
            name, manifest.version, manifest, parsed.root, parsed.place, rank, declared, closure
        )
        result.mods.append((loaded[name], parsed))
    return result


def _declared(mod: ParsedMod, manifest: Manifest, place: Place) -> dict[str, Place | None]:
    after: dict[str, Place | None] = {BASE: None}
    after |= {patch.if_mod: at.inside("if_mod") for at, patch in mod.patches if patch.if_mod}
    after |= {name: place.inside("optional", name).key() for name in manifest.optional}
    after |= {name: place.inside("depends", name).key() for name in manifest.depends}
    if mod.id not in manifest.depends:
        after.pop(mod.id, None)
    return after


def _sorted(graph: dict[str, dict[str, Place | None]], findings: list[Finding]) -> Iterator[str]:
    while True:
        sorter = TopologicalSorter(graph)
        try:
            sorter.prepare()
            break
        except CycleError as error:
            loop = error.args[1][:0:-1]
            steps = {(name, then): graph[name][then] for name, then in pairwise([*loop, loop[0]])}
            # A patch needs no particular order, so two mods may patch each other under `if_mod`.
            if soft := [
                step
                for step, place in steps.items()
                if place and place.path and place.path[-1] == "if_mod" and not place.on_key
            ]:
                name, then = min(soft)
                del graph[name][then]
                continue
            start = loop.index(max(name for (name, _), place in steps.items() if place))
            loop = [*loop[start:], *loop[: start + 1]]
            findings.append(
                messages.finding("cycle.mods", graph[loop[0]].pop(loop[1]), loop=" → ".join(loop))
            )
    ready: list[str] = []
    while sorter.is_active():
        for name in sorter.get_ready():
            heapq.heappush(ready, name)
        name = heapq.heappop(ready)
        sorter.done(name)
        yield name


def _check_manifest(
    name: str, manifest: Manifest, place: Place, mods: Mapping[str, ParsedMod], plugins: Plugins
) -> Iterator[Finding]:
    if manifest.version and _version(manifest.version) is None:
        yield messages.finding("invalid-version", place.inside("version"), name=manifest.version)
    for table in ("depends", "optional", "conflicts"):
        for other, wanted in getattr(manifest, table).items():
            at = place.inside(table, other)
            present = mods.get(other)
            found = present.manifest.version if present and present.manifest else ""
            values: dict[str, Any] = {"mod": name, "name": other, "wanted": wanted, "found": found}
            fits = _fits(found, wanted)
            if fits is None:
                yield messages.finding("invalid-version.range", at, name=wanted)
            elif not present:
                if table == "depends":
                    yield messages.finding(
                        "missing-dependency", at.key(), near=[m for m in mods if m != name], **values
                    )
            elif table == "conflicts":
                if fits and other != name:
                    yield messages.finding("mod-conflict", at.key(), **values)
            elif not fits:
                yield messages.finding("version-mismatch", at, **values)
    for table in ("ranges", "limits", "choices"):
        if name != BASE and getattr(manifest, table):
            yield messages.finding("base-only", place.inside(table).key(), name=table)
    for key, (low, high) in manifest.ranges.items():
        if low > high:
            yield messages.finding("invalid-value.range", place.inside("ranges", key), name=key)
    for code, reason in manifest.allow.items():
        at = place.inside("allow", code)
        if code not in plugins.codes:
            yield messages.finding("cannot-allow.unknown", at.key(), name=code, near=plugins.codes)
        elif (severity := plugins.codes[code].severity(code)) != "warning":
            yield messages.finding(f"cannot-allow.{severity}", at.key(), name=code)
        elif not reason.strip():
            yield messages.finding("cannot-allow.reason", at, name=code)


def _check_plugins(manifest: Manifest, place: Place, plugins: Plugins) -> Iterator[Finding]:
    for name, wanted in manifest.plugins.items():
        at = place.inside("plugins", name)
        spelled = name.lower().replace("_", "-")
        info = plugins.loaded.get(name) or next(
            (p for p in plugins.loaded.values() if (p.package or "").lower().replace("_", "-") == spelled),
            None,
        )
        found = (info and info.version) or ""
        values: dict[str, Any] = {"mod": manifest.id, "name": name, "wanted": wanted, "found": found}
        if (fits := _fits(found, wanted)) is None:
            yield messages.finding("invalid-version.range", at, name=wanted)
        elif not info:
            key = "missing-plugin.left_out" if name in plugins._installed else "missing-plugin"
            yield messages.finding(key, at.key(), near=plugins.loaded, **values)
        elif not fits:
            yield messages.finding("version-mismatch.plugin", at, **values)


def _version(text: str) -> Version | None:
    try:
        return Version(text)
    except InvalidVersion:
        return None


def _fits(version: str, wanted: str) -> bool | None:
    """None if the range is malformed. An unreadable version is reported elsewhere, and fits."""
    if wanted.strip() == "*":
        return True
    from packaging.specifiers import SpecifierSet

    try:
        specifiers = SpecifierSet(wanted)
        return (found := _version(version)) is None or specifiers.contains(found, prereleases=True)
    except ValueError:
        return None
