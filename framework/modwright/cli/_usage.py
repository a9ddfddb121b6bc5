"""Wrong usage, with advice that click lacks."""

from __future__ import annotations

import click

from .._suggest import nearest
from ._help import Translator
from ._output import say


def print_usage_error(error: click.UsageError) -> None:
    translate, context = Translator(), error.ctx
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        return error.show()
    if context:
        say(
            f"{context.get_usage()}\n" + translate(f"Try '{context.command_path} --help' for help.") + "\n",
            err=True,
        )
    return say(translate(f"Error: {_with_advice(error).format_message()}"), err=True)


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
