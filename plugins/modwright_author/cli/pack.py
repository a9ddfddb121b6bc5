"""`modwright pack`."""

from __future__ import annotations

import filecmp
import hashlib
import shutil
import tempfile
from functools import partial
from pathlib import Path

import click

from modwright import Refusal
from modwright.cli import (
    LoadRequest,
    check_mods,
    format_option,
    inert,
    is_default,
    load_options,
    print_diagnostics,
    print_table,
    say,
    strict_options,
)
from modwright.files import guard_inside, guard_output, write_atomic

from ..archive import is_packed, write_zip, zip_members
from ..scenarios.reading import scenario_files
from ..selection import select_files
from ..wording import messages
from .common import require_suffix


@click.command("pack")
@click.argument("path", default=".")
@click.option(
    "-o",
    "--output",
    "target",
    metavar="ZIP",
    default="dist/",
    help="The zip, or a folder for it.  [default: dist/ID-VERSION.zip]",
)
@click.option(
    "--force",
    is_flag=True,
    help="Replace an ID-VERSION.zip that holds other files, or a file that is no zip of this mod.",
)
@strict_options
@format_option()
@load_options
def pack_command(
    path: str,
    target: str,
    force: bool,
    strict: bool,
    trust_allow: bool,
    output_format: str,
    request: LoadRequest,
) -> None:
    """Check the mod at PATH and write it as a zip. The same files always give the same bytes."""
    output = Path(target)
    by_version = target.endswith(("/", "\\")) or output.is_dir()
    if not by_version:
        require_suffix(output, ".zip", "--output")
    checked = check_mods(request, [path], strict=strict, trust_allow=trust_allow)
    if len(checked.mods) != 1:
        raise Refusal(messages.text("pack_one", path=path, count=len(checked.mods)))
    (mod,) = checked.mods
    if by_version:
        output /= f"{mod.id}-{mod.version.strip()}.zip"
        guard_inside(output, "." if is_default("target") else target)
    guard_output(output, partial(is_packed, mod.id), force=force)
    selection = select_files(mod)
    files = zip_members(selection.packed, mod)

    zipped_hashes = []

    def verify(written: Path) -> None:
        if by_version and not force and output.exists() and not filecmp.cmp(written, output, shallow=False):
            raise Refusal(messages.text("pack_released", path=output.as_posix()))
        with tempfile.TemporaryDirectory() as folder:
            copy = shutil.copyfile(written, Path(folder, output.name))
            zipped = check_mods(request, [str(copy)]).content
            if zipped.fingerprint != checked.content.fingerprint:
                raise Refusal(messages.text("pack_differs"))
            zipped_hashes.append(zipped.mods[mod.id].sha256)

    output.parent.mkdir(parents=True, exist_ok=True)
    write_atomic(output, lambda stream: write_zip(files, stream), verify=verify)
    with output.open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256").hexdigest()
    result = {"path": output.as_posix(), "mod": mod.id, "version": mod.version, "sha256": digest}
    left_out = [{"path": name, "reason": reason} for name, reason in selection.left_out.items()]
    extra: dict[str, object] = {**result, "files": list(files), "left_out": left_out}
    print_diagnostics(checked.diagnostics, output_format, err=True, extra=extra)
    if output_format == "text":
        say(inert(messages.text("packed", count=len(files), **result)))
        print_table((), ([f"  {name}"] for name in files))
        if left_out:
            say(messages.text("pack_left_out"))
            rows = selection.left_out.items()
            print_table((), ([f"  {name}", messages.text(f"left_out.{reason}")] for name, reason in rows))
        if zipped_hashes != [mod.sha256]:
            say(messages.text("pack_other_hash"), err=True)
        if any(scenario_files(mod)):
            say(messages.text("pack_untested"), err=True)
