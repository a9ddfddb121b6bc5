"""`drops export`, `apply` and `sample`: between a game's files and mods."""

import functools
from dataclasses import asdict
from pathlib import Path

import click

from modwright import Refusal, Text
from modwright.cli import (
    LoadRequest,
    force_option,
    format_option,
    language,
    load_options,
    print_diagnostics,
    print_json,
    say,
)
from modwright.files import diagnose

from ..content import only_import
from ..dnf.disk import fill_folder
from ..dnf.opening import read_files
from ..editor import Editor
from ..reapply import write_back
from ..sample import sample_files
from ..wording import brief, messages
from .options import encoding_option, repeated, subcommand
from .saving import Done, saves, written


def _write_mod(
    folder: Path, mod_id: str, files: dict[str, bytes], summary: Text, output_format: str, force: bool = False
) -> None:
    saved = fill_folder(folder, files, force=force)
    if output_format == "json":
        print_json({"ok": True, "mod": mod_id, "path": folder.as_posix(), **written(saved)})
    else:
        say(summary)


@subcommand("export")
@click.argument("source")
@click.option("-o", "--output", required=True, metavar="DIR", help="The new mod's folder.")
@click.option("--id", "mod_id", metavar="ID", help="The mod's id.  [default: the folder's name]")
@click.option("--against", metavar="MOD", help="Write only what differs from this mod's table, as patches.")
@force_option
@encoding_option
@format_option()
def export_command(
    source: str,
    output: str,
    mod_id: str | None,
    against: str | None,
    force: bool,
    encoding: str | None,
    output_format: str,
) -> None:
    """Make a mod of the drop files, which other mods can patch, or of your edits to them."""
    from ..export import edits_mod, is_mod_id, table_mod

    mod_id = mod_id or Path(output).resolve().name
    if not is_mod_id(mod_id):
        raise Refusal(messages.text("bad_mod_id", name=mod_id))
    if against is None:
        editor = Editor(source, encoding=encoding)
        files = table_mod(mod_id, editor)
        example = next((record.id for record in editor.records()), "monster-1-1")
        summary = messages.text("exported", mod=mod_id, path=output, example=example)
    else:
        table = only_import(LoadRequest(mods=(against,)).load(options={"drops_encoding": encoding}))
        files = edits_mod(mod_id, table.mod, table.data.files, read_files(source, encoding))
        summary = messages.text("exported_edits", mod=mod_id, path=output)
    _write_mod(Path(output), mod_id, files, summary, output_format, force)


_apply_force = click.option(
    "--force",
    is_flag=True,
    help="Let the mods win where SOURCE has a change of its own. "
    "Replace the output even if this command did not write it.",
)


@subcommand("apply")
@repeated("--remove", "removed", str, "Take back what this mod wrote in an earlier run.", "MOD")
@functools.partial(saves, force=_apply_force)
@load_options
def apply_command(editor: Editor, request: LoadRequest, removed: tuple[str, ...]) -> Done:
    """Write what mods changed in their imported table into SOURCE.

    One of --mods imports the table, as `drops export` sets up, and the others patch it.
    """
    given = click.get_current_context().params
    content = request.load(options={"drops_encoding": given["encoding"]})
    outcome = write_back(content, editor, force=given["force"], remove=removed)
    applied, warnings = outcome.applied, outcome.warnings
    if outcome.taken_back:
        say(messages.text("taken_back", mods=outcome.taken_back), err=True)
    diagnostics = [diagnostic for diagnostic in content.diagnostics if diagnostic.code == "patch-conflict"]
    diagnostics += diagnose(warnings, language())
    print_diagnostics(diagnostics, err=True)
    if repeats := [id for id in (*applied.changed, *applied.removed) if "#" in id]:
        say(messages.text("patched_repeats", ids=brief(repeats, 3)), err=True)
    imported = only_import(content)
    in_place = editor.changed() and not given["output"] and not given["dry_run"]
    if in_place and _overlap(Path(given["source"]), imported.data.path.disk):
        say(messages.text("applied_to_import", mod=imported.mod), err=True)
    counts = {key: len(ids) for key, ids in asdict(applied).items()}
    data = {
        "applied": asdict(applied),
        "taken_back": outcome.taken_back,
        "diagnostics": [diagnostic.to_json() for diagnostic in diagnostics],
    }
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
