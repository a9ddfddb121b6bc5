"""The rules of drops that a model cannot state, judged on the merged content."""

from collections.abc import Iterator, Mapping
from typing import Any

from modwright import Content, Entry, Finding, Refusal

from .content import covered_ids, imported_data, in_play, last_write
from .model import DropBalance, DropList, DropRule
from .modes import (
    EDITABLE_WITHOUT_HANDLER,
    GOLD,
    MAX_ATTEMPTS,
    MAX_JOINED_ENTRIES,
    MILLION,
    DropMode,
    Modes,
    gather_modes,
    unknown_mode,
)
from .wording import messages

_PART_OF_KEY = {
    "source": "source",
    "source_type": "source",
    "mode": "mode",
    "item": "item",
    "list": "list",
    "rates": "rates",
    "attempts": "counts",
    "cap": "counts",
    "level_min": "levels",
    "level_max": "levels",
    "job": "job",
}
_READER_OF_KEY = {"list": "inline", "lists": "shared"}


def check_drops(content: Content) -> Iterator[Finding]:
    try:
        modes = gather_modes(content.plugins)
    except Refusal as refusal:
        yield from refusal.findings
        return
    originals = imported_data(content, "drop_rule")
    for id, entry in content.entries("drop_rule").items():
        # The loader has judged what was imported, by what the game itself tolerates.
        if id not in originals or entry.patched:
            yield from _check_rule(entry, originals.get(id, {}), modes)
    for id, entry in content.disabled("drop_rule").items():
        if id in originals and "structure" not in _editable(originals[id]["mode"], modes):
            yield messages.finding(
                "locked-drop-record.disabled", entry.disabled_at, mode=originals[id]["mode"]
            )
    yield from _check_joined(content)
    yield from _check_numbered_items(content)
    # Where no mod that it can see defines items, a mod's item names are the game's own business.
    definers = {entry.mod for entry in content.entries("item").values()}
    judged = {mod for mod in content.mods.values() if any(map(mod.builds_on, definers))}
    for kind in ("drop_rule", "drop_list", "drop_balance"):
        yield from _check_covered(content, kind)
        for entry in content.entries(kind).values() if content.is_complete("item") else ():
            if entry.mod in judged:
                yield from _check_items(content, entry)


def _editable(mode: int | str, modes: Modes) -> frozenset[str]:
    return modes[mode].editable if mode in modes else EDITABLE_WITHOUT_HANDLER


def _check_rule(entry: Entry[DropRule], original: Mapping[str, Any], modes: Modes) -> Iterator[Finding]:
    rule = entry.value
    if original:
        now = rule.model_dump(mode="json")
        for key, part in _PART_OF_KEY.items():
            if now[key] != original[key] and part not in _editable(original["mode"], modes):
                place = entry.blame((key,))
                yield messages.finding("locked-drop-record.patched", place, key=key, mode=original["mode"])
    if rule.level_min > rule.level_max:
        place = entry.blame(("level_min",), ("level_max",))
        yield messages.finding("drop-level-gate", place, low=rule.level_min, high=rule.level_max)
    mode = modes.get(rule.mode)
    if mode is None:
        if isinstance(rule.mode, str):
            yield unknown_mode(rule.mode, modes, entry.place("mode"))
        elif rule.mode != original.get("mode"):
            yield messages.finding("unknown-drop-mode.kept", entry.place("mode"), token=rule.mode)
        return
    yield from _check_keys(entry, mode, original)
    for difficulty, rate in enumerate(rule.rates):
        if rate > MILLION and rate not in original.get("rates", ()):
            yield messages.finding("idle-drop-rule.certain", entry.place("rates", difficulty), rate=rate)
            break
    is_gold = rule.item == GOLD and mode.reads == "item"
    if not is_gold and (count := max(rule.attempts)) > max(MAX_ATTEMPTS, *original.get("attempts", [0])):
        place = entry.place("attempts", rule.attempts.index(count))
        yield messages.finding("out-of-range.attempts", place, count=count, most=MAX_ATTEMPTS)
    yield from mode.check(rule, entry.place())


def _check_keys(entry: Entry[DropRule], mode: DropMode, original: Mapping[str, Any]) -> Iterator[Finding]:
    rule = entry.value
    strays = [key for key in _READER_OF_KEY if key != mode.reads and getattr(rule, key)]
    for key in strays:
        place = entry.blame((key,), ("mode",))
        yield messages.finding(
            "drop-mode-key.unused", place, mode=mode.name, key=key, reader=_READER_OF_KEY[key]
        )
    if strays or (original.get("mode") == mode.name and original[mode.reads] == []):
        return
    if getattr(rule, mode.reads) in (None, ()):
        place = entry.blame((mode.reads,), ("mode",))
        yield messages.finding("drop-mode-key", place, mode=mode.name, key=mode.reads)
    elif rule.list and not any(weighted.weight for weighted in rule.list) and rule.item is None:
        yield messages.finding("idle-drop-rule", entry.place("list"))


def _check_joined(content: Content) -> Iterator[Finding]:
    sizes, joined = {id: len(pool.list) for id, pool in content.all("drop_list").items()}, 0
    for entry in content.entries("drop_rule").values():
        joined += sum(sizes.get(id, 0) for id in entry.value.lists)
        if joined > MAX_JOINED_ENTRIES:
            yield messages.finding("out-of-range.joined", entry.place("lists"), most=MAX_JOINED_ENTRIES)
            return


def _check_covered(content: Content, kind: str) -> Iterator[Finding]:
    entries, disabled = content.entries(kind), content.disabled(kind)
    for id, mod in covered_ids(content, kind).items():
        if id in disabled:
            yield messages.finding("idle-drop-rule.replaced", disabled[id].disabled_at, mod=mod)
        elif id in entries and entries[id].patched:
            place = last_write(entries[id])
            if place.file.mod != mod and place.file.mod != entries[id].mod.id:
                yield messages.finding("idle-drop-rule.replaced", place, mod=mod)


def _check_numbered_items(content: Content) -> Iterator[Finding]:
    """A loader may import items under the game's numbers. The kernel sees no reference in a number."""
    in_game = {id.partition(":")[2] for id in content.entries("item")}
    disabled = {}
    for id, item in content.disabled("item").items():
        name = id.partition(":")[2]
        if name.isdecimal() and name not in in_game:
            disabled[int(name)] = item
    for kind in ("drop_rule", "drop_list") if disabled else ():
        for id in in_play(content, kind):
            for number in _named_items(content.entries(kind)[id]).values():
                if isinstance(number, int) and number in disabled:
                    place = disabled[number].disabled_at
                    yield messages.finding("dangling-reference.item_number", place, item=number, id=id)


def _named_items(entry: Entry[Any]) -> dict[tuple[str | int, ...], object]:
    named: dict[tuple[str | int, ...], object] = {("item",): getattr(entry.value, "item", None)}
    return named | {("list", at, "item"): row.item for at, row in enumerate(getattr(entry.value, "list", ()))}


def _check_items(content: Content, entry: Entry[DropRule | DropList | DropBalance]) -> Iterator[Finding]:
    items = content.entries("item")
    for path, item in _named_items(entry).items():
        if isinstance(item, str) and item not in items and item not in content.disabled("item"):
            yield messages.finding("unknown-drop-item", entry.place(*path), name=item, near=items)
