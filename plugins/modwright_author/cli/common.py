"""What the commands share."""

from __future__ import annotations

from pathlib import Path

import click

from modwright.cli import inert

from ..wording import messages


def require_suffix(path: Path, suffix: str, flag: str) -> None:
    """Guards a mod's own files against a slip in the name of an output."""
    if path.suffix.lower() != suffix:
        advice = messages.text("wrong_suffix", path=path.as_posix(), suffix=suffix)
        raise click.BadParameter(inert(advice), param_hint=flag)
