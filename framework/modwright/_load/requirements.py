"""What a manifest asks for: other mods, plugins, and warnings to allow."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any

from packaging.version import InvalidVersion, Version

from .._diagnostics.findings import Finding
from .._diagnostics.messages import messages
from .._diagnostics.source import Place
from .._plugins.manager import Plugins
from .manifest import BASE, Manifest
from .parse import ParsedMod


def check_manifest(
    name: str, manifest: Manifest, place: Place, mods: Mapping[str, ParsedMod], plugins: Plugins
) -> Iterator[Finding]:
    if manifest.version and parse_version(manifest.version) is None:
        yield messages.finding("invalid-version", place.inside("version"), name=manifest.version)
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
    for table in ("depends", "optional", "conflicts"):
        for other, wanted in getattr(manifest, table).items():
            at = place.inside(table, other)
            present = mods.get(other)
            found = present.manifest.version if present and present.manifest else ""
            values: dict[str, Any] = {"mod": manifest.id, "name": other, "wanted": wanted, "found": found}
            fits = _fits(found, wanted)
            if fits is None:
                yield messages.finding("invalid-version.range", at, name=wanted)
            elif not present:
                if table == "depends":
                    near = [name for name in mods if name != manifest.id]
                    yield messages.finding("missing-dependency", at.key(), near=near, **values)
            elif table == "conflicts":
                if fits and other != manifest.id:
                    yield messages.finding("mod-conflict", at.key(), **values)
            elif not fits:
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
        if (fits := _fits(found, wanted)) is None:
            yield messages.finding("invalid-version.range", at, name=wanted)
        elif not info:
            key = "missing-plugin.left_out" if name in plugins._installed else "missing-plugin"
            yield messages.finding(key, at.key(), near=plugins.loaded, **values)
        elif not fits:
            yield messages.finding("version-mismatch.plugin", at, **values)


def parse_version(text: str) -> Version | None:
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
        return (found := parse_version(version)) is None or specifiers.contains(found, prereleases=True)
    except ValueError:
        return None
