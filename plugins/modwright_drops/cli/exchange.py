"""`drops export`, `apply` and `sample`: between a game's files and mods."""

import re
from dataclasses import asdict
from pathlib import Path

import click

from modwright import Refusal, write_atomic
from modwright.cli import LoadRequest, lang_option, load_options, print_diagnostics, say

from ..editor import Editor
from ..sample import copy_sample, require_empty
from ..wording import messages
from .options import with_editor
from .saving import Done, saves


@click.command("export")
@lang_option
@with_editor
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--id", "mod_id", metavar="ID", help="The mod's id.  [default: the folder's name]")
def export_command(editor: Editor, folder: Path, mod_id: str | None) -> None:
    """Copy the drop files, as text, into a new mod whose records other mods can patch."""
    import tomlkit

    mod_id = mod_id or folder.resolve().name
    if not re.fullmatch(r"[a-z][a-z0-9_]*", mod_id) or mod_id == "base":
        raise Refusal(messages.text("bad_mod_id", name=mod_id))
    require_empty(folder)
    example = next((record.id for record in editor.records()), "monster-1-1")
    editor.save(f"{folder}/export/")
    manifest = {"id": mod_id, "version": "1.0.0", "import": [{"loader": "dnf-drops", "path": "export"}]}
    write_atomic(folder / "mod.toml", tomlkit.dumps(manifest))
    say(messages.text("exported", mod=mod_id, path=folder, example=f"{mod_id}:{example}"))


@click.command("apply")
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
    conflicts = [diagnostic for diagnostic in content.diagnostics if diagnostic.code == "patch-conflict"]
    print_diagnostics(conflicts, err=True)
    applied = write_back(content, editor, force=force)
    [imported] = imports_in_play(content)
    in_place = editor.changed() and not given["output"] and not given["dry_run"]
    if in_place and _overlap(editor.source, imported.data.path.disk):
        say(messages.text("applied_to_import", mod=imported.mod), err=True)
    counts = {key: len(ids) for key, ids in asdict(applied).items()}
    return Done(messages.text("did_apply", **counts), {"applied": asdict(applied)})


def _overlap(one: Path, other: Path | None) -> bool:
    if other is None:
        return False
    return one.resolve().is_relative_to(other.resolve()) or other.resolve().is_relative_to(one.resolve())


@click.command("sample")
@click.argument("folder", type=click.Path(path_type=Path))
@lang_option
def sample_command(folder: Path) -> None:
    """Write a small invented table into a new FOLDER, to try the commands on."""
    say(messages.text("sample_written", path=copy_sample(folder)))


COMMANDS = [export_command, apply_command, sample_command]
