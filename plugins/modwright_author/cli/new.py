"""`modwright new`."""

from __future__ import annotations

import re
from dataclasses import replace
from pathlib import Path

import click

from modwright import Refusal, Text
from modwright.cli import (
    LoadRequest,
    format_option,
    inert,
    is_default,
    language,
    load_options,
    print_diagnostics,
    say,
)
from modwright.files import as_toml

from ..new import mod, scaffold
from ..wording import messages

_Files = dict[str, str]


@click.command("new")
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
@click.option(
    "--template",
    type=click.Choice(["mod", "plugin"], case_sensitive=False),
    default="mod",
    show_default=True,
    help="What to start. A plugin is a Python package, with a mod that uses it.",
)
@click.option("--game", is_flag=True, help="Start a game: a definition, a base and a host.")
@click.option("--id", "chosen_id", metavar="ID", help="The id.  [default: from the folder's name]")
@click.option(
    "--action",
    metavar="OWNER/REPO@REF",
    help="Modwright's repository on GitHub, for the workflow.  [default: the one it was installed from]",
)
@format_option()
@load_options
def new_command(
    folder: Path,
    template: str,
    game: bool,
    chosen_id: str | None,
    action: str | None,
    output_format: str,
    request: LoadRequest,
) -> None:
    """Start a mod in DIR, with a scenario, a translation, editor hints and CI. Overwrites nothing."""
    if game and not is_default("template"):
        raise click.UsageError("--game and --template exclude each other.")
    template = "game" if game else template
    if action and not re.fullmatch(r"[\w.-]+/[\w.-]+@[\w./-]+", action):
        raise click.BadParameter("write it as OWNER/REPO@REF.", param_hint="--action")
    title = click.format_filename(folder.resolve().name)
    notices: list[Text] = []
    new_id = _new_id(chosen_id, title, template, notices)
    action = action or scaffold.installed_action()
    values = {
        "id": new_id,
        "dashed": new_id.replace("_", "-"),
        "title": as_toml(title.replace("_", " ").title() if title == new_id else title),
        "action": action or scaffold.UNKNOWN_ACTION,
    }
    if not action and template != "game":
        notices.append(messages.text("new_action"))
    if template == "game":
        files = scaffold.render_template(scaffold.own_template("game"), values, language())
        files |= scaffold.game_schemas(files)
    elif template == "plugin":
        files = _plugin_files(request, values, notices)
    else:
        files = _mod_files(folder, request, values, notices)
    written, kept = scaffold.create(folder, files)
    if output_format == "json":
        result = {"id": new_id, "path": folder.as_posix(), "files": written, "kept": kept, "action": action}
        print_diagnostics([], "json", extra=dict(result))
        return
    say(messages.text("new_made", id=new_id, path=inert(folder.as_posix())), bold=True)
    for name in written:
        say(f"  {name}")
    if kept:
        say(messages.text("new_kept", names=kept))
    for notice in notices:
        say(notice, fg="yellow")
    say(_next_steps(template, folder, files, request))


def _new_id(chosen: str | None, folder_name: str, template: str, notices: list[Text]) -> str:
    if chosen is not None:
        if not scaffold.is_free_id(chosen):
            raise Refusal(messages.text("new_bad_id", name=chosen))
        return chosen
    stem = re.sub(r"(?i)^modwright[-_]", "", folder_name) if template == "plugin" else folder_name
    suggested = scaffold.id_for(stem)
    if not suggested:
        notices.append(messages.text("new_fallback_id", id=f"my_{template}"))
    return suggested or f"my_{template}"


def _mod_files(folder: Path, request: LoadRequest, values: _Files, notices: list[Text]) -> _Files:
    lang = language()
    # The example must get on with the project's other mods too. A broken one is no reason to stop.
    content = request.load(on_error="skip")
    values = values | mod.game_values(content, request, lang)
    example = mod.offered_example(content, "mod", values, lang)
    example = example or mod.made_example(content, request, values, lang)
    if not example:
        notices.append(messages.text("new_no_example"))
    files = scaffold.render_template(scaffold.own_template("mod"), values, lang) | example
    if isinstance(request.base, str):
        notices.append(messages.text("new_game_repository", repository=mod.unknown_repository(content)))
        if not is_default("base"):
            files |= mod.project_file(folder, request.base, values, lang)
    return files | scaffold.editor_schemas(content)


def _plugin_files(request: LoadRequest, values: _Files, notices: list[Text]) -> _Files:
    content = replace(request, mods=()).load()
    if values["id"] in (*request.plugins().loaded, "mods", "schemas"):
        raise Refusal(messages.text("new_plugin_taken", name=values["id"]))
    example = mod.offered_example(content, "plugin", values, language())
    if not example:
        example = scaffold.render_template(scaffold.own_template("plugin_example"), values, language())
        if content.game:
            notices.append(messages.text("new_list_plugin", id=values["id"]))
    return scaffold.render_template(scaffold.own_template("plugin"), values, language()) | example


def _next_steps(template: str, folder: Path, files: _Files, request: LoadRequest) -> Text:
    arguments = _typed(folder.as_posix())
    if template == "mod" and "modwright.toml" in files:
        arguments += f" --base {_typed(str(request.base))}"
    examples = [name for name in files if re.fullmatch(r"(?!mod\.|modwright\.)\w+\.toml", name)]
    return messages.text(f"new_next_{template}", path=arguments, file=(examples or ["mod.toml"])[0])


def _typed(path: str) -> str:
    return f'"{inert(path)}"' if " " in path else inert(path)
