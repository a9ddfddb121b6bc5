"""The commands about the tables themselves."""

from dataclasses import replace

import click

from modwright import Content, Diagnostic, LoadError, Refusal
from modwright.cli import (
    force_option,
    format_option,
    language,
    print_diagnostics,
    print_json,
    say,
    strict_options,
    untrusted,
)
from modwright.files import diagnose

from ..game import Game
from ..wording import messages
from .options import GameRequest, game_options, request_options
from .views import warn_of_faults


@click.command(context_settings={"allow_extra_args": True})
@request_options
@strict_options
@format_option("text", "json")
def check(wanted: GameRequest, strict: bool, trust_allow: bool, output_format: str) -> None:
    """Report the tables' faults. One that the game tolerates is a warning."""
    # The other `check` commands take paths, so people try one here.
    if click.get_current_context().args:
        raise click.UsageError(messages.text("no_tables").render(language()))
    diagnostics, tables = _diagnose(wanted, trust_allow)
    ok = print_diagnostics(diagnostics, output_format, strict=strict)
    if output_format == "text":
        errors = sum(each.severity == "error" for each in diagnostics)
        summary = messages.text("checked", tables=tables, errors=errors, warnings=len(diagnostics) - errors)
        say(summary, fg="green" if ok else "red")
    raise click.exceptions.Exit(0 if ok else 1)


def _diagnose(wanted: GameRequest, trust_allow: bool) -> tuple[list[Diagnostic], int]:
    try:
        content = wanted.content()
        game = wanted.game(content)
    except LoadError as error:
        return list(error.diagnostics), 0
    except Refusal as refusal:
        return refusal.diagnostics(language()), 0
    found = diagnose(game.check(), language())
    if content:
        # The load has already reported some faults, and their mods may have allowed them.
        said = {(each.code, each.file, each.line) for each in (*content.diagnostics, *content.allowed)}
        fresh = [
            _with_reason(each, content) for each in found if (each.code, each.file, each.line) not in said
        ]
        allowed = [*content.allowed, *(each for each in fresh if each.allowed)]
        found = [*content.diagnostics, *(each for each in fresh if not each.allowed)]
        if not trust_allow:
            found += untrusted(allowed)
    return found, len(list(game._world.tables))


def _with_reason(diagnostic: Diagnostic, content: Content) -> Diagnostic:
    """A warning gets the reason for which its mod allows it, if there is one."""
    mod = content.mods.get(diagnostic.mod or "")
    if mod is None or diagnostic.severity != "warning":
        return diagnostic
    return replace(diagnostic, allowed=mod.manifest.allow.get(diagnostic.code))


@click.command()
@game_options
@click.option("-o", "--output", required=True, metavar="DIR", help="The folder to write into.")
@click.option("--all", "everything", is_flag=True, help="Write the unchanged --tables too.")
@force_option
@format_option("text", "json")
def export(game: Game, output: str, everything: bool, force: bool, output_format: str) -> None:
    """Write the mods' tables for the game, with the patches in them.

    Every cell that no patch changed keeps its bytes. With no --mods, all the tables are written.
    """
    world = game._world
    paths = game.export(output, everything=everything, force=force)
    if world.is_whole:
        warn_of_faults(world)
    if world.upgrades:
        lost = messages.finding("d2-cannot-export.upgrade", None, names=list(world.upgrades))
        print_diagnostics(diagnose([lost], language()), err=True)
    if output_format == "json":
        print_json({"ok": True} | {key: [path.as_posix() for path in each] for key, each in paths.items()})
        return
    for name in world.tables:
        if rows := world.tables[name].rows_patched:
            say(messages.text("rows_patched", name=name, count=rows))
    kept = len(paths["up_to_date"])
    say(messages.text("exported", path=output, written=len(paths["files"]) - kept, kept=kept))
    for path in paths["backups"]:
        say(messages.text("backup", path=str(path)))
