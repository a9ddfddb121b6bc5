"""The `modwright` command: finds subcommands, and turns failures into messages and exit codes."""

from __future__ import annotations

import errno
import io
import sys
from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import Any

import click

from .._diagnostics.findings import Diagnostic, LoadError, Refusal, diagnose
from .._diagnostics.messages import messages
from .._diagnostics.text import render
from .._plugins.calling import failure
from .._plugins.registry import Subcommand, resolve
from ._help import TranslatingContext, translated
from ._options import installed_plugins, lang_option, language, shared_state
from ._output import say, saying_notices
from ._report import print_diagnostics
from ._usage import exit_for_usage

_OWN = {
    name: Subcommand(name, f"modwright.cli.{module}:{name}_command", messages.text(f"commands.{name}"))
    for module, names in {
        "_check": ["check"],
        "_bounds": ["bounds"],
        "_inspect": ["list", "show", "why"],
        "_mods": ["mods"],
        "_vocab": ["vocab"],
        "_reference": ["explain", "plugins", "schema"],
    }.items()
    for name in names
}


class _Root(click.Group):
    context_class = TranslatingContext

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        # Ahead of click, since --help and wrong usage end its parsing wherever they stand.
        words = [part for arg in takewhile("--".__ne__, args) for part in arg.split("=", 1)]
        if tags := [tag for flag, tag in pairwise(words) if flag == "--lang"]:
            shared_state()["lang"] = tags[-1]
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            exit_for_usage(error)

    def _subcommands(self) -> dict[str, Subcommand]:
        state = shared_state()
        if "commands" not in state:
            state["commands"] = installed_plugins()._claim("register_commands", reserved=_OWN)
        return {**_OWN, **state["commands"]}

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._subcommands())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        found = _OWN.get(cmd_name) or self._subcommands().get(cmd_name)
        return translated(resolve(found.command)) if found else None

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        name = args[0]
        if name not in _OWN and not name.startswith("-") and not ctx.resilient_parsing:
            if name in self._subcommands():
                shared_state()["owner"] = installed_plugins()._owners["register_commands", name], name
            elif broken := installed_plugins()._findings:
                raise Refusal(*broken)
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        # From the summaries, so that `--help` imports no command.
        with formatter.section("Commands"):
            formatter.write_dl(
                [(name, render(c.summary, language())) for name, c in self._subcommands().items()]
            )

    def invoke(self, ctx: click.Context) -> Any:
        diagnostics: Sequence[Diagnostic]
        try:
            with saying_notices():
                return super().invoke(ctx)
        except LoadError as error:
            diagnostics = error.diagnostics
        except Refusal as refusal:
            diagnostics = refusal.diagnostics(language())
        except click.UsageError as error:
            exit_for_usage(error)
        except KeyboardInterrupt:
            say(messages.text("stopped"), err=True)
            raise click.exceptions.Exit(130) from None
        except (click.ClickException, click.Abort, click.exceptions.Exit, EOFError):
            raise
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise
            diagnostics = Refusal(
                f"{error.filename or ''}: {error.strerror or error}".lstrip(": ")
            ).diagnostics()
        except Exception as error:
            if "owner" not in shared_state():
                raise
            plugin, command = shared_state()["owner"]
            diagnostics = diagnose([failure(plugin, command, error)], language())
        print_diagnostics(diagnostics, shared_state().get("format", "text"), err=True)
        raise click.exceptions.Exit(1)


@click.group(cls=_Root, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="modwright", message="modwright %(version)s")
@lang_option
def root() -> None:
    """Check, inspect and play mods, and work out what drops. Every command has its own --help."""


def main(args: Sequence[str] | None = None) -> None:
    """Run the command line, and exit."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        import colorama

        # Until it is asked to obey them, a console shows the codes for colours and clearing as text.
        colorama.just_fix_windows_console()
    root(args, prog_name="modwright")
