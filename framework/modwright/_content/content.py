"""Loaded content: what a game reads, and what red lines judge."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, TypeVar, overload

from .._diagnostics.findings import Diagnostic, Finding, Refusal
from .._diagnostics.messages import messages
from .._diagnostics.source import Place
from .._load.languages import in_order_of_fit
from .._vocabulary.terms import Vocabulary
from .._vocabulary.values import LARGEST_NUMBER
from .descriptions import is_outdated, is_written, made_text
from .entry import Entry
from .field_text import with_fields
from .mod import Mod

if TYPE_CHECKING:
    from .._load.declarations import Declarations
    from .._load.files import ModPath
    from .._load.translate import Translations
    from .._plugins.imported import Imported
    from .._plugins.manager import Plugins
    from .model import Definition

_UNCHECKED = object()
T = TypeVar("T")
R = TypeVar("R")
D = TypeVar("D", bound="Definition")


class Content:
    """The merged, validated, read-only result of a load."""

    diagnostics: tuple[Diagnostic, ...] = ()
    """The warnings, and the errors of the mods that were skipped."""
    allowed: tuple[Diagnostic, ...] = ()
    """The warnings that their mods allow."""
    skipped: tuple[str, ...] = ()
    """The ids of the mods that were skipped."""
    off: tuple[str, ...] = ()
    """The ids of the mods that the player's list switches off."""
    mod_names: Mapping[str, str] = MappingProxyType({})
    """What players call each mod, translated, by id: those that are skipped or off too."""
    lang: str = "en"

    def __init__(
        self,
        declarations: Declarations,
        entries: Mapping[str, Mapping[str, Entry[Any]]],
        damaged: Mapping[str, Mapping[str, Entry[Any]]],
        disabled: Mapping[str, Mapping[str, Entry[Any]]],
        translations: Translations,
        errors_of: Callable[[tuple[str, ...]], list[Finding]],
    ) -> None:
        self._declarations, self._entries, self._damaged = declarations, entries, damaged
        self._disabled, self._translations = disabled, translations
        self._errors_of = errors_of
        self._shared: dict[object, Any] = {}
        """For checks of one load that work out the same things, by a key of their own."""
        self._values: dict[str, Mapping[str, Any]] = {}
        self._reads = 0
        """How often entries were asked for, which tells `check_each` that a check needs other entries."""
        self._kinds_by_model: dict[type[Definition], str] = {}
        self.plugins: Plugins = declarations.plugins
        self.vocabulary: Vocabulary = self.plugins.vocabulary
        self.game = self.plugins.game
        """The game that base defines; None if it has no definition."""
        self.mods: Mapping[str, Mod] = MappingProxyType(declarations.mods)
        """By id, in load order."""
        game = self.mods["base"].manifest if "base" in self.mods else None
        self.ranges: Mapping[str, tuple[int, ...]] = game.ranges if game else {}
        self.limits: Mapping[str, int] = game.limits if game else {}
        self.choices: Mapping[str, tuple[str, ...]] = game.choices if game else {}

    @property
    def kinds(self) -> tuple[str, ...]:
        """The content kinds of the loaded plugins."""
        return tuple(sorted(self._entries))

    @overload
    def get(self, kind: type[D], entry_id: str) -> D | None: ...
    @overload
    def get(self, kind: str, entry_id: str) -> Any: ...
    def get(self, kind: str | type[Definition], entry_id: str) -> Any:
        """The model of an entry, or None. A bare id means base's; an old id finds the renamed entry.

        Here and in `all`, `entries` and `find`, `kind` is a kind's name or its model, which types the result.
        """
        kind = self._name_of(kind)
        entry = self._of_kind(kind).get(self.current_id(kind, entry_id))
        return entry.value if entry else None

    @overload
    def all(self, kind: type[D]) -> Mapping[str, D]: ...
    @overload
    def all(self, kind: str) -> Mapping[str, Any]: ...
    def all(self, kind: str | type[Definition]) -> Mapping[str, Any]:
        """Every model of a kind by full id: in load order, then by id (imported ones in source order)."""
        kind = self._name_of(kind)
        if kind not in self._values:
            self._values[kind] = MappingProxyType({name: e.value for name, e in self._of_kind(kind).items()})
        return self._values[kind]

    @overload
    def entries(self, kind: type[D]) -> Mapping[str, Entry[D]]: ...
    @overload
    def entries(self, kind: str) -> Mapping[str, Entry[Any]]: ...
    def entries(self, kind: str | type[Definition]) -> Mapping[str, Entry[Any]]:
        """Like `all`, with each entry's history. Empty for a kind whose plugin is not loaded."""
        return MappingProxyType(self._entries.get(self._name_of(kind), {}))

    @overload
    def find(self, kind: type[D], name: str) -> Entry[D]: ...
    @overload
    def find(self, kind: str, name: str) -> Entry[Any]: ...
    def find(self, kind: str | type[Definition], name: str) -> Entry[Any]:
        """The entry meant by a full id, or by a bare id or a name that only one has. Raises Refusal."""
        kind = self._name_of(kind)
        entries = self._of_kind(kind)
        full_id = self.current_id(kind, name)
        found = [full_id] if full_id in entries else [e for e in entries if e.partition(":")[2] == name]
        found = found or [e for e in entries if name in (self.text(kind, e), entries[e].value.name)]
        if len(found) > 1:
            raise Refusal(messages.finding("unknown-id.ambiguous", None, name=name, matches=found[:10]))
        if found:
            return entries[found[0]]
        gone = self.disabled(kind).get(full_id)
        if gone:
            raise Refusal(messages.finding("unknown-id.disabled", gone.disabled_at, name=full_id))
        raise Refusal(messages.finding("unknown-id", None, kind=kind, name=name, near=entries))

    def _name_of(self, kind: str | type[Definition]) -> str:
        """A kind's name. A model that no loaded plugin has gives its own, which is then an unknown kind."""
        self._reads += 1
        if isinstance(kind, str):
            return kind
        if kind not in self._kinds_by_model:
            # A model that is named by a string is not imported unless it may be this one.
            names = [
                name
                for name, registered in self.plugins.kinds.items()
                if registered.model is kind or str(registered.model).endswith(f":{kind.__name__}")
                if self.plugins.model(name) is kind
            ]
            if len(names) > 1:
                raise ValueError(
                    f"{kind.__name__} is the model of {' and '.join(names)}: give the kind's name"
                )
            self._kinds_by_model[kind] = names[0] if names else f"{kind.__module__}.{kind.__name__}"
        return self._kinds_by_model[kind]

    def _of_kind(self, kind: str) -> Mapping[str, Entry[Any]]:
        if kind not in self._entries:
            raise Refusal(
                messages.finding("unknown-kind", None, name=kind, valid=self.kinds, near=self.kinds)
            )
        return self._entries[kind]

    def current_id(self, kind: str, entry_id: str) -> str:
        """The full id that an id has today, following `renamed_from`."""
        full_id = entry_id if ":" in entry_id else f"base:{entry_id}"
        return self.renames(kind).get(full_id, full_id)

    def renames(self, kind: str) -> Mapping[str, str]:
        """Old full ids, each with the present one."""
        self._reads += 1
        return MappingProxyType(self._declarations.renames.get(kind, {}))

    def text(self, kind: str, entry_id: str, field: str = "name", lang: str | None = None) -> str:
        """`name`, `desc` or a nested one such as `a.name`, translated. For an unknown id, the id.

        A `desc` that is missing, or outdated by a patch or `extends`, is made from what the entry does.
        """
        entry = self._of_kind(kind).get(self.current_id(kind, entry_id))
        if entry is None:
            return entry_id
        lang = lang or self.lang
        written = None if is_outdated(self, entry, field) else self._written_text(entry, field, lang)
        if written is not None:
            fields = self.plugins.kinds[kind].fields if field == "desc" else None
            return with_fields(written, self, entry, fields, lang) if fields else written
        return made_text(self, kind, entry.id, lang, field) or entry.id.partition(":")[2]

    def _written_text(self, entry: Entry[Any], field: str, lang: str) -> str | None:
        kind = entry.kind
        for texts in self._languages(lang):
            source: Entry[Any] | None = entry
            while source:
                text = texts.get((kind, source.id, field))
                if text is not None:
                    return text
                # Inherited text keeps its translation.
                parent = self._entries[kind].get(source.parent or "")
                source = (
                    parent if parent and _field(parent.value, field) == _field(entry.value, field) else None
                )
        is_stand_in = field == "desc" and not is_written(entry, field)
        return None if is_stand_in else _field(entry.value, field) or None

    def _languages(self, lang: str) -> list[Mapping[tuple[str, str, str], str]]:
        return [self._translations[tag] for tag in in_order_of_fit(self._translations, lang)]

    @property
    def translations(self) -> Mapping[str, Mapping[tuple[str, str, str], str]]:
        """By language tag, then by (kind, full id, field)."""
        return MappingProxyType({tag: MappingProxyType(texts) for tag, texts in self._translations.items()})

    def asset(self, name: str) -> ModPath:
        """The file that an asset's value names, in a folder or a zip. Raises Refusal if there is none."""
        from .._load.assets import find_asset
        from .model import Asset

        found = find_asset(self.mods, Asset(), name, "base")
        if found is None:
            raise Refusal(messages.finding("missing-asset.name", None, name=name))
        owner, _, path = found.partition(":")
        return self.mods[owner].root / path

    @cached_property
    def assets(self) -> Mapping[str, ModPath]:
        """Every file that the merged content names, by its `MOD:PATH`."""
        from .._load.assets import find_asset, used_assets
        from .model import Asset

        # Partial content may name files that are missing.
        names = [name for name in sorted(used_assets(self)) if find_asset(self.mods, Asset(), name, "base")]
        return MappingProxyType({name: self.asset(name) for name in names})

    def imports(self, loader: str) -> Sequence[Imported]:
        """What a loader read, in load order."""
        self._reads += 1
        return tuple(self._declarations.imports.get(loader, ()))

    def range(self, name: str, default: tuple[int, int] = (1, LARGEST_NUMBER)) -> tuple[int, int]:
        """The game's lowest and highest value for a number."""
        low, high = self.ranges.get(name, default)
        return low, high

    def to_data(self) -> dict[str, dict[str, Any]]:
        """Every entry as plain JSON data with its defaults filled in, by kind and full id."""
        return {
            kind: {
                name: v.model_dump(mode="json", by_alias=True, exclude_none=True)
                for name, v in self.all(kind).items()
            }
            for kind in self.kinds
            if self._entries[kind]
        }

    @cached_property
    def fingerprint(self) -> str:
        """A SHA-256 of the merged content, the game's limits and the settings, the same on every machine."""
        import hashlib
        import json

        data = self.to_data()
        imported = {kind: [e.id for e in self._entries[kind].values() if e.imported] for kind in data}
        canonical = [data, imported, dict(self.ranges), dict(self.limits), dict(self.choices)]
        if self.game:
            canonical.append(dict(self.game.data))
        settings = {name: dict(mod.setting_values) for name, mod in self.mods.items() if mod.settings}
        if settings:
            canonical.append(settings)
        return hashlib.sha256(
            json.dumps(canonical, sort_keys=True, separators=(",", ":")).encode()
        ).hexdigest()

    def has(self, kind: str) -> bool:
        """Whether any mod defines an entry of this kind, even a faulty or disabled one."""
        return bool(self._declarations.entries.get(kind))

    def damaged(self, kind: str) -> Mapping[str, Entry[Any]]:
        """For `check_content`: entries that failed validation. Their models lack the keys in `faults`."""
        self._reads += 1
        return MappingProxyType(self._damaged.get(kind, {}))

    def disabled(self, kind: str) -> Mapping[str, Entry[Any]]:
        """The entries that were taken out of the game. They are not validated, and have no `value`."""
        self._reads += 1
        return MappingProxyType(self._disabled.get(kind, {}))

    def rank(self, place: Place) -> int:
        """For `check_content`: where the mod that wrote a place stands in the load order."""
        self._reads += 1
        return self.mods[str(place.file.mod)].rank

    def errors_alone(self, mod: str) -> Sequence[Finding]:
        """For `check_content`: the errors that a mod has with nothing but its dependencies loaded.

        It takes a small load. Empty if that is what this load is.
        """
        self._reads += 1
        needed = tuple(name for name, other in self.mods.items() if self.mods[mod].builds_on(other))
        return self._errors_of(needed) if len(needed) < len(self.mods) else ()

    def check_each(
        self, name: Hashable, entries: Iterable[Entry[T]], check: Callable[[Entry[T]], R]
    ) -> list[R]:
        """For `check_content`: `check(entry)` for each entry. A reload calls it only for those that changed.

        `name` must be yours alone, and hold any value of yours that `check` depends on. `check` returns its
        findings, and changes nothing. It may read the vocabulary and the game's ranges, limits and choices;
        if it asks this content for other entries, it is called again at every reload.
        """
        kinds = frozenset(filter(self.has, self._entries))
        cache = self._declarations.cache.part(("checks", name, self.plugins, self.mods.get("base"), kinds))
        results = []
        for entry in entries:
            result = cache.get(entry, _UNCHECKED)
            reads = self._reads
            if result is _UNCHECKED:
                result = check(entry)
            if self._reads == reads:
                cache.put(entry, result)
            results.append(result)
        return results

    def check_memory(self, name: Hashable) -> dict[str, Any]:
        """For `check_content`: a dict that may hold what you left in it at an earlier reload.

        It is for a check of the whole set that can save work. Its findings must not depend on what is there.
        """
        # The small loads that look for a culprit must not replace what the whole load left.
        key = "memory", name, self.plugins, self.mods.get("base"), len(self.mods)
        return self._declarations.cache.recall(key, dict)

    def check_reference(self, kind: str, text: str, place: Place) -> tuple[str, list[Finding]]:
        """For `check_content`: the full id that an id written at a place means, and what is wrong with it.

        It is for ids that no `Ref` in a model can mark, such as one inside an expression.
        """
        self._reads += 1
        from .._load.link import check_reference

        return check_reference(self._declarations, kind, text, place)

    def is_complete(self, kind: str) -> bool:
        """For `check_content`: False if a fault may be hiding entries of this kind."""
        self._reads += 1
        hidden = any(of_kind == kind for of_kind, _ in self._declarations.reported)
        return not (hidden or self._damaged.get(kind) or self._declarations.ordered.unreadable)


def _field(value: Any, dotted: str) -> str | None:
    for name in dotted.split("."):
        value = getattr(value, name, None)
    return value if isinstance(value, str) else None
