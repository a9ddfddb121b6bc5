"""A run as a file: where it started, what was done, and how it ended."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict

from modwright import Content, Refusal, SourceFile
from modwright.files import guard_output, write_atomic
from modwright_talents import Projection

from .adventure import Adventure
from .state import State
from .wording import messages

FORMAT = 1
MAX_MEGABYTES = 16


class Recording(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: Literal[1]
    fingerprint: str
    """Of the content that it was played with."""
    streams: dict[str, int]
    projection: Projection
    actions: list[str]
    outcome: str
    """A digest of the final state."""


def digest(game: Adventure) -> str:
    """What a replay must arrive at."""
    state, overlay = game.state, game.kit.overlay
    hero = (state.phase, state.level, state.battle, state.round, state.hp, state.ap, state.reserve, state.gp)
    board = (state.enemy_hp, state.board.hazards, state.board.opened, state.board.flagged, state.board.hero)
    charges = game.kit.state()["engine"]["charges"]
    items = (sorted(charges.items()), sorted(overlay.vision), sorted(overlay.previews))
    return hashlib.sha256(json.dumps([hero, board, items, state.keystones]).encode()).hexdigest()


def refuse_to_overwrite(path: Path, profile: Path, force: bool) -> None:
    """Only an earlier recording may be replaced, unless `force`; the profile never. Raises Refusal."""
    if path.resolve() == profile.resolve():
        raise Refusal(messages.text("not_overwritten", path=str(path)))
    guard_output(path, read_recording, force=force)


def save_recording(game: Adventure, path: Path) -> None:
    state = game.state
    recording = Recording(
        format=1,
        fingerprint=game.content.fingerprint,
        streams=state.streams,
        projection=state.projection,
        actions=state.history or [],
        outcome=digest(game),
    )
    write_atomic(path, recording.model_dump_json(indent=1) + "\n")


def read_recording(path: Path) -> Recording:
    """Raises Refusal."""
    whole = SourceFile(str(path)).whole()
    with path.open("rb") as stream:
        text = stream.read(MAX_MEGABYTES * 2**20 + 1)
    if len(text) > MAX_MEGABYTES * 2**20:
        raise Refusal(messages.finding("limit-exceeded.recording", whole, limit=MAX_MEGABYTES))
    try:
        data = json.loads(text)
        if isinstance(data, dict) and type(data.get("format")) is int and data["format"] > FORMAT:
            raise Refusal(messages.finding("bad-save.newer", whole))
        return Recording.model_validate(data)
    except json.JSONDecodeError as error:
        place = SourceFile(str(path), error.doc).at(error.lineno, error.colno)
        raise Refusal(messages.finding("bad-save.recording", place)) from None
    except (ValueError, RecursionError):
        raise Refusal(messages.finding("bad-save.recording", whole)) from None


def replay(
    path: Path, content: Content, tell: Callable[[object], None], *, trace: bool
) -> tuple[State, Recording]:
    """Play a recording through, telling each action and what came of it. Raises Refusal if it differs."""
    recording = read_recording(path)
    cause = messages.text("same_content" if content.fingerprint == recording.fingerprint else "other_content")

    def report() -> None:
        log, lines = game.log or [], game.kit.trace or []
        for line in (*log, *(line.describe() for line in lines)):
            tell(line)
        log.clear()
        lines.clear()

    try:
        game = Adventure.start(content, recording.projection, seed=recording.streams, log=True, trace=trace)
    except Refusal as refusal:
        why = refusal.findings[0].message
        raise Refusal(messages.finding("replay-differs.start", None, why=why, cause=cause)) from None
    except (ValueError, LookupError, TypeError, ZeroDivisionError):
        raise Refusal(messages.finding("bad-save.recording", SourceFile(str(path)).whole())) from None
    report()
    for number, action in enumerate(recording.actions, 1):
        try:
            game.act(action)
        except Refusal as refusal:
            values: dict[str, Any] = {"number": number, "action": action, "why": refusal.findings[0].message}
            raise Refusal(messages.finding("replay-differs.action", None, cause=cause, **values)) from None
        tell(f"> {action}")
        report()
    if digest(game) != recording.outcome:
        raise Refusal(messages.finding("replay-differs", None, cause=cause))
    return game.state, recording
