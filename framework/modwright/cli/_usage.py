"""Wrong usage, with advice that click lacks."""

from __future__ import annotations

import click

from .._messages import messages
from .._suggest import nearest
from ._options import language


def with_advice(error: click.UsageError) -> click.UsageError:
    params = error.ctx.command.params if error.ctx else []
    flags = [flag for param in params for flag in param.opts if flag.startswith("--")]
    if isinstance(error, click.NoSuchOption):
        # Click counts the dashes as a likeness, and so offers --mf for --item.
        guess = nearest(error.option_name, flags)
        return click.NoSuchOption(error.option_name, possibilities=[guess] if guess else None, ctx=error.ctx)
    if "unexpected extra argument" in error.message and "--mods" in flags:
        advice = messages.text("extra_argument").render(language())
        return click.UsageError(f"{error.message}\n{advice}", error.ctx)
    return error
