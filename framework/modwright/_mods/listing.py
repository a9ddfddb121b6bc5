"""What a menu of mods is drawn from."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from .._content.content import Content
from .._diagnostics.findings import Diagnostic, LoadError
from .._embedding.choices import Choices, without_list_folder
from .._embedding.loading import Changes, snapshot_of
from .._load.cache import Cache
from .._load.copies import Copies
from .._load.discover import Candidate
from .._load.manifest import BASE
from .._load.parse import ParsedMod, parse_mod
from .._load.pipeline import Arguments
from .._load.settings import Setting, Value, chosen_values
from .wording import wording

State = Literal["on", "off", "skipped"]


@dataclass(frozen=True)
class ListedMod:
    """A mod that was found, whether or not it loads."""

    id: str
    name: str
    version: str
    description: str
    authors: tuple[str, ...]
    path: str
    state: State
    """`skipped` if it is not off, and yet cannot load."""
    depends: tuple[str, ...]
    needed_by: tuple[str, ...]
    diagnostics: tuple[Diagnostic, ...]
    """For one that is off: what it would get with every mod on."""
    settings: Mapping[str, Setting]
    setting_values: Mapping[str, Value]

    def to_json(self, lang: str = "en") -> dict[str, Any]:
        """The form that `modwright mods list --format json` prints."""
        plain = ("id", "name", "version", "description", "authors", "path", "state", "depends", "needed_by")
        return {key: getattr(self, key) for key in plain} | {
            "is_base": self.id == BASE,
            "enabled": self.state != "off",
            "diagnostics": [found.to_json() for found in self.diagnostics],
            "settings": [
                _setting_json(setting, self.setting_values[name], lang)
                for name, setting in self.settings.items()
            ],
        }


def _setting_json(setting: Setting, value: Value, lang: str) -> dict[str, Any]:
    kind = setting.type.kind
    words = () if kind == "number" else setting.choices
    return {
        "name": setting.name,
        "label": setting.text("name", lang),
        "desc": setting.text("desc", lang),
        "type": kind,
        "range": [setting.type.low, setting.type.high] if kind == "number" else None,
        "choices": [{"value": word, "label": value_label(setting, word, lang)} for word in words],
        "default": setting.default,
        "value": value,
    }


def value_label(setting: Setting, value: Value, lang: str) -> str:
    """A setting's value as a player reads it."""
    if isinstance(value, bool):
        return wording.text("state.on" if value else "state.off").render(lang)
    return setting.text(f"labels.{value}", lang) if isinstance(value, str) else str(value)


@dataclass(frozen=True)
class ModListing:
    """Every mod that was found."""

    mods: Mapping[str, ListedMod]
    """By id: those that load in their order, then the others."""
    diagnostics: tuple[Diagnostic, ...]
    """Those that belong to none of the mods, such as a fault in the list."""

    def to_json(self, lang: str = "en") -> dict[str, Any]:
        """The form that `modwright mods list --format json` prints."""
        return {
            "diagnostics": [found.to_json() for found in self.diagnostics],
            "mods": [mod.to_json(lang) for mod in self.mods.values()],
        }


def listing_of(
    found: Sequence[Candidate], choices: Choices, arguments: Arguments, cache: Cache
) -> ModListing:
    """Raises LoadError for a fault in base or in a plugin."""
    found_base = arguments.find_base(cache)

    def load(choices: Choices) -> Content:
        snapshot = snapshot_of(list(found), found_base, arguments, Changes(choices), cache)
        if not (snapshot.content and snapshot.ok):
            raise LoadError(snapshot.diagnostics)
        return snapshot.content

    content = load(choices)
    with_all_on = load(replace(choices, off=set())) if content.off else content
    base = parse_mod(found_base[0], cache) if found_base else None
    copies = Copies([parse_mod(each, cache) for each in without_list_folder(found, choices.path)], base)
    parsed = {name: _loaded_copy(content, copies.by_id[name]) for name in sorted(copies.by_id)}
    mods = {}
    for name in dict.fromkeys([*content.mods, *parsed]):
        mod, manifest = parsed[name], parsed[name].manifest
        state: State = "on" if name in content.mods else "off" if name in content.off else "skipped"
        diagnostics = (with_all_on if state == "off" else content).diagnostics
        mods[name] = ListedMod(
            id=name,
            name=content.mod_names[name],
            version=manifest.version if manifest else "",
            description=mod.text("description", arguments.lang),
            authors=manifest.authors if manifest else (),
            path=mod.path,
            state=state,
            depends=tuple(mod.depends),
            needed_by=tuple(other for other in parsed if name in parsed[other].depends),
            diagnostics=tuple(each for each in diagnostics if each.mod == name),
            settings=mod.settings,
            setting_values=chosen_values(mod, choices.settings, []),
        )
    return ModListing(mods, tuple(each for each in content.diagnostics if each.mod not in mods))


def _loaded_copy(content: Content, copies: list[ParsedMod]) -> ParsedMod:
    """The newest, unless an older one loads in its place."""
    loaded = content.mods.get(copies[0].id)
    return next((mod for mod in copies if loaded and mod.root == loaded.root), copies[0])
