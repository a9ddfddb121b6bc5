"""`--help` in the user's language.

Commands are written in English. Each package's `messages/zh-CN.help.toml` gives the Chinese for each
sentence, and one that it lacks stays English.
"""

from __future__ import annotations

import copy
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import click

from .._diagnostics.text import message_language
from ._options import installed_plugins, language
from ._output import echo, width

_OPENING, _CLOSING = "([（“", "，。；：、）”？];) "


def sentences(text: str) -> list[str]:
    """The units of translation."""
    found: list[list[str]] = []
    for word in text.split():
        last = found[-1][-1] if found else "."
        # A question inside a sentence, as in "press ? for help", ends nothing.
        if last.endswith(".") or (last.endswith("?") and not word[0].islower()):
            found.append([])
        found[-1].append(word)
    return [" ".join(words) for words in found]


def split_remarks(text: str) -> tuple[str, list[str]]:
    """An option's help, and what stands in brackets after it: its default, its range, `required`."""
    remarks: list[str] = []
    text = f"  {text}"
    while text.endswith("]") and "  [" in text:
        text, _, bracket = text[:-1].rpartition("  [")
        remarks = bracket.split("; ") + remarks
    return text.strip(), remarks


class Translator:
    """False if the user reads English."""

    @cached_property
    def _table(self) -> dict[str, str]:
        table: dict[str, str] = {}
        for catalogue in installed_plugins()._catalogues:
            table |= catalogue._table(f"{message_language(language())}.help")
        return table

    def __bool__(self) -> bool:
        return message_language(language()) != "en"

    def __call__(self, text: str) -> str:
        if not self:
            return text
        text, remarks = split_remarks(text)
        parts = [self._table.get(sentence, sentence) for sentence in sentences(text)]
        if remarks:
            parts.append(f"[{'; '.join(map(self._remark, remarks))}]")
        # Chinese punctuation brings its own space.
        return "".join(part if part.endswith(("。", "？")) else f"{part} " for part in parts).rstrip()

    def _remark(self, remark: str) -> str:
        value = remark.removeprefix("default: ")
        label = self._table["default:"] if value != remark else ""
        return label + self._table.get(value, value)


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


class TranslatingContext(click.Context):
    formatter_class = Formatter

    def __init__(self, command: click.Command, *args: Any, **options: Any) -> None:
        super().__init__(command, *args, **options)
        if help_option := command.get_help_option(self):
            help_option.callback = _print_help


def _print_help(ctx: click.Context, _: click.Parameter, asked: bool) -> None:
    """Click's own printing would lose Chinese in a file or a pipe with a Western code page."""
    if asked and not ctx.resilient_parsing:
        echo(ctx.get_help())
        ctx.exit()


def translated(command: click.Command) -> click.Command:
    """A copy whose help is in the user's language, so that a plugin's commands can be plain click's."""
    if command.context_class is not click.Context or not Translator():
        return command
    command = copy.copy(command)
    command.context_class = TranslatingContext
    if isinstance(command, click.Group):
        command.commands = {name: translated(each) for name, each in command.commands.items()}
    return command


def _wrapped(text: str, columns: int) -> Iterator[str]:
    line = ""
    for word in _words(text):
        if line and width(line + word.rstrip()) > columns:
            yield line
            line = ""
        line += word
    yield line


def _words(text: str) -> list[str]:
    """A line may break after a space or between Chinese characters, but not off their punctuation."""
    words: list[str] = []
    last = ""
    for character in text:
        in_latin_word = (last + character).isascii() and last != " "
        if words and (in_latin_word or last in _OPENING or character in _CLOSING):
            words[-1] += character
        else:
            words.append(character)
        last = character
    return words
