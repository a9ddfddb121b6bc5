"""Wording: each package keeps its English and Chinese text in `messages/<language>.toml`."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping
from string import Formatter
from typing import Any

import importlib_resources
import toml_rs

from .findings import Finding, Fix, Note
from .source import Place
from .text import Text


class Messages:
    """A package's catalogue of diagnostic codes and other text, read on first use.

    Give the name of a package that holds `messages/en.toml`, or the tables themselves by language.
    """

    def __init__(self, source: str | Mapping[str, Mapping[str, Any]] | None) -> None:
        self._package = source if isinstance(source, str) else None
        self._tables = dict(source) if isinstance(source, Mapping) else {}
        self._demanded: dict[str, tuple[str, set[str]]] = {}
        self._worded: dict[object, str] = {}

    def text(self, key: str, /, **values: object) -> Text:
        """A string of the `[text]` table, to be rendered in the reader's language."""
        return Text(lambda lang: self._wording(lang, ("text", *key.split("."))), values)

    def finding(
        self,
        key: str,
        place: Place | None,
        /,
        *,
        near: Collection[str] = (),
        notes: Collection[Note] = (),
        fix: Fix | None = None,
        **values: object,
    ) -> Finding:
        """Report `key`, a code or `code.variant`, at a place.

        `near` are the valid spellings of the value `name`, for "did you mean". Name the entry `id`:
        findings that differ only in it are one fault that several entries inherited.
        """
        code, *variant = key.split(".")
        declared, needed = self._demands(key)
        missing = needed - values.keys()
        if missing:
            # Now, while the traceback still leads to whoever forgot it.
            raise TypeError(f"the message {key} needs {', '.join(sorted(missing))}")

        def part(name: str) -> Text:
            return Text(lambda lang: self._wording(lang, (code, *variant, name), (code, name)), values)

        return Finding(
            code=code,
            severity="warning" if declared == "warning" else "error",
            message=part("message"),
            help=part("help"),
            place=place,
            notes=tuple(notes),
            _fix=fix,
            _near=near,
            variant=key,
        )

    def codes(self) -> list[str]:
        """The codes that this catalogue declares."""
        return [code for code, table in self._table("en").items() if code != "text" and "severity" in table]

    def severity(self, code: str) -> str:
        """`error`, `warning` or `red-line`."""
        return self._wording("en", (code, "severity"))

    def explanation(self, code: str) -> Text:
        """What a code means, why it exists and how to fix it."""
        return Text(lambda lang: self._wording(lang, (code, "explain")).strip(), None)

    def _demands(self, key: str) -> tuple[str, set[str]]:
        """A finding's severity, and the values that its English wording needs."""
        if key not in self._demanded:
            code, *variant = key.split(".")
            texts = (
                self._wording("en", (code, *variant, part), (code, part)) for part in ("message", "help")
            )
            fields = (field for text in texts for _, field, _, _ in Formatter().parse(text) if field)
            severity = self._find("en", (code, *variant, "severity")) or self.severity(code)
            self._demanded[key] = severity, {re.split(r"[.\[]", field)[0] for field in fields}
        return self._demanded[key]

    def _wording(self, lang: str, *paths: tuple[str, ...]) -> str:
        # Card text asks for the same few phrases thousands of times.
        if (lang, paths) not in self._worded:
            self._worded[lang, paths] = self._first_found(lang, paths)
        return self._worded[lang, paths]

    def _first_found(self, lang: str, paths: tuple[tuple[str, ...], ...]) -> str:
        for catalogue in (self, messages):
            for path in paths:
                found = catalogue._find(lang, path) or catalogue._find("en", path)
                if found is not None:
                    return found
        if paths[0][-1] == "help":
            return ""
        raise LookupError(f"the catalogue of {self._package} has no {'.'.join(paths[0])}")

    def _find(self, lang: str, path: tuple[str, ...]) -> str | None:
        node: Any = self._table(lang)
        for index, step in enumerate(path):
            if not isinstance(node, Mapping):
                return None
            rest = ".".join(path[index:])
            if rest in node:
                return node[rest] if isinstance(node[rest], str) else None
            node = node.get(step)
        return None

    def _table(self, lang: str) -> Mapping[str, Any]:
        if lang not in self._tables and self._package:
            file = importlib_resources.files(self._package) / "messages" / f"{lang}.toml"
            self._tables[lang] = toml_rs.loads(file.read_text("utf-8-sig")) if file.is_file() else {}
        return self._tables.get(lang, {})


messages = Messages("modwright")
