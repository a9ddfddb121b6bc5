"""A run as a file: where it started, what was done, and how it ended."""

from __future__ import annotations

import hashlib
import json
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict

from modwright import Content, Refusal, SourceFile, write_atomic
from modwright_talents import Projection

from .adventure import Adventure
from .wording import messages

FORMAT = 1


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


def refuse_to_overwrite(path: Path, profile: Path) -> None:
    """Only an earlier recording may be replaced. Raises Refusal."""
    try:
        is_free = not path.exists() or bool(Recording.model_validate_json(path.read_bytes()))
    except ValueError:
        is_free = False
    if not is_free or path.resolve() == profile.resolve():
        raise Refusal(messages.text("not_overwritten", path=str(path)))


def save_recording(game: Adventure, path: Path) -> None:
    state = game.state
    start = {"format": FORMAT, "fingerprint": game.content.fingerprint, "streams": state.streams}
    run = {"projection": state.projection, "actions": state.history or [], "outcome": digest(game)}
    write_atomic(path, Recording.model_validate(start | run).model_dump_json(indent=1) + "\n")


def replay(path: Path, content: Content, *, trace: bool = False) -> tuple[Adventure, Recording]:
    """A recording, and its adventure at the start. Raises Refusal."""
    whole = SourceFile(str(path)).whole()
    try:
        data = json.loads(path.read_bytes())
        if isinstance(data, dict) and type(data.get("format")) is int and data["format"] > FORMAT:
            raise Refusal(messages.finding("bad-save.newer", whole))
        recording = Recording.model_validate(data)
        game = Adventure.start(content, recording.projection, seed=recording.streams, log=True, trace=trace)
    except (ValueError, KeyError, TypeError, ZeroDivisionError, RecursionError):
        raise Refusal(messages.finding("bad-save.recording", whole)) from None
    return game, recording
