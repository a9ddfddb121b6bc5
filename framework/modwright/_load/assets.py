"""Assets: the pictures, sounds and fonts that content names. A loaded one is written `MOD:PATH`."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

from .._content.model import Asset
from .._diagnostics.findings import Finding
from .._diagnostics.messages import messages
from .._diagnostics.source import Place
from .._vocabulary.values import ValueType
from .files import ModPath, backslash_notes, has_unmarked_names, leaves_root
from .manifest import BASE, ID
from .shape import shape_of

if TYPE_CHECKING:
    from .._content.content import Content
    from .._content.mod import Mod
    from .._plugins.manager import Plugins
    from .cache import Cache
    from .declarations import Declarations
    from .parse import ParsedMod

MAX_ASSET_BYTES = 32 * 2**20
SUFFIXES = {
    # No GIF, which Godot cannot read: a picture that passes must be one that every engine can show.
    "picture": (".png", ".jpg", ".jpeg", ".webp", ".bmp", ".svg"),
    "sound": (".ogg", ".opus", ".wav", ".mp3", ".flac"),
    "font": (".ttf", ".otf", ".woff", ".woff2"),
}
_ANY_SUFFIX = tuple(suffix for suffixes in SUFFIXES.values() for suffix in suffixes)


def split(mods: Mapping[str, Mod], text: str, writer: str) -> tuple[str, str]:
    """The mod that an asset lies in, and its path there."""
    owner, colon, path = text.partition(":")
    # One letter is a Windows drive, unless a mod has that id.
    if colon and (owner in mods or (len(owner) > 1 and ID.fullmatch(owner))):
        return owner, path
    return writer, text


def path_within(root: ModPath, file: ModPath) -> str:
    """As the file is really spelled, and the same on every system."""
    return unicodedata.normalize("NFC", "/".join(file.parts[len(root.parts) :]))


def find_asset(mods: Mapping[str, Mod], asset: Asset, text: str, writer: str) -> str | None:
    """The full name of a usable asset."""
    owner, path = split(mods, text, writer)
    if owner not in mods or leaves_root(path):
        return None
    file = mods[owner].root / path
    if file.is_file() and _has_suffix(file.name, asset) and file.size <= MAX_ASSET_BYTES:
        return f"{owner}:{path_within(mods[owner].root, file)}"
    return None


def why_unusable(mods: Mapping[str, Mod], asset: Asset, text: str, place: Place, cache: Cache) -> Finding:
    owner, path = split(mods, text, str(place.file.mod))
    if owner not in mods and path.startswith("//"):
        # An address, such as https://… or Godot's res://…, and not the name of a mod.
        return messages.finding("path-escape", place, name=text)
    if owner not in mods:
        return messages.finding("missing-asset.mod", place, name=text, other=owner)
    if leaves_root(path):
        return messages.finding("path-escape", place, name=text)
    root = mods[owner].root
    file = root / path
    if file.is_file():
        if not _has_suffix(file.name, asset):
            return messages.finding("invalid-asset", place, name=path, valid=_suffixes(asset))
        return messages.finding("invalid-asset.size", place, name=path, limit=MAX_ASSET_BYTES // 2**20)
    if BASE in mods and find_asset(mods, asset, path, BASE):
        return messages.finding("missing-asset.base", place, name=path, mod=owner)
    near = cache.recall(("assets", root, asset.media), lambda: _files_for(asset, root))
    key = "missing-asset.zip_names" if has_unmarked_names(root) and not path.isascii() else "missing-asset"
    return messages.finding(key, place, name=path, mod=owner, near=near, notes=backslash_notes(path))


def _files_for(asset: Asset, root: ModPath) -> list[str]:
    return [path_within(root, each) for each in root.walk() if _has_suffix(each.name, asset)]


def _suffixes(asset: Asset) -> tuple[str, ...]:
    return SUFFIXES[asset.media] if asset.media else _ANY_SUFFIX


def _has_suffix(name: str, asset: Asset) -> bool:
    return name.lower().endswith(_suffixes(asset))


def check_default_assets(declarations: Declarations) -> None:
    """The definition is read before base's files are known, so its defaults are looked up here."""
    for mod, parsed in declarations.ordered.mods[:1]:
        if mod.id != BASE or not parsed.definition:
            return
        for path, wanted in _asset_types(declarations.plugins):
            place = parsed.definition[0].toml(*path, "default")
            for name in _names(wanted.default):
                declarations.resolve(Asset(wanted.media), name, place)


def _asset_types(plugins: Plugins) -> Iterator[tuple[tuple[str, ...], ValueType]]:
    """Each field and argument that holds an asset, with its path in the definition."""
    for name, kind in plugins.kinds.items():
        for key, wanted in kind.fields.items():
            if wanted.kind == "asset":
                yield ("kind", name, "fields", key), wanted
    for name, effect in plugins.vocabulary.effects.items():
        for key, wanted in effect.arg_types.items():
            if wanted.kind == "asset":
                yield ("effect", name, "args", key), wanted


def _names(value: Any) -> list[str]:
    """An empty default means no file."""
    values = value if isinstance(value, list | tuple) else [value]
    return [each for each in values if each and isinstance(each, str)]


def used_assets(content: Content) -> set[str]:
    """The full name of each asset that the game may be asked for."""
    used: set[str] = set()
    arguments: dict[str, list[str]] = {}
    for (table, name, _, key), wanted in _asset_types(content.plugins):
        used.update(_names(wanted.default))
        if table == "effect":
            arguments.setdefault(name, []).append(key)
    for kind in filter(content.has, content.kinds):
        model = content.plugins.model(kind)
        if not model or not (arguments or shape_of(model).has_assets()):
            continue
        for entry in content.entries(kind).values():
            data = entry.as_written()
            used.update(name for ref, name, _ in shape_of(model).references(data) if isinstance(ref, Asset))
            for rule in data.get("rules", ()) if arguments and hasattr(model, "rule_set") else ():
                for effect in rule["do"]:
                    for key in arguments.get(effect["effect"], ()):
                        used.update(_names(effect.get(key)))
    return used


def named_files(mod: ParsedMod, plugins: Plugins) -> dict[str, ModPath]:
    """A mod's own files that it names as assets, by path.

    It goes by the text alone, so that it does not depend on which patches apply, or on other mods.
    """
    assert mod.root
    types = list(_asset_types(plugins))
    has_arguments = any(path[0] == "effect" for path, _ in types)

    def may_have_assets(kind: str) -> bool:
        model = plugins.model(kind) if kind in plugins.kinds else None
        return bool(model and (has_arguments or shape_of(model).has_assets()))

    written: list[Any] = [wanted.default for _, wanted in types] if mod.definition else []
    for _, document in mod.documents:
        written += [table for kind, table in document.items() if may_have_assets(kind)]
    written += [patch.model_dump() for _, patch in mod.patches if may_have_assets(patch.kind)]
    files = {}
    for text in _strings(written):
        if text.lower().endswith(_ANY_SUFFIX):
            file = mod.root / text.removeprefix(f"{mod.id}:")
            if file.is_file():
                files[path_within(mod.root, file)] = file
    return dict(sorted(files.items()))


def _strings(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list | tuple):
        for value in data.values() if isinstance(data, dict) else data:
            yield from _strings(value)
