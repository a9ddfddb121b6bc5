"""Wrong usage, with advice that click lacks."""

from __future__ import annotations

from typing import NoReturn

import click

from .._diagnostics.suggest import nearest
from ._help import Translator
from ._output import say


def exit_for_usage(error: click.UsageError) -> NoReturn:
    translate = Translator()
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        error.show()
    else:
        if context := error.ctx:
            hint = translate(f"Try '{context.command_path} --help' for help.")
            say(f"{context.get_usage()}\n{hint}\n", err=True)
        say(translate(f"Error: {_with_advice(error).format_message()}"), err=True)
    raise click.exceptions.Exit(2)


def _with_advice(error: click.UsageError) -> click.UsageError:
    params = error.ctx.command.params if error.ctx else []
    flags = [flag for param in params for flag in param.opts if flag.startswith("--")]
    if isinstance(error, click.NoSuchOption):
        # Click counts the dashes as a likeness, and so offers --mf for --item.
        guess = nearest(error.option_name, flags)
        return click.NoSuchOption(error.option_name, possibilities=[guess] if guess else None, ctx=error.ctx)
    if "unexpected extra argument" in error.message and "--mods" in flags:
        advice = "This command takes mods as --mods PATH. Put quotes round a name or path that has spaces."
        return click.UsageError(f"{error.message}. {advice}", error.ctx)
    return error
