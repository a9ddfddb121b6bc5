"""`--help` and usage errors in the user's language.

Commands are written in English. Each package's `messages/zh-CN.help.toml` translates them a sentence at a
time, and one that it lacks stays English. A `{}` in a sentence stands for any text.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cached_property

import click

from .._diagnostics.text import message_language
from ._options import installed_plugins, language
from ._output import width

_WORDS = r"[(（“]*(?:[!-~]+|.)[，。；：、）”]* *"


def sentences(text: str) -> list[str]:
    """The units of translation; `[default: 1]` is one too."""
    return re.split(
        r"(?<=\.)\s|(?<=\?)\s(?![a-z])|\s(?=\[(?:default|required|\S*[<>]))", " ".join(text.split())
    )


class Translator:
    @cached_property
    def _table(self) -> dict[str, str]:
        name = f"{message_language(language())}.help"
        catalogues = installed_plugins()._catalogues
        return {english: own for each in catalogues for english, own in each._table(name).items()}

    def __bool__(self) -> bool:
        return message_language(language()) != "en"

    def __call__(self, text: str) -> str:
        return re.sub(r"(?<=[。？]) ", "", " ".join(map(self._sentence, sentences(text)))) if self else text

    def _sentence(self, sentence: str) -> str:
        if sentence in self._table:
            return self._table[sentence]
        for pattern in sorted((key for key in self._table if "{}" in key), key=len, reverse=True):
            if match := re.fullmatch(re.escape(pattern).replace(r"\{\}", "(.+)"), sentence):
                return self._table[pattern].format(*map(self._sentence, match.groups()))
        return sentence


class Formatter(click.HelpFormatter):
    """Click's, unless there is translating to do. It then wraps lines itself: click counts letters."""

    def __init__(self, width: int | None = None, max_width: int | None = None) -> None:
        super().__init__(width=width, max_width=max_width)
        self._translate, self._columns = Translator(), self.width
        if self._translate:
            # So that click cuts no summary short.
            self.width = 10_000

    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        super().write_usage(prog, args, prefix or self._translate("Usage:") + " ")

    def write_heading(self, heading: str) -> None:
        super().write_heading(self._translate(heading))

    def write_text(self, text: str) -> None:
        if not self._translate:
            return super().write_text(text)
        for index, paragraph in enumerate(text.split("\n\n")):
            self.write("\n" * bool(index))
            if paragraph.startswith("\b"):
                super().write_text(paragraph)
            else:
                self._write_wrapped(" " * self.current_indent, paragraph)
        return None

    def write_dl(self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2) -> None:
        if not self._translate:
            return super().write_dl(rows, col_max, col_spacing)
        rows = [(" " * self.current_indent + term, text) for term, text in rows]
        margin = min(max(len(term) for term, _ in rows), col_max) + col_spacing
        for term, text in rows:
            if len(term) + col_spacing > margin:
                self.write(f"{term}\n")
                term = ""
            self._write_wrapped(term.ljust(margin), text)
        return None

    def _write_wrapped(self, margin: str, text: str) -> None:
        for line in _wrapped(self._translate(text), self._columns - len(margin)):
            self.write(f"{margin}{line}".rstrip() + "\n")
            margin = " " * len(margin)


def _wrapped(text: str, columns: int) -> Iterator[str]:
    line = ""
    for word in re.findall(_WORDS, text):
        if line and width(line + word.rstrip()) > columns:
            yield line
            line = ""
        line += word
    yield line
