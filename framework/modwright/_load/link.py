"""Stage 7: every reference must lead to an entry that is in the game."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from .._content.entry import Entry
from .._content.model import Asset, Ref
from .._diagnostics.findings import Finding, Note
from .._diagnostics.messages import messages
from .._diagnostics.source import Place
from .declarations import Declarations
from .shape import Shape


class Linker(NamedTuple):
    """What a model's own linker may do while it rewrites one entry's data."""

    declarations: Declarations
    entry: Entry[Any]
    references: list[tuple[str, str, Place]]
    """Checked by `link_references`, once it is known which entries are in the game."""

    def reference(self, kind: str, text: str, place: Place) -> str:
        """The full id that a reference written at a place means."""
        target = self.declarations.resolve(Ref(kind), text, place)
        self.references.append((kind, target, place))
        return target

    def asset(self, asset: Asset, text: str, place: Place) -> str:
        """The full name of the file that a path written at a place means."""
        return self.declarations.resolve(asset, text, place)

    def report(self, finding: Finding) -> None:
        self.declarations.findings.append(finding)


EntryLinker = Callable[[dict[str, Any], Linker], dict[str, Any]]


def link_references(declarations: Declarations, references: Iterable[tuple[str, str, Place]]) -> None:
    for kind, target, place in references:
        if (kind, target) in declarations.disabled or target not in declarations.entries.get(kind, ()):
            report_unusable(declarations, kind, target, place)


def link(declarations: Declarations, entry: Entry[object], shape: Shape) -> None:
    merged = entry._merged
    # A cached entry's targets still exist, or it would have been merged again.
    if merged.targets is not None and declarations.disabled.keys().isdisjoint(merged.targets):
        return
    targets, all_usable = [], True
    for ref, target, path in shape.references(merged.data):
        if isinstance(ref, Asset):
            continue
        targets.append((ref.kind, target))
        is_known = target in declarations.entries.get(ref.kind, ())
        if (ref.kind, target) in declarations.disabled or (ref.required and not is_known):
            all_usable = False
            place = entry.place(*path)
            report_unusable(declarations, ref.kind, target, place.key() if path[-1] == target else place)
    merged.targets = tuple(targets) if all_usable else None


def check_reference(
    declarations: Declarations, kind: str, text: str, place: Place
) -> tuple[str, list[Finding]]:
    with declarations.collecting() as findings:
        target = declarations.resolve(Ref(kind), text, place)
        link_references(declarations, [(kind, target, place)])
    return target, findings


def report_unusable(declarations: Declarations, kind: str, target: str, place: Place) -> None:
    """Report a reference to an entry that is missing or disabled."""
    disabled_at = declarations.disabled.get((kind, target))
    if disabled_at is None:
        declarations.dangling(kind, target, place)
        return
    user, disabler = (declarations.mods[str(at.file.mod)] for at in (place, disabled_at))
    user_id = place._entry.id if place._entry else user.id
    # Only a mod that builds on the one that disabled the entry could have known.
    if disabled_at._is_patch() and not user.builds_on(disabler):
        key, place, note = "dangling-reference.disables", disabled_at, Note(messages.text("used_here"), place)
    else:
        key, note = "dangling-reference.disabled", Note(messages.text("disabled_here"), disabled_at)
    declarations.findings.append(messages.finding(key, place, notes=[note], name=target, id=user_id))
