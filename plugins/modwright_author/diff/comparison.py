"""What differs between two releases, and which differences break saves or dependent mods."""

from __future__ import annotations

import json
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from packaging.version import Version

from modwright import Content, Entry, Finding, Mod, Note, Text, render
from modwright.files import as_toml

from ..wording import messages
from .change import Change, from_to
from .definition import Losses, narrowed_in_manifest
from .play import changed_sentences

_MANIFEST_TABLES = (
    "depends",
    "optional",
    "conflicts",
    "plugins",
    "ranges",
    "limits",
    "choices",
    "load_before",
    "settings",
)


@dataclass
class Difference:
    """An entry, a mod (of the kind `mod`) or the definition (`game`) that differs between the releases."""

    kind: str
    id: str
    name: str
    change: Literal["added", "removed", "renamed", "changed"]
    details: list[Change] = field(default_factory=list)
    breaking: bool = False


class Comparison:
    """The differences from `old` to `new`, with a finding for each that breaks something."""

    def __init__(self, old: Content, new: Content) -> None:
        self.old, self.new = old, new
        self.differences: list[Difference] = []
        self.findings: list[Finding] = []
        self._before, self._after = old.to_data(), new.to_data()
        self._moved = {was: now for kind in new.kinds for was, now in new.renames(kind).items()}
        self._text_fields = _text_fields(old, new)
        for name in {**old.mods, **new.mods}:
            self._compare_mod(old.mods.get(name), new.mods.get(name))
        self._compare_definitions()
        for kind in sorted({*old.kinds, *new.kinds}):
            self._compare_kind(kind)

    def _record(self, difference: Difference, *findings: Finding) -> None:
        difference.breaking |= bool(findings)
        self.differences.append(difference)
        self.findings += findings

    def _compare_mod(self, old: Mod | None, new: Mod | None) -> None:
        if old and new:
            self._compare_manifests(old, new)
        elif new:
            self._record(Difference("mod", new.id, new.manifest.name or new.id, "added"))
        elif old:
            gone = messages.finding("breaking-change.mod", old.place.inside("id"), name=old.id)
            self._record(Difference("mod", old.id, old.manifest.name or old.id, "removed"), gone)

    def _compare_manifests(self, old: Mod, new: Mod) -> None:
        if Version(new.version) <= Version(old.version) and old.sha256 != new.sha256:
            key = "version-not-raised.same" if old.version == new.version else "version-not-raised"
            place = new.place.inside("version")
            self.findings.append(messages.finding(key, place, name=new.id, old=old.version, new=new.version))
        before, after = (mod.manifest.model_dump(mode="json", exclude_none=True) for mod in (old, new))
        details = [
            Change(key, text)
            for key in ("version", "name", *_MANIFEST_TABLES)
            for text in _by_path(key, before.get(key), after.get(key))
        ]
        details += (
            Change("asset", messages.text("changes.asset", name=name)) for name in _redone_assets(old, new)
        )
        tables = _tables(old), _tables(new)
        details += (
            Change("import", messages.text("changes.table", name=name))
            for name in sorted({*tables[0], *tables[1]})
            if tables[0].get(name) != tables[1].get(name)
        )
        findings = [
            *narrowed_in_manifest(old, new),
            *self.new.plugins.gather("check_release", old=old, new=new),
        ]
        if details or findings:
            self._record(
                Difference("mod", new.id, new.manifest.name or new.id, "changed", details), *findings
            )

    def _compare_definitions(self) -> None:
        old, new = self.old.game, self.new.game
        if not (old and new) or old.data == new.data:
            return
        losses = Losses(self.old, self.new, old, new)
        before = losses.old_data()
        details = []
        for key in {**before, **new.data}:
            details += [Change(key, text) for text in _by_path(key, before.get(key), new.data.get(key))]
        name = render(new.name, self.new.lang)
        self._record(Difference("game", new.id, name, "changed", details), *losses.findings())

    def _compare_kind(self, kind: str) -> None:
        olds, news = self.old.entries(kind), self.new.entries(kind)
        successors = {name: self.new.current_id(kind, name) for name in olds}
        inherited = set(successors.values())
        added = [name for name in news if name not in inherited]
        for name in added:
            desc = self.new.text(kind, name, "desc")
            card = [] if desc == name.partition(":")[2] else [Change("desc", desc)]
            self._record(Difference(kind, name, self.new.text(kind, name), "added", card))
        twins = {_likeness(name, self._after[kind][name]): name for name in reversed(added)}
        for name, entry in olds.items():
            if successor := news.get(successors[name]):
                self._compare_entry(entry, successor)
            else:
                self._record_removal(entry, twins)
        for alias, name in self.old.renames(kind).items():
            successor = news.get(successors.get(name, ""))
            if successor and self.new.current_id(kind, alias) not in news:
                short = alias.partition(":")[2]
                finding = messages.finding(
                    "breaking-change.alias", successor.place(), name=alias, short=short
                )
                self._record(Difference(kind, alias, short, "removed"), finding)

    def _record_removal(self, entry: Entry[Any], twins: Mapping[str, str]) -> None:
        kind, name = entry.kind, entry.id
        self._record(Difference(kind, name, self.old.text(kind, name), "removed", breaking=True))
        if not (mod := self.new.mods.get(entry.mod.id)):
            return
        values: dict[str, Any] = {"kind": kind, "name": name, "short": name.partition(":")[2]}
        if disabled := self.new.disabled(kind).get(name):
            finding = messages.finding("breaking-change.disabled", disabled.disabled_at, **values)
        elif not entry.imported and (twin := twins.get(_likeness(name, self._before[kind][name]))):
            place = self.new.entries(kind)[twin].place()
            finding = messages.finding("breaking-change.twin", place, twin=twin, **values)
        else:
            notes = [Note(messages.text("was_here"), entry.place())]
            finding = messages.finding(
                "breaking-change.gone", mod.place.inside("version"), notes=notes, **values
            )
        self.findings.append(finding)

    def _compare_entry(self, old: Entry[Any], new: Entry[Any]) -> None:
        before, after = self._before[old.kind][old.id], self._after[new.kind][new.id]
        if before != after:
            before = _following(_as_written(old, before), self._moved)
            after = _as_written(new, after)
        changed = [key for key in {**after, **before} if before.get(key) != after.get(key)]
        described = self.new.plugins.gather("describe_changes", old=old, new=new) if changed else []
        details = [Change("id", messages.text("changes.id", old=old.id))] if old.id != new.id else []
        undescribed = [key for key in changed if all(change.field != key for change in described)]
        behaviour = [key for key in undescribed if key in new.value.behaviour_keys]
        sentences = changed_sentences(old, self.old, new, self.new) if behaviour else []
        described += [Change(behaviour[0], sentence) for sentence in sentences]
        for key in changed:
            own = [change for change in described if change.field == key]
            if own or (sentences and key in behaviour):
                details += own
            else:
                details += [Change(key, text) for text in _plainly(key, before.get(key), after.get(key))]
        details += self._translated(old, new)
        findings = [
            messages.finding(
                "breaking-change",
                new.place(change.field),
                name=new.id,
                change=change.text,
                harm=change.breaks,
            )
            for change in details
            if change.breaks
        ]
        if details:
            how: Literal["renamed", "changed"] = "renamed" if old.id != new.id else "changed"
            self._record(
                Difference(new.kind, new.id, self.new.text(new.kind, new.id), how, details), *findings
            )

    def _translated(self, old: Entry[Any], new: Entry[Any]) -> Iterator[Change]:
        for lang in sorted({*self.old.translations, *self.new.translations}):
            before, after = self.old.translations.get(lang, {}), self.new.translations.get(lang, {})
            for key in self._text_fields.get(new.kind, ()):
                texts = before.get((old.kind, old.id, key)), after.get((new.kind, new.id, key))
                yield from (Change("locale", text) for text in _by_path(f"{key} ({lang})", *texts))


