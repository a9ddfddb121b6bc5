"""`modwright new`."""

from __future__ import annotations

import re
from pathlib import Path

import click

import modwright
from modwright import Refusal
from modwright.cli import format_option, inert, language, print_diagnostics, say
from modwright.files import as_toml

from .. import scaffold
from ..template import Template
from ..wording import messages


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--template",
    type=click.Choice(["mod", "plugin"], case_sensitive=False),
    default="mod",
    show_default=True,
    help="What to start. A plugin is a Python package, with a mod that uses it.",
)
@click.option("--id", "chosen_id", metavar="ID", help="The id.  [default: from the folder's name]")
@click.option(
    "--action",
    metavar="OWNER/REPO@REF",
    help="Modwright's repository on GitHub, for the workflow.  [default: the one it was installed from]",
)
@format_option()
def new_command(
    folder: Path, template: str, chosen_id: str | None, action: str | None, output_format: str
) -> None:
    """Start a mod in DIR, with a scenario, a translation, editor hints and CI. Overwrites nothing."""
    if action and not re.fullmatch(r"[\w.-]+/[\w.-]+@[\w./-]+", action):
        raise click.BadParameter("write it as OWNER/REPO@REF.", param_hint="--action")
    if chosen_id is not None and not scaffold.is_free_id(chosen_id):
        raise Refusal(messages.text("new_bad_id", name=chosen_id))
    plugin = template == "plugin"
    title = click.format_filename(folder.resolve().name)
    given_id = chosen_id or scaffold.id_for(re.sub(r"(?i)^modwright[-_]", "", title) if plugin else title)
    new_id = given_id or f"my_{template}"
    content = modwright.load(lang=language())
    if plugin and new_id in (*content.plugins.loaded, "mods", "schemas"):
        raise Refusal(messages.text("new_plugin_taken", name=new_id))
    action = action or scaffold.installed_action()
    values = {
        "id": new_id,
        "dashed": new_id.replace("_", "-"),
        "title": as_toml(title.replace("_", " ").title() if title == new_id else title),
        "action": action or scaffold.UNKNOWN_ACTION,
    }
    example: dict[str, str] = {}
    for offered in content.plugins.gather("register_templates", content=content):
        if offered.name == template:
            example |= scaffold.render_template(offered, values, language())
    frame = Template(template, "modwright_author", messages)
    files = scaffold.render_template(frame, values, language()) | example
    written, kept = scaffold.create(folder, files if plugin else files | scaffold.editor_schemas(content))
    path = folder.as_posix()
    if output_format == "json":
        result = {"id": new_id, "path": path, "files": written, "kept": kept, "action": action}
        print_diagnostics([], "json", extra=dict(result))
        return
    path = inert(path)
    say(messages.text("new_made", id=new_id, path=path), bold=True)
    for name in written:
        say(f"  {name}")
    if kept:
        say(messages.text("new_kept", names=kept))
    if not given_id:
        say(messages.text("new_fallback_id", id=new_id), fg="yellow")
    if not action:
        say(messages.text("new_action"), fg="yellow")
    say(
        messages.text(
            f"new_next_{template}", file="treasures.toml", path=f'"{path}"' if " " in path else path
        )
    )
