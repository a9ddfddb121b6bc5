"""`modwright pack`."""

from __future__ import annotations

import filecmp
import hashlib
import shutil
import tempfile
from pathlib import Path

import click

from modwright import Refusal
from modwright.cli import LoadRequest, check_mods, format_option, inert, load_options, print_diagnostics, say
from modwright.files import write_atomic

from ..archive import shipped_files, write_zip
from ..scenarios.reading import scenario_files
from ..wording import messages
from .common import require_suffix, strict_option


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
@click.option("--force", is_flag=True, help="Replace an ID-VERSION.zip that holds other files.")
@strict_option
@format_option()
@load_options
def pack_command(
    path: str, target: str, force: bool, strict: bool, output_format: str, request: LoadRequest
) -> None:
    """Check the mod at PATH and write it as a zip. The same files always give the same bytes."""
    output = Path(target)
    by_version = target.endswith(("/", "\\")) or output.is_dir()
    if not by_version:
        require_suffix(output, ".zip", "--output")
    checked = check_mods(request, [path], strict=strict)
    if len(checked.mods) != 1:
        raise Refusal(messages.text("pack_one", path=path, count=len(checked.mods)))
    (mod,) = checked.mods
    if by_version:
        output /= f"{mod.id}-{mod.version.strip()}.zip"
    files = shipped_files(mod)

    def verify(written: Path) -> None:
        if by_version and not force and output.exists() and not filecmp.cmp(written, output, shallow=False):
            raise Refusal(messages.text("pack_released", path=output.as_posix()))
        with tempfile.TemporaryDirectory() as folder:
            copy = shutil.copyfile(written, Path(folder, output.name))
            if check_mods(request, [str(copy)]).content.fingerprint != checked.content.fingerprint:
                raise Refusal(messages.text("pack_differs"))

    output.parent.mkdir(parents=True, exist_ok=True)
    write_atomic(output, lambda stream: write_zip(files, stream), verify=verify)
    with output.open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256").hexdigest()
    result = {"path": output.as_posix(), "mod": mod.id, "version": mod.version, "sha256": digest}
    print_diagnostics(checked.diagnostics, output_format, err=True, extra={**result, "files": list(files)})
    if output_format == "text":
        say(inert(messages.text("packed", count=len(files), **result)))
        if any(scenario_files(mod)):
            say(messages.text("pack_untested"), err=True)
