"""A mod's settings: what its manifest declares, and which values a player may choose."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from .._diagnostics.findings import Finding
from .._diagnostics.messages import messages
from .._diagnostics.source import Place
from .._diagnostics.text import as_toml
from .._vocabulary.values import ValueType
from .languages import in_order_of_fit, language_tag
from .manifest import ID, SETTING, SettingTable
from .validate import invalid_id, unknown_key, unknown_word, wrong_type

if TYPE_CHECKING:
    from .parse import ParsedMod

Value = int | bool | str
Chosen = Mapping[str, Mapping[str, object]]
"""Values by mod and setting."""


@dataclass(frozen=True)
class Setting:
    """An option that a mod offers its players."""

    name: str
    type: ValueType
    """A `number`, `bool` or `words`, with its `default`."""
    _texts: Mapping[str, Mapping[str, str]] = field(repr=False, hash=False)
    """By language, the manifest's own under ""; then by `name`, `desc` or `labels.WORD`."""

    @property
    def default(self) -> Value:
        """Its value until a player chooses another."""
        default: Value = self.type.default
        return default

    @property
    def choices(self) -> Sequence[Value]:
        """Every value that a player may choose."""
        if self.type.kind == "number":
            return range(self.type.low, self.type.high + 1)
        return self.type.words or (False, True)

    def allows(self, value: object) -> bool:
        """Whether a value is one of the choices, and of their type: 1 is not `true`."""
        return type(value) is type(self.default) and value in self.choices

    def text(self, field: str = "name", lang: str = "en") -> str:
        """Its `name`, its `desc`, or a word's label as `labels.WORD`, translated."""
        for tag in [*in_order_of_fit(self._texts, lang), ""]:
            if field in self._texts[tag]:
                return self._texts[tag][field]
        return self.name if field == "name" else field.partition(".")[2]


def read_settings(mod: ParsedMod) -> dict[str, Setting]:
    """The sound ones. Faults go to the mod's findings."""
    assert mod.manifest and mod.place
    settings = {}
    texts = _translations(mod)
    for name, table in mod.manifest.settings.items():
        faults = list(_faults(name, table, mod.place.inside(SETTING, name)))
        mod.findings += faults
        if faults:
            mod.has_faulty_settings = True
            continue
        own = {"name": table.name, "desc": table.desc} | {f"labels.{w}": t for w, t in table.labels.items()}
        written = {key: text for key, text in own.items() if text is not None}
        settings[name] = Setting(name, _type_of(table), {"": written, **texts.get(name, {})})
    return settings


def _type_of(table: SettingTable) -> ValueType:
    if table.range:
        return ValueType("number", table.range[0], table.range[1], default=table.default)
    return ValueType("words" if table.words else "bool", words=table.words or (), default=table.default)


def _faults(name: str, table: SettingTable, place: Place) -> Iterator[Finding]:
    if not ID.fullmatch(name):
        yield invalid_id(place.key(), name)
    if [bool(table.range), bool(table.words), table.is_bool].count(True) != 1:
        yield messages.finding("invalid-setting", place.key(), name=name)
        return
    if table.range and table.range[0] > table.range[1]:
        yield messages.finding("invalid-value.range", place.inside("range"), name=name)
        return
    words: dict[str, None] = {}
    for index, word in enumerate(table.words or ()):
        # A word is written into expressions between quotes.
        if not word.isprintable() or "'" in word or word in words:
            yield messages.finding("invalid-setting.word", place.inside("words", index), name=word)
        words[word] = None
    for word in table.labels:
        if word not in words:
            yield unknown_word(place.inside("labels", word).key(), word, table.words or ())
    at, default = place.inside("default"), table.default
    wanted, expected = (
        (int, "integer") if table.range else (str, "string") if table.words else (bool, "boolean")
    )
    if type(default) is not wanted:
        yield wrong_type(at, "default", expected, default)
    elif table.words and default not in table.words:
        yield unknown_word(at, str(default), table.words)
    elif table.range and not table.range[0] <= int(default) <= table.range[1]:
        low, high = table.range
        yield messages.finding("out-of-range", at, name="default", value=default, low=low, high=high)


def _translations(mod: ParsedMod) -> dict[str, dict[str, dict[str, str]]]:
    """By setting, language and field."""
    assert mod.manifest
    found: dict[str, dict[str, dict[str, str]]] = {}
    for language, (file, document) in mod.locales:
        tables = document.get(SETTING, {})
        if not isinstance(tables, dict):
            mod.findings.append(wrong_type(file.toml(SETTING), SETTING, "table", tables))
            continue
        for name, table in tables.items():
            place, declared = file.toml(SETTING, name), mod.manifest.settings.get(name)
            if declared:
                texts = found.setdefault(name, {}).setdefault(language_tag(language), {})
                texts |= _texts(table, declared.words or (), place, mod.findings)
            elif not mod.has_faulty_settings:
                near = mod.manifest.settings
                mod.findings.append(
                    messages.finding("unused-translation", place.key(), kind=SETTING, name=name, near=near)
                )
    return found


def _texts(table: Any, words: Sequence[str], place: Place, findings: list[Finding]) -> dict[str, str]:
    if not isinstance(table, dict):
        findings.append(wrong_type(place, SETTING, "table", table))
        return {}
    flat: dict[tuple[str, ...], object] = {}
    for key, value in table.items():
        if key == "labels" and isinstance(value, dict):
            flat |= {(key, word): text for word, text in value.items()}
        else:
            flat[key,] = value
    texts = {}
    for path, text in flat.items():
        valid = list(words) if len(path) > 1 else ["name", "desc"]
        if path[-1] not in valid:
            findings.append(unknown_key(place.inside(*path).key(), path[-1], valid))
        elif isinstance(text, str):
            texts[".".join(path)] = text
        else:
            findings.append(wrong_type(place.inside(*path), path[-1], "string", text))
    return texts


def chosen_values(mod: ParsedMod, chosen: Chosen, findings: list[Finding]) -> dict[str, Value]:
    """A value for each of the mod's settings. One that is no longer allowed gives way to the default."""
    values = {name: setting.default for name, setting in mod.settings.items()}
    for name, value in chosen.get(mod.id, {}).items():
        setting = mod.settings.get(name)
        if setting and setting.allows(value):
            values[name] = value  # type: ignore[assignment]
        elif setting and mod.place:
            shown: dict[str, Any] = {"value": as_toml(value), "default": as_toml(setting.default)}
            place = mod.place.inside(SETTING, name).key()
            findings.append(messages.finding("ignored-setting", place, mod=mod.id, name=name, **shown))
        elif not mod.has_faulty_settings:
            findings.append(
                messages.finding("ignored-setting.unknown", mod.place, mod=mod.id, name=name, near=values)
            )
    return values
