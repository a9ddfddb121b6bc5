"""The arguments that the `drops` commands share."""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import click

from modwright import diagnose
from modwright.cli import LoadRequest, language, load_options, print_diagnostics

from ..changes import Filter
from ..editor import Editor
from ..modes import MILLION
from ..rolling import DropTable, Reading

Command = Callable[..., Any]
_WHOLE = r"-?[0-9]{1,18}"


def stacked(*decorators: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """Several decorators as one, in the order in which they would be written."""
    return lambda command: functools.reduce(lambda inner, outer: outer(inner), reversed(decorators), command)


class Pattern(click.ParamType[Any]):
    """A value that a regular expression splits and a function builds."""

    def __init__(self, name: str, pattern: str, build: Callable[..., object], example: str) -> None:
        self.name, self._pattern, self._build, self._example = name, pattern, build, example

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        match = re.fullmatch(self._pattern, str(value).strip())
        if not match:
            self.fail(f"{value!r} is not {self.name}, as in {self._example}.", param, ctx)
        return self._build(*match.groups())


def _whole_or_none(text: str | None) -> int | None:
    return None if text is None else int(text)


def _rate(difficulty: str | None, number: str | None, percent: str | None) -> tuple[int | None, int]:
    return _whole_or_none(difficulty), int(number) if number else int(Fraction(percent or 0) * MILLION / 100)


def _wholes(*texts: str | None) -> tuple[int | None, ...]:
    return tuple(map(_whole_or_none, texts))


def number_or_name(text: str) -> int | str:
    return int(text) if re.fullmatch(_WHOLE, text) else text


RATE = Pattern(
    "[D=]N", rf"(?:([0-4])=)?(?:({_WHOLE})|([0-9]{{1,9}}(?:\.[0-9]{{1,4}})?)%)", _rate, "250000, 25% or 4=0"
)
ATTEMPTS = Pattern("[P=]N", rf"(?:([0-4])=)?({_WHOLE})", _wholes, "2 or 4=8")
LEVELS = Pattern("A-B", r"([0-9]{1,18})-([0-9]{1,18})", _wholes, "20-40, or 0-0 for no gate")
ENTRY = Pattern("ITEM=WEIGHT", rf"({_WHOLE})[=:]({_WHOLE})", _wholes, "3037=100")
ID = Pattern("ID", r"(.+)", number_or_name, "17")

counts_option = click.option(
    "--counts",
    type=click.Choice(["party", "difficulty"]),
    default="party",
    help="Read a record's five counts as four by party size and a cap (the default), or by difficulty.",
)

_file_options = stacked(
    click.option(
        "--encoding", metavar="NAME", help="Of names.  [default: utf-8 for text, cp950 for archives]"
    ),
    click.option("--names", metavar="FILE", help="A CSV or TSV file with the columns id and name."),
)


def with_editor(command: Command) -> Command:
    """Add SOURCE, passed as `editor`."""

    @click.argument("source")
    @_file_options
    @functools.wraps(command)
    def opened(source: str, encoding: str | None, names: str | None, **arguments: Any) -> Any:
        return command(editor=Editor(source, encoding=encoding, names=names), **arguments)

    return opened


@dataclass
class Subject:
    """What a reading command looks at: a game's files, or the rules of mods."""

    editor: Editor | None
    request: LoadRequest
    encoding: str | None

    def table(self, reading: Reading | None = None) -> DropTable:
        if self.editor:
            return self.editor.table(reading)
        from ..content import drop_table

        return drop_table(self.request.load(options={"drops_encoding": self.encoding}), reading)


def with_subject(command: Command) -> Command:
    """Add SOURCE and its alternative --mods, passed as `subject`."""

    @click.argument("source", required=False)
    @_file_options
    @load_options
    @functools.wraps(command)
    def opened(
        source: str | None, encoding: str | None, names: str | None, request: LoadRequest, **arguments: Any
    ) -> Any:
        if request.mods and source is not None and arguments.get("item", "") is None:
            source, arguments["item"] = None, source
        if (source is None) == (not request.mods and not isinstance(request.base, str)):
            raise click.UsageError("Give either SOURCE or --mods.")
        editor = None
        if source is not None:
            editor = Editor(source, encoding=encoding, names=names, plugins=request.plugins())
        try:
            return command(subject=Subject(editor, request, encoding), **arguments)
        finally:
            if editor and editor.name_warnings:
                print_diagnostics(diagnose(editor.name_warnings, language()), err=True)

    return opened


def with_filter(*, editing: bool) -> Callable[[Command], Command]:
    """Add FILTER, passed as `where`. For an edit, that is None unless a part or --all is given."""

    def decorate(command: Command) -> Command:
        @click.option("--monster", "monsters", type=ID, multiple=True, metavar="ID", help="Its records.")
        @click.option(
            "--apc", "apcs", type=ID, multiple=True, metavar="ID", help="An AI character's records."
        )
        @click.option("--item", "items", type=ID, multiple=True, metavar="ID", help="Records that drop it.")
        @click.option("--mode", "modes", type=ID, multiple=True, metavar="N", help="Records of this mode.")
        @click.option("--index", "indexes", type=int, multiple=True, metavar="N", help="This record, from 0.")
        @click.option(
            "--search", default="", metavar="TEXT", help="A source's or item's id, or part of its name."
        )
        @click.option("--all", "everything", is_flag=True, hidden=not editing, help="Every record.")
        @functools.wraps(command)
        def filtered(everything: bool, search: str, **arguments: Any) -> Any:
            parts = {name: arguments.pop(name) for name in ("monsters", "apcs", "items", "modes", "indexes")}
            where = Filter(**parts, search=search.strip())
            return command(
                where=where if everything or not editing or where != Filter() else None, **arguments
            )

        return filtered

    return decorate
