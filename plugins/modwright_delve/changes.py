"""Telling a reviewer when a mod changes the game's own numbers, which no red line for items judges."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from modwright import Content, Definition, Entry, Finding, Place
from modwright.files import as_toml

from .settings import RULES_ID, Prize, Settings, base_settings
from .wording import messages

CODE = "game-numbers-changed"


def check_changes(content: Content) -> Iterator[Finding]:
    disabled = content.disabled("delve").get(RULES_ID)
    if disabled and disabled.disabled_at and disabled.disabled_at.file.mod != "base":
        yield messages.finding(f"{CODE}.disabled", disabled.disabled_at)
    entry = content.entries("delve").get(RULES_ID)
    if entry is None or not entry.patched:
        return
    own = base_settings(content, entry)
    for name in Settings.model_fields:
        old, new = getattr(own, name), getattr(entry.value, name)
        if name in Definition.model_fields or old == new:
            continue
        if isinstance(new, int):
            yield _changed(entry.blame((name,)), name, old, new)
        else:
            yield from _pool_changes(entry, name, old, new)


def _changed(place: Place, name: str, old: object, new: object) -> Finding:
    return messages.finding(CODE, place, name=name, old=as_toml(old), new=as_toml(new))


def _pool_changes(
    entry: Entry[Settings], pool: str, old: Sequence[Prize], new: Sequence[Prize]
) -> Iterator[Finding]:
    if len(old) == len(new):
        for index, (before, after) in enumerate(zip(old, new, strict=True)):
            for key, value in after:
                if value != getattr(before, key):
                    place = entry.blame((pool, index, key))
                    yield _changed(place, f"{pool}.{index}.{key}", getattr(before, key), value)
        return
    for prize in Counter(new) - Counter(old):
        place = entry.blame((pool, new.index(prize)))
        yield messages.finding(f"{CODE}.added", place, name=pool, prize=_written(prize))
    for prize in Counter(old) - Counter(new):
        yield messages.finding(f"{CODE}.removed", entry.blame((pool,)), name=pool, prize=_written(prize))


def _written(prize: Prize) -> str:
    return as_toml(prize.model_dump(exclude_unset=True))
