"""`modwright new`."""

from __future__ import annotations

import re
from pathlib import Path

import click

import modwright
from modwright import Refusal, as_toml
from modwright.cli import format_option, language, print_json, say

from .. import scaffold
from ..wording import messages


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option("--plugin", is_flag=True, help="Make a Python plugin package, with a mod that uses it.")
@click.option("--id", "chosen_id", metavar="ID", help="The id.  [default: from the folder's name]")
@click.option(
    "--action",
    metavar="OWNER/REPO@REF",
    help="Modwright's repository on GitHub, for the workflow.  [default: the one it was installed from]",
)
@format_option()
def new_command(
    folder: Path, plugin: bool, chosen_id: str | None, action: str | None, output_format: str
) -> None:
    """Start a mod in DIR, with a scenario, a translation, editor hints and CI. Overwrites nothing."""
    if action and not re.fullmatch(r"[\w.-]+/[\w.-]+@[\w./-]+", action):
        raise click.BadParameter("write it as OWNER/REPO@REF.", param_hint="--action")
    if chosen_id is not None and not scaffold.is_free_id(chosen_id):
        raise Refusal(messages.text("new_bad_id", name=chosen_id))
    title = folder.resolve().name.encode(errors="replace").decode()
    stem = re.sub(r"(?i)^modwright[-_]", "", title) if plugin else title
    new_id = chosen_id or scaffold.id_for(stem) or ("my_plugin" if plugin else "my_mod")
    content = modwright.load(lang=language())
    if plugin and new_id in (*content.plugins.loaded, "mods", "schemas"):
        raise Refusal(messages.text("new_plugin_taken", name=new_id))
    values = {
        "id": new_id,
        "dashed": new_id.replace("_", "-"),
        "title": as_toml(title.replace("_", " ").title() if title == new_id else title),
        "action": action or scaffold.installed_action(),
    }
    files = scaffold.render_template("plugin" if plugin else "mod", values, language())
    written, kept = scaffold.create(folder, files if plugin else files | scaffold.editor_schemas(content))
    if output_format == "json":
        print_json({"ok": True, "id": new_id, "path": folder.as_posix(), "files": written, "kept": kept})
        return
    say(messages.text("new_made", id=new_id, path=folder.as_posix()), bold=True)
    for name in written:
        say(f"  {name}")
    if kept:
        say(messages.text("new_kept", names=kept))
    if values["action"] == scaffold.UNKNOWN_ACTION:
        say(messages.text("new_action"))
    path = folder.as_posix()
    say(messages.text("new_next_plugin" if plugin else "new_next", path=f'"{path}"' if " " in path else path))
