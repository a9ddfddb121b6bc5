"""The pages of the reference, made from the definition, the vocabulary and base's entries."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from modwright import Content, Plugins, ValueType, model_schema, render
from modwright.files import as_toml
from modwright.rules import Ruled, argument_types

from ..wording import messages
from .markdown import code, plain, table

MARK = "<!-- Made by `modwright docs`, which replaces this file. -->"
# Of a card text's `{amount|card|cards}` or `{card|a card}`, the last reads well alone.
_ALTERNATIVES = re.compile(r"\{[^{}]*\|([^{}|]*)\}")


def is_reference_page(file: Path) -> bool:
    with file.open(encoding="utf-8-sig") as text:
        return text.read(len(MARK)) == MARK


class Reference:
    """One game's reference, in one language."""

    def __init__(self, content: Content, lang: str) -> None:
        self._content, self._words, self._lang = content, content.vocabulary, lang

    def pages(self) -> dict[str, str]:
        """By file name."""
        parts = {
            "README.md": self._start(),
            "kinds.md": self._kinds(),
            "words.md": self._terms(),
            "rules.md": [self._say("rules_page")],
            "red-lines.md": self._red_lines(),
            "content.md": self._entries(),
        }
        return {name: "\n\n".join([MARK, *filter(None, blocks)]) + "\n" for name, blocks in parts.items()}

    def _say(self, key: str, **values: object) -> str:
        """The catalogue's own words, which are Markdown. So must the values be."""
        # Filled in here, since the catalogue would cut a long value short.
        names = {name: f"{{{name}}}" for name in values}
        template = messages.text(f"reference.{key}", **names).render(self._lang).strip()
        return template.format(**values) if values else template

    def _plain(self, text: object) -> str:
        return plain(render(text or "", self._lang))

    def _table(self, headings: str, rows: Iterable[list[str]]) -> str:
        return table([self._say(f"columns.{name}") for name in headings.split()], rows)

    def _meaning(self, term: Any) -> str:
        text = _ALTERNATIVES.sub(r"\1", render(term.text or "", self._lang))
        parts = [self._plain(term.summary or text)]
        if getattr(term, "renamed_from", ()):
            parts.append(self._say("renamed", names=_codes(term.renamed_from)))
        return " ".join(filter(None, parts))

    def _type(self, wanted: ValueType) -> str:
        details = {"low": wanted.low, "high": wanted.high, "words": _codes(wanted.words)}
        text = self._say(f"types.{wanted.kind}", **details, kind=code(wanted.ref))
        if wanted.is_list:
            text = self._say("types.list", type=text)
        if wanted.default is not None:
            text = self._say("types.default", type=text, default=code(as_toml(wanted.default)))
        return text

    def _start(self) -> Iterator[str]:
        game = self._content.game
        base = self._content.mods["base"]
        name = self._plain(game.name if game else base.manifest.name or base.id)
        line = f'\ngame = "{game.id}"' if game else ""
        yield self._say("start_page", name=name, version=plain(base.version), game_line=line)

    def _kinds(self) -> Iterator[str]:
        yield self._say("kinds_page")
        for name in self._content.kinds:
            kind, model = self._content.plugins.kinds[name], self._content.plugins.model(name)
            if model is None:
                continue
            schema = model_schema(model, self._content)
            yield f"## {code(name)}"
            yield self._plain(kind.summary)
            if issubclass(model, Ruled):
                yield self._say("has_rules")
            if kind.carried:
                yield self._say("carried", count=kind.carried)
            if kind.every_resets:
                yield self._say("every_resets", period=code(kind.every_resets))
            rows = [[code(key), self._type(t), self._meaning(t)] for key, t in kind.fields.items()]
            for key, field in schema["properties"].items():
                if key not in Ruled.model_fields and key not in kind.fields:
                    rows.append([code(key), self._schema_type(field), self._plain(field.get("description"))])
            yield self._table("field holds meaning", rows)

    def _schema_type(self, field: Mapping[str, Any]) -> str:
        """For a kind whose model is a plugin's."""
        if "enum" in field:
            return self._say("types.words", words=_codes(map(str, field["enum"])))
        names = {"integer": "integer", "boolean": "bool", "string": "string", "array": "array"}
        if "anyOf" in field:
            return " / ".join(dict.fromkeys(map(self._schema_type, field["anyOf"])))
        return self._say(f"types.{names.get(field.get('type', ''), 'table')}")

    def _terms(self) -> Iterator[str]:
        yield self._say("words_page")
        sections = {
            "periods": self._table("period starts meaning", self._periods()),
            "events": self._table("event at_most meaning", self._events()),
            "facts": self._table("fact holds on meaning", self._facts()),
            "effects": self._table("effect arguments category causes meaning", self._effects()),
            "stats": self._table("stat start holds category meaning", self._stats()),
        }
        for name, rows in sections.items():
            if rows:
                yield from (self._say(f"sections.{name}"), rows)

    def _periods(self) -> Iterator[list[str]]:
        for name, period in self._words.periods.items():
            yield [code(name), code(period.starts), self._plain(period.summary)]

    def _events(self) -> Iterator[list[str]]:
        for name, event in self._words.events.items():
            limits = [self._say("per", count=count, period=code(per)) for per, count in event.at_most.items()]
            only_caused = 0 in event.at_most.values()
            yield [
                code(name),
                self._say("caused") if only_caused else ", ".join(limits),
                self._meaning(event),
            ]

    def _facts(self) -> Iterator[list[str]]:
        events = self._words.events
        for name, fact in self._words.facts.items():
            carriers = [event for event in events if fact.carried_by(events[event])]
            on = self._say("every_event") if len(carriers) == len(events) else _codes(carriers)
            yield [code(name), self._type(fact.value_type), on, self._meaning(fact)]

    def _effects(self) -> Iterator[list[str]]:
        for name, effect in self._words.effects.items():
            if "do" not in effect.used_in:
                continue
            types = argument_types(self._content, name)
            arguments = [f"{code(argument)}: {self._type(wanted)}" for argument, wanted in types.items()]
            categories = _codes(sorted(map(str, self._words.categories[name])))
            yield [code(name), "; ".join(arguments), categories, _codes(effect.causes), self._meaning(effect)]

    def _stats(self) -> Iterator[list[str]]:
        for name, stat in self._words.stats.items():
            limits = self._type(ValueType("number", stat.low, stat.high))
            yield [code(name), str(stat.start), limits, code(stat.category), self._meaning(stat)]

    def _red_lines(self) -> Iterator[str]:
        yield self._say("red_lines_page")
        game = self._content.game
        if game:
            for name, reason in game.red_lines.items():
                yield from (f"## {code(name)}", self._plain(reason))
                yield "\n".join(f"- {line}" for line in self._demands(game.data["red_line"][name]))
        # The content's own `codes` would include those of installed plugins that the game does not use.
        for name, catalogue in Plugins(list(self._content.plugins.loaded)).codes.items():
            if catalogue.severity(name) == "red-line":
                yield f"## {code(name)}"
                yield from catalogue.explanation(name).render(self._lang).split("\n\n")

    def _demands(self, line: Mapping[str, Any]) -> Iterator[str]:
        if "kinds" in line:
            yield self._say("demands.kinds", names=_codes(line["kinds"]))
        for key in ("forbid", "lock"):
            if key in line:
                yield self._say(f"demands.{key}", names=_codes(line[key]))
        if "require" in line:
            yield self._say("demands.require", test=code(line["require"]))
        if "budget" in line:
            budget = line["budget"]
            effect, per = code(budget["effect"]), code(budget["per"])
            yield self._say("demands.budget", effect=effect, period=per, count=budget["at_most"])
        count = line.get("count", {})
        for key in ("at_least", "at_most"):
            if key in count:
                yield self._say(f"demands.{key}", count=count[key])
        if "where" in count:
            yield self._say("demands.where", test=code(count["where"]))
        if line.get("severity") == "warning":
            yield self._say("demands.warning")

    def _entries(self) -> Iterator[str]:
        yield self._say("content_page")
        for kind in self._content.kinds:
            rows = []
            for name in self._content.entries(kind):
                title, card = (self._content.text(kind, name, key, self._lang) for key in ("name", "desc"))
                # An entry with nothing to say has its id for a text.
                rows.append([code(name), plain(title), "" if card == name.partition(":")[2] else plain(card)])
            if rows:
                yield from (f"## {code(kind)}", self._table("id name text", rows))


def _codes(names: Iterable[str]) -> str:
    return ", ".join(map(code, names))
