"""The arguments that the `drops` commands share."""

import functools
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import click

from modwright import Content
from modwright.cli import LoadRequest, inert, is_default, language, load_options, print_diagnostics
from modwright.files import diagnose

from ..changes import Filter
from ..content import drop_table
from ..editor import Editor
from ..rolling import DropTable
from ..wording import messages

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]
WHOLE = r"-?[0-9]{1,18}"

# A Chinese keyboard types full-width digits and signs.
_NARROW = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_FILTER_PARTS = ("monsters", "apcs", "items", "modes", "indexes")
_HELP_SECTIONS = {
    "Options": (),
    "Records that meet all of (repeat one for any of its values)": (*_FILTER_PARTS, "search", "everything"),
    "Reading": ("encoding", "names", "mods", "base", "no_base", "plugin"),
    "Output": ("output", "force", "dry_run", "output_format", "lang", "help"),
}


class _Sectioned(click.Command):
    """Help that puts a command's own options first, apart from those that it shares."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {title: [] for title in _HELP_SECTIONS}
        for param in self.get_params(ctx):
            if isinstance(param, click.Option) and (row := param.get_help_record(ctx)):
                title = next((key for key, names in _HELP_SECTIONS.items() if param.name in names), "Options")
                sections[title].append(row)
        for title in filter(sections.get, sections):
            with formatter.section(title):
                formatter.write_dl(sections[title])


def subcommand(name: str) -> Callable[[Command], click.Command]:
    return click.command(name, cls=_Sectioned)


def repeated(flag: str, name: str, kind: Any, help: str, metavar: str | None = None) -> Decorator:
    """An option that may be given several times."""
    return click.option(flag, name, type=kind, multiple=True, metavar=metavar, help=help)


def stacked(*decorators: Decorator) -> Decorator:
    """Several decorators as one, in the order in which they would be written."""
    return lambda command: functools.reduce(lambda inner, outer: outer(inner), reversed(decorators), command)


class Pattern(click.ParamType[Any]):
    """A value that a regular expression splits and a function builds."""

    def __init__(self, name: str, pattern: str, build: Callable[..., object], example: str) -> None:
        self.name, self._pattern, self._build, self._example = name, pattern, build, example

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return self.name

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        text = str(value).strip()
        match = re.fullmatch(self._pattern, text) or re.fullmatch(self._pattern, text.translate(_NARROW))
        if not match:
            fault = messages.text("not_the_form", value=repr(value), form=self.name, example=self._example)
            self.fail(inert(fault), param, ctx)
        return self._build(*match.groups())


def wholes(*texts: str | None) -> tuple[int | None, ...]:
    return tuple(None if text is None else int(text) for text in texts)


def number_or_name(text: str) -> int | str:
    return int(text) if re.fullmatch(WHOLE, text) else text


ENTRY = Pattern("ITEM=WEIGHT", rf"({WHOLE})[=:]({WHOLE})", wholes, "3037=100")
ID = Pattern("ID", r"(.+)", number_or_name, "17")

counts_option = click.option(
    "--counts",
    type=click.Choice(["party", "difficulty"]),
    default="party",
    help="Read a record's five counts as four by party size and a cap (the default), or by difficulty.",
)

kill_options = stacked(
    click.option(
        "--difficulty", type=click.IntRange(0, 4), default=0, metavar="N", help="0, the easiest, if left out."
    ),
    click.option(
        "--party", type=click.IntRange(1, 4), default=1, metavar="N", help="Its size; 1 if left out."
    ),
    counts_option,
)

encoding_option = click.option(
    "--encoding", metavar="NAME", help="Of the game's files.  [default: utf-8 for text, cp950 for archives]"
)
_names_option = repeated(
    "--names", "names", str, "A UTF-8 CSV or TSV of id, name and kind. Repeatable.", "FILE"
)


source_options = stacked(click.argument("source"), encoding_option, _names_option)


def with_editor(command: Command) -> Command:
    """Add SOURCE, passed as `editor`."""

    @source_options
    @functools.wraps(command)
    def opened(source: str, encoding: str | None, names: Sequence[str], **arguments: Any) -> Any:
        return command(editor=Editor(source, encoding=encoding, names=names), **arguments)

    return opened


@dataclass
class Subject:
    """What a reading command looks at: a game's files, or the rules of mods."""

    editor: Editor | None
    request: LoadRequest
    encoding: str | None

    def content(self) -> Content:
        return self.request.load(options={"drops_encoding": self.encoding})

    def table(self, **reading: Any) -> DropTable:
        if self.editor:
            return self.editor.table(**reading)
        return drop_table(self.content(), **reading)


def with_subject(command: Command) -> Command:
    """Add SOURCE and its alternative --mods, passed as `subject`."""

    # Only an argument of any length may be left out before another, as `where` needs.
    @click.argument("sources", nargs=-1, metavar="[SOURCE]")
    @encoding_option
    @_names_option
    @load_options
    @functools.wraps(command)
    def opened(request: LoadRequest, encoding: str | None, names: Sequence[str], **arguments: Any) -> Any:
        sources = arguments.pop("sources")
        if len(sources) > 1:
            raise click.UsageError("Give one SOURCE. A path or name with spaces needs quotes.")
        if sources and is_default("mods") and is_default("base"):
            # SOURCE wins over what a modwright.toml gives.
            request = LoadRequest(plugin_names=request.plugin_names)
        if bool(sources) == bool(request.mods or isinstance(request.base, str)):
            raise click.UsageError("Give either SOURCE or --mods.")
        editor = (
            Editor(sources[0], encoding=encoding, names=names, plugins=request.plugins()) if sources else None
        )
        try:
            return command(subject=Subject(editor, request, encoding), **arguments)
        finally:
            if editor and editor.name_warnings:
                print_diagnostics(diagnose(editor.name_warnings, language()), err=True)

    return opened


def with_filter(command: Command) -> Command:
    """Add FILTER, passed as `where`."""

    @repeated("--monster", "monsters", ID, "This monster's, by id or whole name.")
    @repeated("--apc", "apcs", ID, "This AI character's.")
    @repeated("--item", "items", ID, "Those that drop it, directly or through a list.")
    @repeated("--mode", "modes", ID, "Those of this mode: 0 direct, 1 inline list, 2 shared lists.", "N")
    @repeated("--index", "indexes", int, "The one at this place, from 0.", "N")
    @click.option(
        "--search", default="", metavar="TEXT", help="A whole id, or part of a source's or item's name."
    )
    @functools.wraps(command)
    def filtered(search: str, **arguments: Any) -> Any:
        parts = {name: arguments.pop(name) for name in _FILTER_PARTS}
        return command(where=Filter(**parts, search=search.strip()), **arguments)

    return filtered


def with_selection(command: Command) -> Command:
    """Add FILTER or --all for an edit, passed as `where`. `set-list` takes --list in their place."""

    @with_filter
    @click.option("--all", "everything", is_flag=True, help="Every record.")
    @functools.wraps(command)
    def selected(where: Filter, everything: bool, **arguments: Any) -> Any:
        chosen, by_list = everything or where != Filter(), arguments.get("list_id") is not None
        if chosen and by_list:
            raise click.UsageError("Give either a filter or --list.")
        if not chosen and not by_list:
            raise click.UsageError(
                "Choose records with --monster, --apc, --item, --mode, --index, --search or --all."
            )
        return command(where=where, **arguments)

    return selected
