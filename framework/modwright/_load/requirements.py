"""What a manifest asks for: other mods, plugins, and warnings to allow."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from .._diagnostics.findings import Finding
from .._diagnostics.messages import messages
from .._diagnostics.source import Place
from .._plugins.manager import Plugins
from .._vocabulary.game import EVERY_PLUGIN
from .manifest import BASE, Manifest
from .parse import ParsedMod
from .versions import ambiguous_version, fits, parse_version


def check_manifest(
    name: str, manifest: Manifest, place: Place, mods: Mapping[str, ParsedMod], plugins: Plugins
) -> Iterator[Finding]:
    if manifest.version and parse_version(manifest.version) is None:
        yield messages.finding("invalid-version", place.inside("version"), name=manifest.version)
    yield from _ambiguities(manifest, place)
    yield from check_other_mods(manifest, place, mods)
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


def check_other_mods(manifest: Manifest, place: Place, mods: Mapping[str, ParsedMod]) -> Iterator[Finding]:
    for table in ("depends", "optional", "load_before", "conflicts"):
        for other, wanted in getattr(manifest, table).items():
            at = place.inside(table, other)
            present = mods.get(other)
            found = present.manifest.version if present and present.manifest else ""
            values: dict[str, Any] = {"mod": manifest.id, "name": other, "wanted": wanted, "found": found}
            is_in_range = fits(found, wanted)
            if is_in_range is None:
                yield messages.finding("invalid-version.range", at, name=wanted)
            elif not present:
                if table == "depends":
                    near = [name for name in mods if name != manifest.id]
                    yield messages.finding("missing-dependency", at.key(), near=near, **values)
            elif table == "conflicts":
                if is_in_range and other != manifest.id:
                    yield messages.finding("mod-conflict", at.key(), **values)
            elif not is_in_range:
                yield messages.finding("version-mismatch", at, **values)


def check_plugins(manifest: Manifest, place: Place, plugins: Plugins) -> Iterator[Finding]:
    for name, wanted in manifest.plugins.items():
        at = place.inside("plugins", name)
        spelled = name.lower().replace("_", "-")
        info = plugins.loaded.get(name) or next(
            (p for p in plugins.loaded.values() if (p.package or "").lower().replace("_", "-") == spelled),
            None,
        )
        found = (info and info.version) or ""
        values: dict[str, Any] = {"mod": manifest.id, "name": name, "wanted": wanted, "found": found}
        is_in_range = fits(found, wanted)
        if is_in_range is None:
            yield messages.finding("invalid-version.range", at, name=wanted)
        elif not info:
            key = "missing-plugin.left_out" if name in plugins._left_out else "missing-plugin"
            if plugins.game and EVERY_PLUGIN not in plugins.game.plugins:
                key = "missing-plugin.not_in_game"
            yield messages.finding(key, at.key(), near=plugins.loaded, **values)
        elif not is_in_range:
            yield messages.finding("version-mismatch.plugin", at, **values)


def _ambiguities(manifest: Manifest, place: Place) -> Iterator[Finding]:
    written: dict[tuple[str, ...], str] = {("version",): manifest.version}
    for table in ("depends", "optional", "load_before", "conflicts", "plugins"):
        written |= {(table, other): wanted for other, wanted in getattr(manifest, table).items()}
    for path, text in written.items():
        if version := ambiguous_version(text):
            at = place.inside(*path)
            yield messages.finding(
                "ambiguous-version", at, name=text, release=version.base_version, post=version
            )
