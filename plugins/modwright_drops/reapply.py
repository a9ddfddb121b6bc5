"""Applying mods to files that may hold an earlier version of them.

What an earlier run wrote is taken back first, so applying twice equals applying the last version once.

It stops if a record that the earlier run added, or a list that it changed, has been edited since (unless
forced); if a mod of that run is neither given nor being removed; or if the imported table itself holds that
run's changes.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from modwright import Content, Finding, Imported, Refusal, SourceFile

from .applied import AppliedRun
from .comparison import differences
from .content import last_write, only_import
from .dnf.files import DropFiles
from .dnf.three_way import ConflictKind, with_edit
from .editor import Editor
from .merge import Applied, Merge
from .wording import messages

# Where the target has a number of its own, or a record of its own in place of ours, that stays.
_BLOCKING: tuple[ConflictKind, ...] = ("text", "removed_by_us")


@dataclass
class Outcome:
    applied: Applied
    warnings: list[Finding]
    taken_back: list[str]
    """The mods whose earlier changes were taken back."""


def write_back(
    content: Content, editor: Editor, *, force: bool = False, remove: Collection[str] = ()
) -> Outcome:
    """Make the mods' changes to their imported table in a draft, as one step of its history.

    The rules and balance of mods that build on the importing one are added, with the lists they use. The
    changes of the mods in `remove` are taken back. Raises Refusal, changing nothing, where the draft has its
    own change to a field; with `force` the mods win.
    """
    imported, draft = only_import(content), editor._draft
    mods, runs = _authors(content, imported), draft.applied_runs()
    earlier = _runs_to_take_back(runs, content, remove)
    with editor.step():
        start, start_files = draft.state, editor._files
        for run in reversed(earlier):
            _require_fresh_import(run, imported, editor)
            _take_back(run, editor, force)
        untouched = draft.state
        others = [run for run in runs if run not in earlier]
        merge = Merge(content, imported, editor, force)
        merge.run()
        before = {path: draft.read_at(untouched, path) for path in draft.differing(untouched)}
        this_run = AppliedRun(mods, before, {path: draft.read(path) for path in before})
        taken_back = sorted({mod for run in earlier for mod in run.mods})
        if earlier and _are_alike(start_files, editor._files):
            # Written again, the same records could only move.
            draft.state, merge.applied = start, Applied()
            if taken_back == list(mods):
                return Outcome(merge.applied, merge.warnings, [])
        if earlier or before:
            draft.set_applied_runs([*others, this_run] if before else others)
    return Outcome(merge.applied, merge.warnings, taken_back)


def _are_alike(old: DropFiles, new: DropFiles) -> bool:
    return all(difference.field == "id" for difference in differences(old, new))


def _authors(content: Content, imported: Imported) -> tuple[str, ...]:
    """The mods that may change the table: those built on the importer, and itself if it has drops in TOML."""
    importer = content.mods[imported.mod]
    mods = {mod.id for mod in content.mods.values() if mod is not importer and mod.builds_on(importer)}
    if imported.mod in _toml_writers(content):
        mods.add(imported.mod)
    return tuple(sorted(mods))


def _toml_writers(content: Content) -> Iterator[str | None]:
    for kind in ("drop_rule", "drop_list", "drop_balance"):
        for entry in content.entries(kind).values():
            if not entry.imported:
                yield entry.mod.id
            elif entry.patched and last_write(entry).file.path.endswith(".toml"):
                yield last_write(entry).file.mod
        for entry in content.disabled(kind).values():
            yield entry.disabled_at.file.mod if entry.disabled_at else None


def _runs_to_take_back(runs: list[AppliedRun], content: Content, remove: Collection[str]) -> list[AppliedRun]:
    recorded = {mod for run in runs for mod in run.mods}
    for mod in remove:
        if mod in content.mods:
            raise Refusal(messages.text("removed_but_given", mod=mod))
        if mod not in recorded:
            raise Refusal(messages.text("never_applied", mod=mod, mods=sorted(recorded) or "-"))
    named = {*content.mods, *remove}
    earlier = [run for run in runs if named.intersection(run.mods)]
    # One run's changes are taken back together, so none of its mods may be left out by accident.
    if absent := sorted({mod for run in earlier for mod in run.mods} - named):
        flags = " ".join(f"--remove {mod}" for mod in absent)
        raise Refusal(messages.text("applied_together", mods=absent, flags=flags))
    return earlier


def _require_fresh_import(run: AppliedRun, imported: Imported, editor: Editor) -> None:
    """In an import that holds the run's changes, a patch would count twice, or seem to change nothing."""
    files: DropFiles = imported.data.files
    without, _ = with_edit(files, run.after, run.before, editor._files.layout)
    if not _are_alike(files, without):
        place = SourceFile(str(editor._draft.applied_file)).whole()
        raise Refusal(messages.finding("drop-write-back.in_import", place, mod=imported.mod, mods=run.mods))


def _take_back(run: AppliedRun, editor: Editor, force: bool) -> None:
    conflicts = editor.merge(run.after, run.before, wins=_BLOCKING if force else ())
    faults = []
    for conflict in conflicts:
        if conflict.kind in _BLOCKING and not force:
            place = SourceFile(editor._store.label(conflict.path)).whole()
            entry, record = conflict.id or conflict.path, editor._draft.applied_file
            faults.append(
                messages.finding(
                    "drop-write-back.edited_since", place, mods=run.mods, entry=entry, record=record
                )
            )
    if faults:
        raise Refusal(*faults)
