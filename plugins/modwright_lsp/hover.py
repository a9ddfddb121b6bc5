"""What a name means."""

from __future__ import annotations

from typing import Any

from modwright import Entry, Text, ValueType, Write, allowance, render
from modwright.files import as_toml
from modwright.rules import COUNTER_EFFECTS, argument_types, made_text

from .cards import Card
from .modfile import ModFile
from .outline import KeyPath
from .spots import Spot
from .symbols import TERM_TABLES, Symbol
from .wording import messages

_MOST_WRITES = 20


def explain(file: ModFile, symbol: Symbol, spot: Spot | None = None, note: str = "") -> Card:
    """`spot` is the place of a key's value. The card is empty if there is nothing to say."""
    writer = _Writer(file)
    if symbol.table == "entry":
        writer.entry(symbol)
    elif symbol.table in TERM_TABLES:
        writer.term(symbol, spot)
    elif symbol.table in ("key", "field", "argument", "word"):
        writer.key(symbol, spot, note)
    else:
        writer.other(symbol)
    if spot and spot.kind and spot.path:
        writer.history(spot)
    return writer.card


class _Writer:
    def __init__(self, file: ModFile) -> None:
        self.file, self.content, self.card = file, file.content, Card()

    def words(self, key: str, **values: object) -> str:
        return messages.text(key, **values).render(self.file.lang)

    def say(self, text: Text | str | None) -> None:
        self.card.paragraph(render(text or "", self.file.lang))

    def listing(self, key: str, names: Any) -> None:
        if names:
            self.say(self.words(key, names=self.words("separator").join(names)))

    def type_in_words(self, wanted: ValueType) -> str:
        names = self.words("separator").join(wanted.words)
        text = self.words(
            f"types.{wanted.kind}", low=wanted.low, high=wanted.high, names=names, kind=wanted.ref
        )
        if wanted.is_list:
            text = self.words("types.list", each=text)
        if wanted.default is not None:
            text = self.words("types.default", type=text, value=as_toml(wanted.default))
        return text

    def entry(self, symbol: Symbol) -> None:
        kind, full_id, lang = symbol.owner, symbol.name, self.file.lang
        entry = self.file.entry(kind, full_id)
        if full_id not in self.content.entries(kind):
            self.card.title(full_id, kind)
            self.say(self.words("disabled" if entry and entry.disabled_at else "faulty"))
            return
        assert entry
        self.card.title(self.content.text(kind, full_id, "name", lang), f"{kind} {full_id}")
        # Text is made only from rules that passed, and a patch from any mod may have broken them.
        if self.file.project.has_errors(entry):
            self.say(self.words("faulty"))
        else:
            made = made_text(self.content, kind, full_id, lang)
            shown = self.content.text(kind, full_id, "desc", lang)
            self.say(made)
            if shown not in (made, full_id.partition(":")[2]):
                self.say(self.words("written_text", text=shown) if made else shown)
        plain = {
            k: v
            for k, v in entry.as_written().items()
            if isinstance(v, int | str) and k not in ("name", "desc")
        }
        self.say(", ".join(f"{key} = {as_toml(value)}" for key, value in plain.items()))
        self.listing("extends", [entry.parent] if entry.parent else [])
        self.listing("changed_by", _patchers(entry))

    def term(self, symbol: Symbol, spot: Spot | None) -> None:
        vocabulary, name = self.content.vocabulary, symbol.name
        self.card.title(name, self.words(f"tables.{symbol.table}"))
        term = getattr(vocabulary, symbol.table).get(name)
        if term is None:
            self.say(self.words(name) if name in COUNTER_EFFECTS else "")
            return
        self.say(term.summary or term.text)
        if symbol.table == "events":
            self.listing(
                "carries", [each for each, fact in vocabulary.facts.items() if fact.carried_by(term)]
            )
            counts = [self.words("per", count=count, period=period) for period, count in term.at_most.items()]
            self.listing("at_most", counts)
        elif symbol.table == "facts":
            self.say(self.type_in_words(term.value_type))
            if term.on != "always":
                self.listing(
                    "carried_by", [n for n, event in vocabulary.events.items() if term.carried_by(event)]
                )
        elif symbol.table == "effects":
            self.card.items([f"{each}: {self.argument(name, each)}" for each in term.args])
            self.say(self.shape_in_words(spot) if spot and spot.kind else "")
            self.listing("category", sorted(vocabulary.categories[name]))
            self.listing("causes", term.causes)
        elif symbol.table == "stats":
            self.say(self.words("stat", start=term.start, low=term.low, high=term.high))
            self.listing("category", [term.category])
        elif symbol.table == "periods":
            self.listing("starts", [term.starts])

    def argument(self, effect: str, name: str) -> str:
        return self.type_in_words(argument_types(self.content, effect)[name])

    def key(self, symbol: Symbol, spot: Spot | None, note: str) -> None:
        effect = self.content.vocabulary.effects.get(symbol.owner) if symbol.table == "argument" else None
        is_field = symbol.table == "field" and symbol.owner in self.content.plugins.kinds
        field = allowance(self.content, symbol.owner).fields.get(symbol.name) if is_field else None
        is_declared = is_field and symbol.name in self.content.plugins.kinds[symbol.owner].fields
        if effect and symbol.name in effect.args:
            lines = [effect.arg_types[symbol.name].summary, self.argument(effect.name, symbol.name)]
        elif field and (is_declared or spot is None):
            lines = [field.summary or field.text or "", self.type_in_words(field)]
        elif spot and symbol.table != "word":
            description = (spot.shape.first("description") or "").replace("`", "")
            lines = [note or description, self.shape_in_words(spot)]
        else:
            lines = [note]
        if any(lines):
            self.card.title(symbol.name)
        for line in lines:
            self.say(line)

    def shape_in_words(self, spot: Spot) -> str:
        shape = spot.shape
        low, high, default = shape.first("minimum"), shape.first("maximum"), shape.first("default")
        if shape.words and not shape.vocabulary:
            return self.type_in_words(ValueType("words", words=tuple(shape.words), default=default))
        if low is not None and high is not None:
            return self.type_in_words(ValueType("number", low, high, default=default))
        in_base = self.content.ranges.get(".".join(step for step in spot.path if isinstance(step, str)))
        if in_base and shape.types == {"integer"}:
            return self.type_in_words(ValueType("number", in_base[0], in_base[1], default=default))
        return self.type_in_words(ValueType("bool", default=default)) if shape.types == {"boolean"} else ""

    def other(self, symbol: Symbol) -> None:
        content, name = self.content, symbol.name
        is_reserved = symbol.table == "kind" and self.file.role != "game" and name not in content.kinds
        self.card.title(name, "" if is_reserved else self.words(f"tables.{symbol.table}"))
        if symbol.table == "kind":
            kind = content.plugins.kinds.get(name)
            self.say(
                (kind and kind.summary) or self.file.project.shape("content").child(name).first("description")
            )
            if kind and kind.carried:
                self.say(self.words("carried", count=kind.carried))
        elif symbol.table == "code":
            self.say(content.plugins.codes[name].explanation(name))
        elif symbol.table == "mod" and name in content.mods:
            manifest = content.mods[name].manifest
            self.say(f"{manifest.name or name} {manifest.version}")
            self.say(manifest.description)
        elif symbol.table == "setting" and self.file.mod and name in self.file.mod.settings:
            setting = self.file.mod.settings[name]
            self.say(setting.text("desc", self.file.lang) or setting.text("name", self.file.lang))
            self.say(self.type_in_words(setting.type))
        elif symbol.table == "counter":
            self.counter(symbol)

    def counter(self, symbol: Symbol) -> None:
        kind, _, full_id = symbol.owner.partition(" ")
        entry = self.content.entries(kind).get(full_id)
        counter = entry.value.counters.get(symbol.name) if entry else None
        if counter:
            self.say(self.words("stat", start=counter.start, low=0, high=counter.max))
            self.listing("resets", [counter.resets] if counter.resets else [])
            self.listing("decays", [counter.decays] if counter.decays else [])

    def history(self, spot: Spot) -> None:
        entry = self.file.entry(spot.kind, spot.entry_id)
        if entry is None or not entry.patched:
            return
        wanted = _dotted(spot.path)
        lines = []
        for path, writes in entry.history().items():
            is_within = path == wanted or path.startswith(f"{wanted}.")
            if is_within and any(
                write.operation != "define" or write.mod != entry.mod.id for write in writes
            ):
                lines += [self.write_in_words(path, write) for write in writes]
        if lines:
            self.say(self.words("history", id=entry.id))
            self.card.items(lines[-_MOST_WRITES:])

    def write_in_words(self, path: str, write: Write) -> str:
        position = write.place.locate()
        file_name = write.place.file.path.rpartition("/")[2]
        where = f"{file_name}:{position.line}" if position else file_name
        value = self.words("gone") if write.value is None else as_toml(write.value)
        return self.words(
            "write", path=path, value=value, operation=write.operation, mod=write.mod, where=where
        )


def _patchers(entry: Entry[Any]) -> list[str]:
    writes = [write for each in entry.history().values() for write in each] if entry.patched else []
    patches = [write for write in writes if (write.place.path or ())[:1] == ("patch",)]
    return list(dict.fromkeys(write.mod for write in sorted(patches, key=lambda write: write.order)))


def _dotted(path: KeyPath) -> str:
    return ".".join(map(str, path))
