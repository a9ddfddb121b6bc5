"""`modwright build`."""

from __future__ import annotations

from pathlib import Path

import click

from modwright import Refusal, write_atomic
from modwright.cli import (
    LoadRequest,
    format_option,
    load_options,
    print_diagnostics,
    say,
    verify_lock,
    write_lock,
)

from ..bundle import bundle, bundle_schema, json_text
from ..wording import messages
from .common import passing, prepare_output, strict_option

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("build")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option(
    "-o", "--output", type=_FILE, default="dist/bundle.json", show_default=True, help="The bundle to write."
)
@click.option("--lock", type=_FILE, default="modwright.lock", show_default=True, help="The lock file.")
@click.option("--locked", is_flag=True, help="Verify the lock file instead of writing it.")
@strict_option
@format_option()
@load_options
def build_command(
    paths: tuple[str, ...],
    output: Path,
    lock: Path,
    locked: bool,
    strict: bool,
    output_format: str,
    request: LoadRequest,
) -> None:
    """Write the merged content as one JSON bundle, its schema beside it, and a lock file.

    PATH is a mod folder, a zip, or a folder of those. With none, it is this folder if that is a mod.
    """
    content, checked = passing(request, paths, strict)
    if locked and (findings := verify_lock(content, lock)):
        raise Refusal(*findings)
    if not locked:
        prepare_output(lock, ".lock")
    prepare_output(output, ".json")
    schema = output.with_suffix(".schema.json")
    write_atomic(output, json_text(bundle(content)))
    write_atomic(schema, json_text(bundle_schema(content)))
    if not locked:
        write_lock(content, lock)
    written = {"bundle": output.as_posix(), "schema": schema.as_posix(), "lock": lock.as_posix()}
    extra: dict[str, object] = {**written, "fingerprint": content.fingerprint}
    print_diagnostics(checked.diagnostics, output_format, err=True, extra=extra)
    if output_format == "text":
        say(messages.text("built_locked" if locked else "built", mods=list(content.mods), **written))
