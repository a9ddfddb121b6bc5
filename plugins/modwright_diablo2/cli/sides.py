"""The two games that `d2 diff` compares: OLD and NEW, each laid over what lies below it.

What cannot be laid so is refused: a folder whose TreasureClassEx would replace the one that `--mods` patch, a
folder between two mods, and a mod that loads before the one that it should cover.
"""

from dataclasses import replace
from itertools import combinations
from pathlib import Path

from modwright import Content, LoadError, Mod, Refusal
from modwright.cli import language

from ..importer import LOADER
from ..tables import Tables
from ..wording import messages
from ..world import World
from .options import GameRequest

_CLASSES = "TreasureClassEx"


def open_sides(wanted: GameRequest, old: str, new: str) -> tuple[World, World]:
    folders = {path: Tables.of_folder(Path(path)) for path in (old, new) if not _is_mod(path)}
    common = _common(wanted, folders) if folders else None

    def alone(path: str) -> World:
        return _under(common, folders[path]) if common and path in folders else _with_mods(wanted, path)

    before = alone(old)
    try:
        if (after := alone(new)).is_whole:
            return before, after
    except LoadError as error:
        if not any(each.code == "missing-dependency" for each in error.diagnostics):
            raise
    if new in folders:
        return before, _under(before, folders[new])
    if old not in folders:
        return before, _with_mods(wanted, old, new)
    # A mod can lie over a folder only if that folder lies under every mod.
    after = _with_mods(replace(wanted, tables=(*wanted.tables, old)), new)
    if wanted.content():
        raise Refusal(messages.text("folder_between_mods", old=old, new=new))
    return before, after


def _is_mod(path: str) -> bool:
    place = Path(path)
    return place.suffix.lower() == ".zip" or any([*place.glob("mod.toml"), *place.glob("*/mod.toml")])


def _common(wanted: GameRequest, folders: dict[str, Tables]) -> World:
    """What --tables and --mods give, for these folders to lie over."""
    if not (content := wanted.content()):
        return World(Tables.open(wanted.tables), wanted.strings, language(), wanted.homes, wanted.season)
    world = wanted.game(content)._world
    is_patched = world.upgrades or world.tables.optional(_CLASSES).rows_patched
    for path, tables in folders.items():
        if is_patched and _CLASSES in tables:
            raise Refusal(messages.text("folder_hides_patches", path=path))
    return world


def _under(world: World, upper: Tables) -> World:
    upgrades = {} if _CLASSES in upper else world.upgrades
    return replace(world, tables=world.tables.under(upper), upgrades=upgrades)


def _with_mods(wanted: GameRequest, *paths: str) -> World:
    """The last path must come out on top, though it is the load that orders mods."""
    wanted = replace(wanted, mods=replace(wanted.mods, mods=(*wanted.mods.mods, *paths)))
    content = wanted.content()
    assert content
    _require_on_top(content, Path(paths[-1]).resolve())
    return wanted.game(content)._world


def _require_on_top(content: Content, place: Path) -> None:
    def is_there(mod: Mod) -> bool:
        return (mod.root.disk or mod.root.archive or Path()).resolve().is_relative_to(place)

    for first, second in combinations(content.imports(LOADER), 2):
        low, high = content.mods[first.mod], content.mods[second.mod]
        hides = set(first.data.own) & set(second.data.own)
        if hides and is_there(low) and not is_there(high) and not high.builds_on(low):
            raise Refusal(messages.text("mod_lies_under", low=low.id, high=high.id))
