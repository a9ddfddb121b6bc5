"""`modwright pack`."""

from __future__ import annotations

import hashlib
import shutil
import tempfile
from pathlib import Path

import click

from modwright import Refusal, write_atomic
from modwright.cli import LoadRequest, format_option, load_options, print_diagnostics, say

from ..archive import shipped_files, write_zip
from ..wording import messages
from .common import passing, prepare_output, strict_option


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
@strict_option
@format_option()
@load_options
def pack_command(path: str, target: str, strict: bool, output_format: str, request: LoadRequest) -> None:
    """Check the mod at PATH and write it as a zip. The same files always give the same bytes."""
    content, checked = passing(request, [path], strict)
    if len(checked.mods) != 1:
        raise Refusal(messages.text("pack_one", path=path, count=len(checked.mods)))
    (mod,) = checked.mods
    output = Path(target)
    if target.endswith(("/", "\\")) or output.is_dir():
        output /= f"{mod.id}-{mod.version.strip()}.zip"
    files = shipped_files(mod)
    prepare_output(output, ".zip")

    def loads_the_same(written: Path) -> None:
        with tempfile.TemporaryDirectory() as folder:
            copy = shutil.copyfile(written, Path(folder, output.name))
            if passing(request, [str(copy)])[0].fingerprint != content.fingerprint:
                raise Refusal(messages.text("pack_differs"))

    write_atomic(output, lambda stream: write_zip(files, stream), verify=loads_the_same)
    with output.open("rb") as stream:
        digest = hashlib.file_digest(stream, "sha256").hexdigest()
    result = {"path": output.as_posix(), "mod": mod.id, "version": mod.version, "sha256": digest}
    print_diagnostics(checked.diagnostics, output_format, err=True, extra={**result, "files": list(files)})
    if output_format == "text":
        say(messages.text("packed", count=len(files), **result))
