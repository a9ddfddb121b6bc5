"""Wrong usage, in the user's language and with advice that click lacks."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NoReturn

import click

from .._diagnostics.suggest import nearest
from .._diagnostics.text import Text
from ._help import Translator
from ._options import language
from ._output import inert, say
from ._wording import wording


def exit_for_usage(error: click.UsageError) -> NoReturn:
    if isinstance(error, click.exceptions.NoArgsIsHelpError):
        error.show()
    else:
        if error.ctx:
            say(error.ctx.get_usage(), err=True)
            say(wording.text("usage.hint", command=error.ctx.command_path), err=True)
            say(err=True)
        say(wording.text("usage.error", message="").render(language()) + _message(error), err=True)
    raise click.exceptions.Exit(2)


def _message(error: click.UsageError) -> str:
    """Click words its errors for the whole process at once, so they are told apart here by their kind."""
    params = error.ctx.command.params if error.ctx else []
    flags = [flag for param in params for flag in (*param.opts, *param.secondary_opts) if flag[:2] == "--"]
    translate = Translator()
    if isinstance(error, click.NoSuchOption):
        return _unknown("option", error.option_name, flags)
    if isinstance(error, click.NoSuchCommand) and error.ctx and isinstance(error.ctx.command, click.Group):
        return _unknown("command", error.command_name, error.ctx.command.list_commands(error.ctx))
    if error.message.startswith("Got unexpected extra argument"):
        extra = error.message.partition("(")[2].removesuffix(")")
        return inert(wording.text("usage.extra_mods" if "--mods" in flags else "usage.extra", extra=extra))
    if not translate:
        return error.format_message()
    if isinstance(error, click.BadOptionUsage):
        is_flag = "does not take" in error.message
        return inert(
            wording.text("usage.no_value" if is_flag else "usage.needs_value", name=error.option_name)
        )
    if isinstance(error, click.BadParameter):
        return inert(_bad_parameter(error, translate))
    return translate(error.format_message())


def _unknown(kind: str, name: str, known: Iterable[str]) -> str:
    # Click counts the dashes as a likeness, and so offers --mf for --item.
    guess = nearest(name, list(known))
    advice = wording.text("usage.guess", name=guess) if guess else ""
    return inert(wording.text(f"usage.unknown_{kind}", name=name, advice=advice))


def _bad_parameter(error: click.BadParameter, translate: Translator) -> Text:
    param = error.param
    name = error.param_hint or (param.get_error_hint(error.ctx) if param else "")
    expected = _expected(param.type) if param else None
    if isinstance(error, click.MissingParameter):
        kind = "argument" if isinstance(param, click.Argument) else "option"
        return wording.text(f"usage.missing_{kind}", name=name, advice=expected or "")
    # Unless the parameter's own callback may have raised it, it comes from one of click's types.
    if param and expected and (not param.callback or isinstance(param.type, click.Choice)):
        return wording.text("usage.invalid", name=name, cause=expected)
    return wording.text("usage.invalid", name=name, cause=translate(error.message))


def _expected(kind: object) -> Text | None:
    """What one of click's own types takes."""
    if isinstance(kind, click.Choice):
        return wording.text("usage.choice", choices=list(kind.choices))
    if isinstance(kind, click.IntRange):
        limits = []
        if kind.min is not None:
            limits.append(f"≥ {kind.min + kind.min_open}")
        if kind.max is not None:
            limits.append(f"≤ {kind.max - kind.max_open}")
        return wording.text("usage.whole_within", limits=", ".join(limits))
    if kind is click.INT:
        return wording.text("usage.whole")
    if kind is click.FLOAT:
        return wording.text("usage.number")
    if isinstance(kind, click.File) or (isinstance(kind, click.Path) and kind.exists and not kind.dir_okay):
        return wording.text("usage.readable_file")
    if isinstance(kind, click.Path) and kind.file_okay != kind.dir_okay and not kind.exists:
        return wording.text("usage.file" if kind.file_okay else "usage.folder")
    return None
