"""Differences that only players who change a setting would meet."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

import modwright
from modwright import Content, Mod, Plugins, render
from modwright.files import as_toml

from ..wording import messages
from .change import Change
from .comparison import Comparison, Difference


def compare_other_values(comparison: Comparison, plugins: Plugins) -> None:
    """Add what differs when one setting at a time has another value; of a number, its lowest and highest."""
    added = {(each.kind, each.id) for each in comparison.differences if each.change == "added"}
    known = set(map(_identity, comparison.differences))
    for mod, name, value in _other_values(comparison.old, comparison.new):
        old, new = (_with(each, plugins, mod, name, value) for each in (comparison.old, comparison.new))
        other = Comparison(old, new)
        comparison.findings += other.findings
        heading = Change("setting", messages.text("changes.setting", name=f"{mod}.{name} = {as_toml(value)}"))
        for each in other.differences:
            if _identity(each) not in known and (each.kind, each.id) not in added:
                known.add(_identity(each))
                comparison.differences.append(replace(each, details=[heading, *each.details]))


def _other_values(old: Content, new: Content) -> Iterator[tuple[str, str, object]]:
    for mod in new.mods.values():
        if mod.id not in old.mods or old.mods[mod.id].sha256 == mod.sha256:
            continue
        for name, setting in mod.settings.items():
            values = setting.choices
            if setting.type.kind == "number":
                values = [setting.type.low, setting.type.high]
            yield from ((mod.id, name, value) for value in values if value != mod.setting_values[name])


def _with(content: Content, plugins: Plugins, mod: str, name: str, value: object) -> Content:
    """A release that lacks the setting or the value keeps its default."""
    settings: dict[str, dict[str, object]] = {
        each.id: dict(each.setting_values) for each in content.mods.values()
    }
    settings[mod][name] = value
    paths = [_path(each) for each in content.mods.values() if each.id != "base"]
    base = content.mods.get("base")
    is_bundled = base is not None and base.root.disk == modwright.bundled_mods() / "base"
    return modwright.load(
        paths,
        on_error="skip",
        base=is_bundled or (_path(base) if base else False),
        plugins=plugins,
        lang=content.lang,
        settings=settings,
    )


def _path(mod: Mod) -> str:
    return str(mod.root.disk or mod.root.archive)


def _identity(difference: Difference) -> object:
    details = tuple(render(detail.text) for detail in difference.details)
    return difference.kind, difference.id, difference.change, details
