"""`modwright build`."""

from __future__ import annotations

from pathlib import Path

import click

from modwright.cli import LoadRequest, check_mods, format_option, inert, load_options, print_diagnostics, say
from modwright.files import replace_files

from ..bundle import bundle, json_text, lock_text
from ..bundle_schema import bundle_schema
from ..wording import messages
from .common import require_suffix, strict_option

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
    require_suffix(output, ".json", "--output")
    if not locked:
        require_suffix(lock, ".lock", "--lock")
    checked = check_mods(request, paths, strict=strict, lock=lock if locked else None)
    content, schema = checked.content, output.with_suffix(".schema.json")
    # The lock comes last, so that it never vouches for a bundle that was not written.
    texts = {schema: json_text(bundle_schema(content)), output: json_text(bundle(content))}
    replace_files(texts if locked else texts | {lock: lock_text(content)}, keep_backups=False)
    written = {"bundle": output.as_posix(), "schema": schema.as_posix(), "lock": lock.as_posix()}
    extra: dict[str, object] = {**written, "fingerprint": content.fingerprint}
    print_diagnostics(checked.diagnostics, output_format, err=True, extra=extra)
    if output_format == "text":
        shown = {key: inert(value) for key, value in written.items()}
        say(messages.text("built_locked" if locked else "built", mods=list(content.mods), **shown))
