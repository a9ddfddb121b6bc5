"""A study's result: figures for programs, and sections for people."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from modwright import Text, render

from ..bench import Bench
from ..methods.crossing import Span
from ..wording import Words, messages
from .charts import Chart
from .page import page

_PROXY = messages.text("proxy")


@dataclass(frozen=True)
class Section:
    """A heading, then a table, then what to make of it, then pictures."""

    title: Words
    header: Sequence[object] = ()
    rows: Sequence[Sequence[object]] = ()
    notes: Sequence[Words] = ()
    charts: Sequence[Chart] = ()


Part = tuple[Any, list[Section]]
"""One part of a study: its figures, and how they are shown."""


class Report:
    """What a study found. Only a study makes one."""

    study: str
    ok: bool
    """False if a gate failed, or a search found no answer."""
    _about: Mapping[str, Any]
    _data: Mapping[str, Any]
    _sections: Sequence[Section]

    def to_data(self, lang: str = "en") -> dict[str, Any]:
        """What `--format json` prints. Rates and changes are per mille."""
        whole = {"ok": self.ok, "study": self.study, **self._about, **self._data, "note": _PROXY}
        return {key: _plain(value, lang) for key, value in whole.items()}

    def outline(self, lang: str = "en") -> dict[str, Any]:
        """The report as people read it, for a program that shows it. Every value in it is a string.

        It has a `title`, a `subtitle`, a `note` and `sections`, each with a `title`, a table's `header`
        and `rows`, `notes`, and `charts` as SVG.
        """

        def said(words: Sequence[object]) -> list[str]:
            return ["" if word is None else render(word, lang) for word in words]

        return {
            "title": messages.text(f"title.{self.study}").render(lang),
            "subtitle": messages.text("about", **self._about).render(lang),
            "note": _PROXY.render(lang),
            "sections": [
                {
                    "title": render(section.title, lang),
                    "header": said(section.header),
                    "rows": list(map(said, section.rows)),
                    "notes": said(section.notes),
                    "charts": [chart.svg(lang) for chart in section.charts],
                }
                for section in self._sections
            ],
        }

    def html(self, lang: str = "en") -> str:
        """One page that needs no other file, and has no script."""
        return page(self.outline(lang), messages.text("language").render(lang))


def report(
    study: str, bench: Bench, data: Mapping[str, Any], sections: Sequence[Section], ok: bool = True
) -> Report:
    content, player, made = bench.variant.content, bench.player, Report()
    about = {"game": bench.game.name, "mods": list(content.mods), "fingerprint": content.fingerprint}
    played = {"bot": player.bot, "with": list(player.options), "pool": bench.pool, "seeds": bench.seeds}
    first, *rest = sections
    if player.options:
        first = replace(first, notes=[*first.notes, messages.text("taken", names=player.options)])
    made.study, made.ok = study, ok
    made._about, made._data, made._sections = about | played, data, [first, *rest]
    return made


def note_left_out(made: Report, mods: Sequence[str]) -> None:
    """Say which mods were left out of both sides."""
    made._data = {**made._data, "left_out": list(mods)}
    if mods:
        first, *rest = made._sections
        made._sections = [replace(first, notes=[*first.notes, messages.text("left_out", names=mods)]), *rest]


def gathered(parts: Mapping[str, Part]) -> tuple[dict[str, Any], list[Section]]:
    data = {name: figures for name, (figures, _) in parts.items()}
    return data, [section for _, sections in parts.values() for section in sections]


def _plain(value: Any, lang: str) -> Any:
    if isinstance(value, Span):
        return {**value._asdict(), "width": value.width}
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {str(key): _plain(item, lang) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item, lang) for item in value]
    return render(value, lang) if isinstance(value, Text) else value
