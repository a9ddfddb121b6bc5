"""Whose `[allow]` counts. A mod under review must not be able to silence its reviewer."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

import click

from .._diagnostics.findings import Diagnostic
from ._options import F, language
from ._wording import wording


def strict_options(command: F) -> F:
    """Add `--strict` and `--trust-allow`, passed as `strict` and `trust_allow`."""
    trust = click.option(
        "--trust-allow/--no-trust-allow",
        default=None,
        callback=_trusts,
        help="Honour the warnings that mods accept under [allow].  [default: unless --strict]",
    )
    strict = click.option("--strict", is_flag=True, is_eager=True, help="Fail on warnings too.")
    return strict(trust(command))


def _trusts(context: click.Context, _: click.Parameter, chosen: bool | None) -> bool:
    return not context.params.get("strict") if chosen is None else chosen


def untrusted(allowed: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Of `Content.allowed`, the warnings to report when mods are not trusted: all but base's."""
    from .._load.manifest import BASE

    reported = []
    for warning in allowed:
        if warning.mod != BASE:
            advice = wording.text("untrusted", name=warning.mod, reason=warning.allowed).render(language())
            reported.append(replace(warning, help=f"{warning.help} {advice}".strip()))
    return reported
