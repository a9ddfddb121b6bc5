"""What the commands share: nothing is tested, packed or built from mods that do not pass `check`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from modwright import Content, LoadError, Refusal
from modwright.cli import Checked, LoadRequest, check_mods

from ..wording import messages

strict_option: Callable[[Any], Any] = click.option("--strict", is_flag=True, help="Refuse on warnings too.")


def passing(request: LoadRequest, paths: Sequence[str], strict: bool = False) -> tuple[Content, Checked]:
    """Check the mods, and raise LoadError unless they pass."""
    checked = check_mods(request, paths)
    if not checked.content or (strict and checked.diagnostics):
        raise LoadError(checked.diagnostics)
    return checked.content, checked


def prepare_output(path: Path, suffix: str) -> None:
    """Make the folder of an output file. The suffix guards a mod's own files against a slip."""
    if path.suffix.lower() != suffix:
        raise Refusal(messages.text("wrong_suffix", path=path.as_posix(), suffix=suffix))
    path.parent.mkdir(parents=True, exist_ok=True)
