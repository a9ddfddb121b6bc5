"""`mods`: the player's list."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

import click

from .._diagnostics.findings import LoadError, Refusal
from .._diagnostics.text import Text, as_toml
from .._mods.change import ModChange
from .._mods.listing import ListedMod
from .._mods.mod_list import ModList
from .._mods.wording import wording
from ..files import find_project
from ..files._project import shortest
from ._options import LoadRequest, format_option, is_default, lang_option, language, load_options
from ._output import inert, print_json, print_table, say
from ._report import print_diagnostics


@click.group("mods")
@lang_option
def mods_command() -> None:
    """List a player's mods, switch them on and off, set their options, and add and remove them."""


def _edit_options(command: Callable[..., Any]) -> Callable[..., Any]:
    dry_run = click.option("--dry-run", is_flag=True, help="Say what would change, and write nothing.")
    return dry_run(format_option()(load_options(command)))


def _mod_list(request: LoadRequest) -> ModList:
    paths = request.mods
    if is_default("mods") and not click.get_current_context().params["no_config"]:
        # The request leaves out a folder that is still empty, which is where the first mod goes.
        project = find_project()
        paths = tuple(map(shortest, project.mods)) if project else ()
    request._recover_saves(paths)
    return ModList(request.mod_list, paths, base=request.base, plugins=request.plugins(), lang=language())


@mods_command.command("list")
@format_option()
@load_options
def list_command(output_format: str, request: LoadRequest) -> None:
    """List every mod that is found, with its state, settings and errors."""
    listing = _mod_list(request).list()
    if output_format == "json":
        print_json({"ok": True, **listing.to_json(language())})
        return
    diagnostics = list(listing.diagnostics)
    rows: list[list[object]] = []
    for mod in listing.mods.values():
        diagnostics += mod.diagnostics if mod.state != "off" else ()
        rows.append([mod.id, wording.text(f"state.{mod.state}"), mod.version, mod.name])
        rows += [["", "", "", line] for line in _settings(mod)]
    print_diagnostics(diagnostics, err=True)
    print_table([wording.text(key) for key in ("id", "state_heading", "version", "name")], rows)


def _settings(mod: ListedMod) -> Iterator[Text]:
    for name, setting in mod.settings.items():
        choices: object = wording.text("range", low=setting.type.low, high=setting.type.high)
        if setting.type.kind != "number":
            choices = ", ".join(map(as_toml, setting.choices))
        label, value = setting.text("name", language()), as_toml(mod.setting_values[name])
        yield wording.text("setting", label=f"  {label}", name=name, value=value, choices=choices)


@mods_command.command("enable")
@click.argument("names", nargs=-1, required=True, metavar="MOD...")
@_edit_options
def enable_command(names: tuple[str, ...], dry_run: bool, output_format: str, request: LoadRequest) -> None:
    """Switch mods on, with those that they need."""
    _report(_mod_list(request).enable(*names, dry_run=dry_run), dry_run, output_format)


@mods_command.command("disable")
@click.argument("names", nargs=-1, required=True, metavar="MOD...")
@_edit_options
def disable_command(names: tuple[str, ...], dry_run: bool, output_format: str, request: LoadRequest) -> None:
    """Switch mods off. Those that need them are skipped until they are back."""
    _report(_mod_list(request).disable(*names, dry_run=dry_run), dry_run, output_format)


# A negative VALUE looks like an option.
@mods_command.command("set", context_settings={"ignore_unknown_options": True})
@click.argument("mod")
@click.argument("setting")
@click.argument("value", required=False)
@click.option("--default", is_flag=True, help="Go back to the mod's default.")
@_edit_options
def set_command(
    mod: str,
    setting: str,
    value: str | None,
    default: bool,
    dry_run: bool,
    output_format: str,
    request: LoadRequest,
) -> None:
    """Choose the value of a mod's setting."""
    if default != (value is None):
        raise click.UsageError("Give either VALUE or --default.")
    _report(_mod_list(request).set(mod, setting, value, dry_run=dry_run), dry_run, output_format)


@mods_command.command("add")
@click.argument("archive", metavar="ZIP")
@click.option("--force", is_flag=True, help="Add it even if it has errors.")
@_edit_options
def add_command(archive: str, force: bool, dry_run: bool, output_format: str, request: LoadRequest) -> None:
    """Check a zip, and copy it into the folder of mods. An earlier copy of the mod is moved to .removed."""
    try:
        change = _mod_list(request).add(archive, force=force, dry_run=dry_run)
    except LoadError as error:
        if force or any(found.mod in (None, "base") for found in error.diagnostics):
            raise
        verdict = Refusal(wording.text("not_added")).diagnostics(language())
        raise LoadError([*error.diagnostics, *verdict]) from None
    _report(change, dry_run, output_format)


@mods_command.command("remove")
@click.argument("mod")
@_edit_options
def remove_command(mod: str, dry_run: bool, output_format: str, request: LoadRequest) -> None:
    """Move a mod into .removed in its folder of mods. Nothing is deleted."""
    _report(_mod_list(request).remove(mod, dry_run=dry_run), dry_run, output_format)


def _report(change: ModChange, dry_run: bool, output_format: str) -> None:
    if output_format == "json":
        print_json({"ok": True, **change.to_json(language())})
        return
    if dry_run:
        say(wording.text("dry_run"))
    for note in change.notes:
        say(inert(note))
