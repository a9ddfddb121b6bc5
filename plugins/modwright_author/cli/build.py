"""`modwright build`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import click

from modwright import Diagnostic, ModPath, Refusal
from modwright.cli import (
    Checked,
    LoadRequest,
    check_mods,
    force_option,
    format_option,
    inert,
    is_default,
    language,
    load_options,
    print_diagnostics,
    say,
    strict_options,
)
from modwright.files import diagnose, guard_inside, guard_output, replace_files

from ..bundle import bundle, is_bundle, is_lock, json_text, lock_text
from ..bundle_assets import AssetFolder
from ..bundle_schema import bundle_schema, is_bundle_schema
from ..portable import python_only
from ..wording import messages
from .common import require_suffix

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command("build")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option(
    "-o", "--output", type=_FILE, default="dist/bundle.json", show_default=True, help="The bundle to write."
)
@click.option("--lock", type=_FILE, default="modwright.lock", show_default=True, help="The lock file.")
@click.option("--locked", is_flag=True, help="Verify the lock file instead of writing it.")
@click.option("--skip-broken", is_flag=True, help="Leave out the mods that have errors, and say why.")
@click.option("--portable", is_flag=True, help="Refuse content that only Python can play.")
@force_option
@strict_options
@format_option()
@load_options
def build_command(
    paths: tuple[str, ...],
    output: Path,
    lock: Path,
    locked: bool,
    skip_broken: bool,
    portable: bool,
    force: bool,
    strict: bool,
    trust_allow: bool,
    output_format: str,
    request: LoadRequest,
) -> None:
    """Write the merged content as one JSON bundle, its schema beside it, and a lock file.

    PATH is a mod folder, a zip, or a folder of those. With none, it is this folder if that is a mod.
    """
    schema = _guard_outputs(output, None if locked else lock, force)
    check = partial(
        check_mods,
        request,
        paths,
        strict=strict,
        trust_allow=trust_allow,
        lock=lock if locked else None,
        on_error="skip" if skip_broken else "raise",
    )
    checked, left_out = _portable(check, skip_broken and not strict) if portable else (check(), set())
    content = checked.content
    data, assets = bundle(content), AssetFolder(output)
    copies = assets.plan(content, data["assets"], force)
    # The lock comes last, so that it never vouches for a bundle that was not written.
    files: dict[Path, Any] = {target: partial(_copy, file) for target, file in copies.items()}
    files |= assets.git_settings(copies)
    files |= {schema: json_text(bundle_schema(content)), output: json_text(data)}
    replace_files(files if locked else files | {lock: lock_text(content)}, keep_backups=False)
    assets.remove_unused(copies)
    written = {"bundle": output.as_posix(), "schema": schema.as_posix(), "lock": lock.as_posix()}
    extra: dict[str, object] = {**written, "fingerprint": content.fingerprint}
    # The errors of skipped mods are no failure of the build.
    extra |= {"ok": True, "skipped": sorted({*content.skipped, *left_out})}
    print_diagnostics(checked.diagnostics, output_format, err=True, extra=extra)
    if output_format == "text":
        shown = {key: inert(value) for key, value in written.items()}
        say(messages.text("built_locked" if locked else "built", mods=list(content.mods), **shown))
        if copies:
            say(inert(messages.text("built_assets", count=len(copies), folder=assets.path.as_posix())))


def _guard_outputs(output: Path, lock: Path | None, force: bool) -> Path:
    """Refuse to write over anybody's work. Returns the path of the bundle's schema."""
    require_suffix(output, ".json", "--output")
    if lock:
        require_suffix(lock, ".lock", "--lock")
    schema = output.with_suffix(".schema.json")
    if is_default("output"):
        guard_inside(output)
    guard_inside(schema, output.parent)
    guard_output(output, is_bundle, force=force)
    guard_output(schema, is_bundle_schema, force=force)
    if lock:
        if is_default("lock"):
            guard_inside(lock)
        guard_output(lock, is_lock, force=force)
    return schema


def _portable(check: Callable[..., Checked], may_skip: bool) -> tuple[Checked, set[str]]:
    """Content that needs no Python, and the ids of the mods that were left out to get it."""
    left_out: set[str] = set()
    reasons: list[Diagnostic] = []
    while True:
        checked = check(without=left_out)
        refused = python_only(checked.content)
        if not refused:
            return replace(checked, diagnostics=(*reasons, *checked.diagnostics)), left_out
        found = diagnose(refused, language())
        culprits = {each.mod for each in found if each.mod} - {"base", *left_out}
        if not (may_skip and culprits):
            raise Refusal(*refused)
        left_out |= culprits
        reasons += found


def _copy(file: ModPath, stream: BinaryIO) -> None:
    stream.write(file.read_bytes())
