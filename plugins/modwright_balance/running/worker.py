"""The unit of work, and how a worker plays it."""

from __future__ import annotations

import io
import os
import time
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from modwright import LoadError, ModPath, Plugins, Refusal

from ..policy import Played, Policy, follow
from ..protocol import Game, Setup, Streams
from ..wording import messages
from .variant import Source, Variant


class Parcel(NamedTuple):
    """Mods as zips, for a worker that cannot see the user's disk."""

    mods: bytes
    base: bytes


class Chunk(NamedTuple):
    source: Source
    fingerprint: str
    setup: Setup
    policy: Policy | None
    pool: str
    runs: range
    parcel: Parcel | None = None


class Done(NamedTuple):
    played: list[Played]
    seconds: float


def play(game: Game, chunk: Chunk) -> Done:
    started, played = time.perf_counter(), []
    for number in chunk.runs:
        streams, seed = Streams(chunk.pool, number), f"{chunk.pool}/{number}"
        try:
            if chunk.policy:
                played.append(follow(chunk.policy, game, chunk.setup, streams))
            else:
                run = game.play(chunk.setup, streams)
                played.append(Played(run.won, run.fields))
        except Refusal as refusal:
            raise _refusal(
                chunk, "game_refused", seed=seed, cause=refusal.render(chunk.source.lang)
            ) from None
        except Exception as error:
            if os.environ.get("MODWRIGHT_DEBUG"):
                raise
            raise _refusal(chunk, "game_failed", cause=f"{seed}: {type(error).__name__}: {error}") from None
    return Done(played, time.perf_counter() - started)


def load_and_play(chunk: Chunk) -> Done:
    try:
        variant = _variant(chunk.source, chunk.parcel, chunk.fingerprint)
    except (LoadError, Refusal) as error:
        raise _refusal(chunk, "worker_cannot_load", cause=str(error)) from None
    if variant.content.fingerprint != chunk.fingerprint:
        raise _refusal(chunk, "worker_differs")
    return play(variant.game, chunk)


def _refusal(chunk: Chunk, key: str, **values: str) -> Refusal:
    """In plain words, because a Text cannot travel to another process."""
    return Refusal(messages.text(key, **values).render(chunk.source.lang))


@lru_cache(maxsize=4)
def _plugins(names: tuple[str, ...] | None) -> Plugins:
    return Plugins(names)


@lru_cache(maxsize=64)
def _variant(source: Source, parcel: Parcel | None, _fingerprint: str) -> Variant:
    if parcel is None:
        return Variant(source, _plugins(source.plugins))
    with TemporaryDirectory() as folder:
        mods, base = Path(folder, "mods.zip"), Path(folder, "base.zip")
        mods.write_bytes(parcel.mods)
        base.write_bytes(parcel.base)
        here = replace(source, mods=(str(mods),) if parcel.mods else (), base=bool(parcel.base) and str(base))
        return Variant(here, _plugins(source.plugins))


def pack(variant: Variant) -> Parcel:
    roots = {name: mod.root for name, mod in variant.content.mods.items()}
    base = {"base": roots.pop("base")} if "base" in roots else {}
    return Parcel(_zipped(roots), _zipped(base))


def _zipped(roots: dict[str, ModPath]) -> bytes:
    buffer, waiting = io.BytesIO(), list(roots.items())
    with ZipFile(buffer, "w") as archive:
        for name, path in waiting:
            if path.is_dir():
                waiting += [(f"{name}/{child.name}", child) for child in path.iterdir()]
            else:
                archive.writestr(ZipInfo(name), path.read_bytes(), ZIP_DEFLATED)
    return buffer.getvalue() if roots else b""
