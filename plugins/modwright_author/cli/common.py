"""What the commands share."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from modwright.cli import inert

from ..wording import messages

strict_option: Callable[[Any], Any] = click.option("--strict", is_flag=True, help="Fail on warnings too.")


def require_suffix(path: Path, suffix: str, flag: str) -> None:
    """Guards a mod's own files against a slip in the name of an output."""
    if path.suffix.lower() != suffix:
        advice = messages.text("wrong_suffix", path=path.as_posix(), suffix=suffix)
        raise click.BadParameter(inert(advice), param_hint=flag)
