"""Stage 3: check that the mods fit together, and put them in load order."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from packaging.version import Version

from .._content.mod import Mod
from .._diagnostics.findings import Finding
from .._diagnostics.source import Place
from .._plugins.manager import Plugins
from .assets import named_files
from .cache import Cache
from .game import check_game
from .manifest import BASE
from .parse import ParsedMod
from .requirements import check_manifest, check_plugins
from .settings import Chosen, chosen_values
from .sort import Graph, in_load_order
from .versions import parse_version


class Ordered(NamedTuple):
    mods: list[tuple[Mod, ParsedMod]]
    unreadable: set[str]
    """Mods whose entries are not all known. That is reported already, so references to them are not."""


def age(mod: ParsedMod) -> tuple[Version, ...]:
    version = parse_version(mod.manifest.version) if mod.manifest else None
    return (version,) if version else ()


def order(
    mods: Mapping[str, ParsedMod], plugins: Plugins, chosen: Chosen, cache: Cache, findings: list[Finding]
) -> Ordered:
    """Dependencies first, ties by id."""
    result = Ordered([], set())
    after: dict[str, dict[str, Place | None]] = {}
    for mod in mods.values():
        if _can_load(mod, mods, plugins, findings, result.unreadable):
            after[mod.id] = _declared(mod)
        else:
            result.unreadable.add(mod.id)
    graph = {name: {d: place for d, place in after[name].items() if d in after} for name in sorted(after)}
    # Being loaded after a mod that asked for it is no choice of one's own, and so no dependency.
    imposed = _impose(graph, mods)
    loaded: dict[str, Mod] = {}
    for rank, name in enumerate(in_load_order(graph, findings)):
        parsed = mods[name]
        assert parsed.manifest and parsed.root and parsed.place
        closure = 1 << rank
        for dependency in graph[name]:
            if (name, dependency) not in imposed:
                closure |= loaded[dependency]._closure
        manifest = parsed.manifest
        declared = frozenset(after[name])
        # It stays the same mod while only the text of its other files changes, so its entries can too.
        values = chosen_values(parsed, chosen, findings)
        options = (parsed, *values.values()) if values else None
        key = "mod", parsed.place.file, rank, closure, declared, frozenset(parsed.stamps), options
        loaded[name] = cache.get(key) or Mod(
            name,
            manifest.version,
            manifest,
            parsed.root,
            parsed.place,
            rank,
            declared,
            closure,
            parsed.settings,
            values,
        )
        loaded[name]._follow(parsed.root, partial(named_files, parsed, plugins))
        cache.put(key, loaded[name])
        result.mods.append((loaded[name], parsed))
    return result


def _can_load(
    mod: ParsedMod,
    mods: Mapping[str, ParsedMod],
    plugins: Plugins,
    findings: list[Finding],
    unreadable: set[str],
) -> bool:
    """Report what is wrong with a mod's files and manifest, and say whether its entries can still be read."""
    if not (mod.manifest and mod.place):
        findings += mod.findings
        return False
    wrong_game = list(check_game(mod.manifest, mod.place, plugins))
    if wrong_game:
        findings += wrong_game
        return False
    findings += mod.findings
    findings += check_manifest(mod.id, mod.manifest, mod.place, mods, plugins)
    if mod.incomplete:
        unreadable.add(mod.id)
    unreadable.update(name for name in mod.manifest.depends if name not in mods)
    # Without its plugin, every use of the plugin's terms would be one more error.
    lacking = list(check_plugins(mod.manifest, mod.place, plugins))
    findings += lacking
    return not lacking


def _impose(graph: Graph, mods: Mapping[str, ParsedMod]) -> set[tuple[str, str]]:
    """Add the steps that `load_before` asks for. Returns them, each as the later mod and the earlier."""
    imposed = set()
    for name in graph:
        manifest, place = mods[name].manifest, mods[name].place
        assert manifest and place
        for later in manifest.load_before:
            if later in graph and later != name and name not in graph[later]:
                graph[later][name] = place.inside("load_before", later).key()
                imposed.add((later, name))
    return imposed


def _declared(mod: ParsedMod) -> dict[str, Place | None]:
    manifest, place = mod.manifest, mod.place
    assert manifest and place
    after: dict[str, Place | None] = {BASE: None}
    after |= {patch.if_mod: at.inside("if_mod") for at, patch in mod.patches if patch.if_mod}
    after |= {name: place.inside("optional", name).key() for name in manifest.optional}
    after |= {name: place.inside("depends", name).key() for name in manifest.depends}
    if mod.id not in manifest.depends:
        after.pop(mod.id, None)
    return after
