"""`modwright play`."""

from __future__ import annotations

import secrets
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import click
from rich.text import Text

from modwright import Content, Refusal, Reloader
from modwright.cli import (
    LoadRequest,
    force_option,
    format_option,
    load_options,
    print_diagnostics,
    print_json,
    say,
)
from modwright_talents import Camp, ProfileFile, Projection, open_profile

from .adventure import Adventure
from .adventure_screen import AdventureScreen
from .camp_screen import CampScreen
from .outfit import from_camp, on_trial
from .recording import refuse_to_overwrite, replay, save_recording
from .settings import settings_of
from .state import State
from .terminal import Quit, Terminal, plain, words
from .watching import Reloaded, Watcher
from .wording import messages

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.option("--seed", type=int, help="Decides the boards and the loot.  [default: a new one each time]")
@click.option(
    "--equip", multiple=True, metavar="ID", help="Try a treasure at once, with no profile. Up to three."
)
@click.option(
    "--talent", multiple=True, metavar="ID[=a|b|LEVEL]", help="Try a talent or a fork's side likewise."
)
@click.option("--profile", type=_FILE, help="Where progress is kept.  [default: your user folder]")
@click.option("--record", type=_FILE, help="Write the run to this file, after every action.")
@force_option
@click.option(
    "--replay",
    "recording",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Play a recording through, and check that it ends the same.",
)
@click.option("--trace", is_flag=True, help="Show why each rule fired, or did not.")
@click.option("--watch", is_flag=True, help="Take in each saved change to the mods while you play.")
@format_option()
@load_options
def play(
    seed: int | None,
    equip: tuple[str, ...],
    talent: tuple[str, ...],
    profile: Path | None,
    record: Path | None,
    force: bool,
    recording: Path | None,
    trace: bool,
    watch: bool,
    output_format: str,
    request: LoadRequest,
) -> None:
    """Play Delve, the reference game. Press ? in an adventure for its rules."""
    if recording and (equip or talent or record or seed is not None):
        raise click.UsageError("--replay takes its seed and loadout from the recording.")
    if output_format == "json" and not recording:
        raise click.UsageError("--format json goes with --replay.")
    if watch and (record or recording):
        raise click.UsageError("A recording needs content that stays the same, which --watch changes.")
    reloader = Reloader(request.workspace()) if watch else None
    # A broken mod must not lock a player out, but an author who is trying one wants to be stopped.
    is_player = request.mod_list is not None and not (equip or talent or recording)
    content = reloader.content if reloader else request.load(on_error="skip" if is_player else "raise")
    settings_of(content)
    if recording:
        _replay(recording, content, trace, output_format)
        return
    path = profile or Path(click.get_app_dir("modwright")) / "delve-profile.json"
    if record:
        refuse_to_overwrite(record, path, force)
    print_diagnostics(content.diagnostics, err=True)
    session = _Session(content, Terminal(Watcher(reloader) if reloader else None), seed, record, trace)
    if equip or talent:
        talents = {
            name: choice.lower() or "1" for name, _, choice in (text.partition("=") for text in talent)
        }
        game = session.start(on_trial(content, equip, talents=talents))
        with suppress(Quit), session.terminal.opened():
            session.trial(game, partial(on_trial, equip=equip, talents=talents))
        say(messages.text("trial_over", seed=session.last_seed))
        return
    with suppress(Quit):
        session.keep_career(path)
    if path.exists():
        say(messages.text("saved", path=str(path)))


