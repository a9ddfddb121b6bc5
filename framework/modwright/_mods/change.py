"""What an edit of the player's mods did, and what else it affects."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from .._diagnostics.text import Text
from .folders import REMOVED
from .listing import ModListing, State
from .wording import wording


@dataclass(frozen=True)
class ModChange:
    """The result of a `ModList` edit."""

    listing: ModListing
    """The mods as they are afterwards."""
    changes: Mapping[str, tuple[State | None, State | None]]
    """Each mod whose state differs, with the one before and the one after. None is not installed."""
    moved: Mapping[Path, Path]
    """Where each file that was taken away is kept: a removed or replaced mod, or a damaged list."""
    notes: tuple[Text, ...]
    """All of it in sentences, for the player."""

    def to_json(self, lang: str = "en") -> dict[str, Any]:
        """The form that `--format json` prints."""
        return self.listing.to_json(lang) | {
            "changes": [
                {"id": name, "before": old, "after": new} for name, (old, new) in self.changes.items()
            ],
            "moved": [{"from": old.as_posix(), "to": new.as_posix()} for old, new in self.moved.items()],
            "notes": [note.render(lang) for note in self.notes],
        }


def change_between(
    before: ModListing,
    after: ModListing,
    subjects: Collection[str],
    notes: list[Text],
    moved: Mapping[Path, Path],
) -> ModChange:
    """`subjects` are the mods that the player named, whose state is told even if it is the same."""
    changes: dict[str, tuple[State | None, State | None]] = {}
    for name in dict.fromkeys([*subjects, *before.mods, *after.mods]):
        old, new = (listing.mods[name].state if name in listing.mods else None for listing in (before, after))
        if old != new:
            changes[name] = old, new
    told = dict.fromkeys([*subjects, *changes])
    states = [_state_note(before, after, name, name in subjects) for name in told]
    kept = [wording.text("kept", old=shown(old), new=shown(new)) for old, new in moved.items()]
    return ModChange(after, changes, moved, (*notes, *states, *_new_warnings(before, after), *kept))


def shown(path: Path) -> str:
    """A path for a note. Where the game is installed means nothing to a player in its menu."""
    if not path.is_absolute():
        return path.as_posix()
    return f"{REMOVED}/{path.name}" if path.parent.name == REMOVED else path.name


def _state_note(before: ModListing, after: ModListing, mod_id: str, is_subject: bool) -> Text:
    mod = after.mods.get(mod_id)
    if mod is None:
        return wording.text("now.removed", name=before.mods[mod_id].name)
    if mod.state != "skipped":
        return wording.text(f"{'now' if is_subject else 'also'}.{mod.state}", name=mod.name)
    errors = [found for found in mod.diagnostics if found.severity == "error"]
    needed = [after.mods[other] for other in mod.depends if other in after.mods]
    absent = [other for other in needed if other.state != "on"]
    if absent and not errors:
        return wording.text(f"needs.{absent[0].state}", name=mod.name, other=absent[0].name)
    reasons = errors or mod.diagnostics
    return wording.text("now.skipped", name=mod.name, reason=reasons[0].message if reasons else "")


def _new_warnings(before: ModListing, after: ModListing) -> Iterator[Text]:
    """Such as a conflict between two mods that are now both on."""
    known = set()
    for mod in before.mods.values():
        known |= {(mod.id, found.message) for found in mod.diagnostics if mod.state == "on"}
    for mod in after.mods.values():
        for found in mod.diagnostics:
            if mod.state == "on" and (mod.id, found.message) not in known:
                yield wording.text("warning", name=mod.name, text=found.message)
