"""The lab: a game, the mods under study, and the runs played so far."""

from __future__ import annotations

import os
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Self

from modwright import Plugins, Refusal

from .policy import Played, Policy
from .protocol import Game, Setup
from .running.dispatcher import Dispatcher, Job
from .running.snapshot import Snapshot
from .running.variant import Source, Variant
from .running.worker import Chunk
from .wording import messages

StrPath = str | os.PathLike[str]
MOST_RUNS = 1_000_000
"""What a lab holds at once. A run takes about a kilobyte."""


class Lab:
    """Loads `mods` and has their game played. Use it in a `with` block, which stops its workers.

    It plays a copy of the mods as they are now, so make a new lab to see later edits.
    `workers` is the number of processes: by default one for each core, started once the work is worth
    it. `scheduler` is a Dask scheduler's address. `progress` is called several times a second with the
    runs done and the runs asked for so far; what it raises stops the study, and reaches the caller.
    Raises LoadError, or Refusal if no plugin offers a game.
    """

    def __init__(
        self,
        mods: Iterable[StrPath] | StrPath = (),
        *,
        base: StrPath | bool = True,
        plugins: Iterable[str] | None = None,
        mod_list: StrPath | None = None,
        game: str | None = None,
        lang: str = "en",
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Callable[[int, int], object] | None = None,
    ) -> None:
        names = None if plugins is None else tuple(sorted({*plugins, "balance"}))
        self._plugins, self._progress = Plugins(names), progress
        self._variants: dict[Source, Variant] = {}
        self._played: dict[Hashable, list[Played]] = {}
        self._done = self._asked = 0
        self._dispatcher = Dispatcher(workers, scheduler, self._tick)
        base = base if isinstance(base, bool) else os.fspath(base)
        list_file = None if mod_list is None else os.fspath(mod_list)
        self._origin = Source(as_paths(mods), base, names, game, lang, mod_list=list_file)
        self._snapshot = Snapshot(self._plugins)
        self._subject = self._load(self._snapshot.of(self._origin))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._dispatcher.close()

    @property
    def game(self) -> Game:
        """The game, on the mods under study."""
        return self._subject.game

    def _tick(self) -> None:
        if self._progress:
            self._progress(self._done, self._asked)

    def _load(self, source: Source) -> Variant:
        if source.unsaved:
            # It reads the user's own files, which may change.
            return Variant(source, self._plugins)
        if source not in self._variants:
            self._tick()
            variant = Variant(source, self._plugins)
            self._variants[source] = self._variants[variant.source] = variant
        return self._variants[source]

    def _play(
        self, trials: Sequence[tuple[Variant, Setup, Policy | None]], seeds: int, pool: str
    ) -> list[list[Played]]:
        """Each trial's runs. Only those that no earlier study has played are played now."""
        keys = [(variant.identity(setup), setup, policy, pool) for variant, setup, policy in trials]
        self._make_room(set(keys), seeds)
        jobs: dict[Hashable, Job] = {}
        for number, (variant, setup, policy) in enumerate(trials):
            if runs := range(len(self._played.setdefault(keys[number], [])), seeds):
                chunk = Chunk(variant.source, variant.content.fingerprint, setup, policy, pool, runs)
                jobs[keys[number]] = Job(number, variant, chunk)
        self._asked = self._done + sum(len(job.chunk.runs) for job in jobs.values())
        pieces = {}
        for job, played in self._dispatcher.play(list(jobs.values())):
            pieces[job.number, job.chunk.runs.start] = played
            self._done += len(played)
            self._tick()
        for number, start in sorted(pieces):
            self._played[keys[number]] += pieces[number, start]
        return [self._played[key][:seeds] for key in keys]

    def _make_room(self, keys: set[Hashable], seeds: int) -> None:
        needed = len(keys) * seeds
        if needed > MOST_RUNS:
            raise Refusal(messages.text("too_many_runs", most=MOST_RUNS, seeds=MOST_RUNS // len(keys)))
        if needed + sum(map(len, self._played.values())) > MOST_RUNS:
            self._played = {key: runs for key, runs in self._played.items() if key in keys}


def as_paths(mods: Iterable[StrPath] | StrPath) -> tuple[str, ...]:
    return tuple(os.fspath(path) for path in ([mods] if isinstance(mods, str | os.PathLike) else mods))