@dataclass
class _Session:
    content: Content
    terminal: Terminal
    seed: int | None
    record: Path | None
    trace: bool
    last_seed: int = 0
    interrupted: AdventureScreen | None = None
    """The screen that a reload took the player out of."""

    def start(self, projection: Projection) -> Adventure:
        self.last_seed = secrets.randbelow(10**6) if self.seed is None else self.seed
        return Adventure.start(
            self.content, projection, seed=self.last_seed, trace=self.trace, log=True, record=True
        )

    def resume(self, saved: dict[str, Any]) -> Adventure:
        with suppress(ValueError, TypeError):
            game = Adventure(self.content, State.from_json(saved), trace=self.trace, log=True)
            board, overlay = game.state.board, game.kit.overlay
            if all(
                0 <= x < board.width and 0 <= y < board.height for x, y in overlay.vision | overlay.previews
            ):
                return game
        raise Refusal(messages.finding("bad-save", None))

    def adventure(self, game: Adventure, save: Callable[[], None]) -> None:
        def after_action() -> None:
            save()
            if self.record:
                save_recording(game, self.record)

        after_action()
        screen = AdventureScreen(self.terminal, game, after_action)
        if self.interrupted:
            screen.cursor, game.log = self.interrupted.cursor, self.interrupted.game.log
        if self.interrupted and game.kit.missing:
            screen.notice = words("items_missing", "bold yellow", names=game.kit.missing)
        self.interrupted = screen
        screen.run()
        self.interrupted = None

    def trial(self, game: Adventure, outfit: Callable[[Content], Projection]) -> None:
        while True:
            try:
                self.adventure(game, lambda: None)
                return
            except Reloaded as reloaded:
                self.content, state = reloaded.content, game.snapshot()
            # What is no longer there stays in the loadout, as in a save, and returns with its mod.
            with suppress(Refusal):
                state.projection = outfit(self.content)
            game = Adventure(self.content, state, trace=self.trace, log=True)

    def keep_career(self, path: Path) -> None:
        """Every step is saved, so after a reload the profile is opened as at a new start."""
        with ExitStack() as opened:
            is_first = True
            while True:
                try:
                    with open_profile(path, self.content) as file:
                        if is_first:
                            opened.enter_context(self.terminal.opened())
                        self.career(file)
                except Reloaded as reloaded:
                    self.content, is_first = reloaded.content, False

    def career(self, file: ProfileFile) -> None:
        profile = file.profile
        if file.is_new:
            profile.keystones = settings_of(self.content).starting_keystones
        # Read now, so that a damaged adventure is refused before anything is written.
        game = None if profile.adventure is None else self.resume(profile.adventure)
        camp = Camp(self.content, profile)
        screen = CampScreen(self.terminal, camp, file.save)
        notices = [messages.text("welcome")] if file.is_new else list(file.notices)
        owners = {name.partition(":")[0] for name in (*profile.tree_nodes, *profile.unlocked)}
        if self.content.skipped:
            notices.append(messages.text("mods_skipped", names=self.content.skipped))
        if absent := sorted(owners - set(self.content.mods)):
            notices.append(messages.text("mods_absent", names=absent))
        missing = {*camp.missing, *(game.kit.missing if game else ())}
        if gone := sorted(item for item in missing if item.partition(":")[0] not in absent):
            notices.append(messages.text("items_missing", names=gone))
        screen.notice = Text("\n").join(plain(notice, "bold yellow") for notice in notices)

        def save(game: Adventure, given_up: bool = False) -> None:
            if not (game.over or given_up):
                profile.adventure = game.snapshot().to_json()
            elif earned := camp.come_home(game.state.keystones, game.counters):
                screen.notice = words(
                    "unlocked", "bold green", names=[self.content.text("treasure", n) for n in earned]
                )
            file.save()

        self.interrupted = self.interrupted if game else None
        while True:
            if not self.interrupted and screen.run() == "abandon" and game:
                save(game, given_up=True)
            else:
                game = game or self.start(from_camp(camp))
                self.adventure(game, partial(save, game))
            game = None if profile.adventure is None else game


def _replay(path: Path, content: Content, trace: bool, output_format: str) -> None:
    state, recording = replay(path, content, say if output_format == "text" else lambda _: None, trace=trace)
    result = {name: getattr(state, name) for name in ("phase", "level", "battle", "hp", "keystones")}
    result["actions"] = len(recording.actions)
    if output_format == "json":
        print_json({"ok": True, **result, "outcome": recording.outcome})
    else:
        say(messages.text("replayed", **result), fg="green")
