"""`drops export`, `apply` and `sample`: between a game's files and mods."""

import re
import tempfile
from dataclasses import asdict
from pathlib import Path

import click

from modwright import Refusal, Text, diagnose
from modwright.cli import (
    LoadRequest,
    format_option,
    language,
    load_options,
    print_diagnostics,
    print_json,
    say,
)

from ..dnf.disk import fill_folder
from ..editor import Editor
from ..sample import sample_files
from ..wording import brief, messages
from .options import subcommand, with_editor
from .saving import Done, saves, written


def _write_mod(folder: Path, mod_id: str, files: dict[str, bytes], summary: Text, output_format: str) -> None:
    saved = fill_folder(folder, files)
    if output_format == "json":
        print_json({"ok": True, "mod": mod_id, **written(saved)})
    else:
        say(summary)


@subcommand("export")
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="The new mod's folder.",
)
@click.option("--id", "mod_id", metavar="ID", help="The mod's id.  [default: the folder's name]")
@format_option()
@with_editor
def export_command(editor: Editor, output: Path, mod_id: str | None, output_format: str) -> None:
    """Copy the drop files, as text, into a new mod whose records other mods can patch."""
    import tomlkit

    mod_id = mod_id or output.resolve().name
    if not re.fullmatch(r"[a-z][a-z0-9_]*", mod_id) or mod_id == "base":
        raise Refusal(messages.text("bad_mod_id", name=mod_id))
    with tempfile.TemporaryDirectory() as scratch:
        paths = editor.save(f"{scratch}/export/").files
        files = {path.relative_to(scratch).as_posix(): path.read_bytes() for path in paths}
    # The manifest comes last, so that an interrupted export is no mod.
    manifest = {"id": mod_id, "version": "1.0.0", "import": [{"loader": "dnf-drops", "path": "export"}]}
    files["mod.toml"] = tomlkit.dumps(manifest).encode()
    example = next((record.id for record in editor.records()), "monster-1-1")
    summary = messages.text("exported", mod=mod_id, path=output, example=f"{mod_id}:{example}")
    _write_mod(output, mod_id, files, summary, output_format)


@subcommand("apply")
@click.option("--force", is_flag=True, help="Let the mods win where SOURCE has a change of its own.")
@saves
@load_options
def apply_command(editor: Editor, request: LoadRequest, force: bool) -> Done:
    """Write what mods changed in their imported table into SOURCE.

    One of --mods imports the table, as `drops export` sets up, and the others patch it.
    """
    from ..content import imports_in_play
    from ..merge import write_back

    given = click.get_current_context().params
    content = request.load(options={"drops_encoding": given["encoding"]})
    applied, warnings = write_back(content, editor, force=force)
    diagnostics = [diagnostic for diagnostic in content.diagnostics if diagnostic.code == "patch-conflict"]
    diagnostics += diagnose(warnings, language())
    print_diagnostics(diagnostics, err=True)
    if repeats := [id for id in (*applied.changed, *applied.removed) if "#" in id]:
        say(messages.text("patched_repeats", ids=brief(repeats, 3)), err=True)
    [imported] = imports_in_play(content)
    in_place = editor.changed() and not given["output"] and not given["dry_run"]
    if in_place and _overlap(Path(given["source"]), imported.data.path.disk):
        say(messages.text("applied_to_import", mod=imported.mod), err=True)
    counts = {key: len(ids) for key, ids in asdict(applied).items()}
    data = {"applied": asdict(applied), "diagnostics": [diagnostic.to_json() for diagnostic in diagnostics]}
    return Done(messages.text("did_apply", **counts), data)


def _overlap(one: Path, other: Path | None) -> bool:
    if other is None:
        return False
    return one.resolve().is_relative_to(other.resolve()) or other.resolve().is_relative_to(one.resolve())


@subcommand("sample")
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
@format_option()
def sample_command(folder: Path, output_format: str) -> None:
    """Write a small invented table into a new folder, to try the commands on."""
    summary = messages.text("sample_written", path=folder / "export")
    _write_mod(folder, "marsh", sample_files(), summary, output_format)


COMMANDS = [export_command, apply_command, sample_command]