def _as_written(entry: Entry[Any], data: dict[str, Any]) -> dict[str, Any]:
    """A `desc` that was left out reads as the id, which is no text of the author's."""
    return data | {"desc": None} if data.get("desc") == entry.id.partition(":")[2] else data


def _text_fields(*releases: Content) -> dict[str, list[str]]:
    """By kind, the fields that some translation gives: `name` first, nested ones last."""
    fields: dict[str, set[str]] = {}
    for content in releases:
        for texts in content.translations.values():
            for kind, _, key in texts:
                fields.setdefault(kind, set()).add(key)
    return {
        kind: sorted(keys, key=lambda key: (key.rpartition(".")[0], not key.endswith("name")))
        for kind, keys in fields.items()
    }


def _plainly(key: str, old: Any, new: Any) -> Iterator[Text]:
    """A field that no plugin describes."""
    if key in ("name", "desc"):
        yield from_to(messages.text(f"labels.{key}"), old and as_toml(old), new and as_toml(new))
    else:
        yield from _by_path(key, old, new)


def _redone_assets(old: Mod, new: Mod) -> list[str]:
    before, after = old.assets, new.assets
    return [
        name for name in after if name in before and before[name].read_bytes() != after[name].read_bytes()
    ]


def _tables(mod: Mod) -> dict[str, int]:
    """A checksum of each imported file, since not all that a table says becomes an entry."""
    paths = (mod.root / each.path for each in mod.manifest.imports)
    return {
        "/".join(file.parts[len(mod.root.parts) :]): zlib.crc32(file.read_bytes().replace(b"\r\n", b"\n"))
        for path in paths
        for file in (path.walk() if path.is_dir() else [path])
    }


def _likeness(name: str, data: dict[str, Any]) -> str:
    """Equal for two entries of one mod that differ only in their ids and texts."""
    return json.dumps([name.partition(":")[0], data | {"name": None, "desc": None}], sort_keys=True)


def _following(data: Any, moved: Mapping[str, str]) -> Any:
    """A reference to a renamed entry has not changed."""
    if isinstance(data, dict):
        return {moved.get(key, key): _following(value, moved) for key, value in data.items()}
    if isinstance(data, list):
        return [_following(item, moved) for item in data]
    return moved.get(data, data) if isinstance(data, str) else data


def _by_path(path: str, old: Any, new: Any) -> Iterator[Text]:
    """The differences between two values, for a field that has no wording of its own."""
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for key in {**old, **new}:
            yield from _by_path(f"{path}.{key}", old.get(key), new.get(key))
    elif _are_rows(old) and _are_rows(new) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _by_path(f"{path}.{index}", *pair)
    elif _are_rows(old) and _are_rows(new) and (lines := list(_rows(path, old, new))):
        yield from lines
    else:
        yield from_to(path, *(None if value is None else as_toml(value) for value in (old, new)))


def _are_rows(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(row, dict) for row in value)


def _rows(path: str, old: list[Any], new: list[Any]) -> Iterator[Text]:
    before, after = ({json.dumps(row, sort_keys=True): row for row in rows} for rows in (old, new))
    yield from (from_to(path, as_toml(row), None) for key, row in before.items() if key not in after)
    yield from (from_to(path, None, as_toml(row)) for key, row in after.items() if key not in before)
