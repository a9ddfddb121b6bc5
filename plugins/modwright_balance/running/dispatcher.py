"""Cutting work into chunks and seeing each one played. A run depends on its seed alone, never on the cut."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from typing import NamedTuple

from modwright import Refusal

from ..policy import Played
from ..wording import messages
from .engines import Cluster, Engine, Pool, usable_cores
from .variant import Variant
from .worker import Chunk, Done, Parcel, pack, play

CHUNK_SECONDS = 0.15
WORTH_A_POOL_SECONDS = 1.5
ATTEMPTS = 4
_FIRST_CHUNK = 4


class Job(NamedTuple):
    number: int
    variant: Variant
    chunk: Chunk
    attempt: int = 1


class Dispatcher:
    """With `workers` None it plays here until the work is worth a pool's start-up."""

    def __init__(self, workers: int | None, scheduler: str | None, tick: Callable[[], object]) -> None:
        self._workers, self._scheduler, self._tick = workers, scheduler, tick
        self._engine: Engine | None = None
        self._parcels: dict[tuple[str, ...], Parcel] = {}
        self._runs, self._seconds = 0, 0.0

    def close(self) -> None:
        engine, self._engine = self._engine, None
        if engine:
            engine.close()

    def play(self, jobs: Sequence[Job]) -> Iterator[tuple[Job, list[Played]]]:
        """Each chunk as it ends, in any order."""
        waiting = deque(jobs)
        left = sum(len(job.chunk.runs) for job in jobs)
        while waiting and not self._engine_for(left):
            job = self._cut(waiting, left)
            left -= len(job.chunk.runs)
            yield job, self._accept(play(job.variant.game, job.chunk))
        if waiting and self._engine:
            yield from self._spread(self._engine, waiting, left)

    def _engine_for(self, runs: int) -> Engine | None:
        if self._engine is None:
            workers = self._workers or usable_cores()
            expected = self._seconds + runs * self._seconds / max(1, self._runs)
            if self._scheduler:
                self._engine = Cluster(self._scheduler)
            elif workers > 1 and (self._workers or expected > WORTH_A_POOL_SECONDS):
                self._engine = Pool(min(workers, usable_cores()))
        return self._engine

    def _spread(self, engine: Engine, waiting: deque[Job], left: int) -> Iterator[tuple[Job, list[Played]]]:
        flying: dict[Future[Done], Job] = {}
        fair_share = -(-left // engine.workers)
        while waiting or flying:
            self._tick()
            while waiting and len(flying) < 2 * engine.workers:
                job = self._cut(waiting, fair_share)
                parcel = self._parcel(job.variant) if self._scheduler else None
                flying[engine.submit(job.chunk._replace(parcel=parcel))] = job
            for future in wait(flying, CHUNK_SECONDS, FIRST_COMPLETED).done:
                job = flying.pop(future)
                try:
                    done = future.result()
                except engine.deaths:
                    if job.attempt == ATTEMPTS:
                        raise Refusal(messages.text("workers_die")) from None
                    waiting.appendleft(job._replace(attempt=job.attempt + 1))
                except CancelledError:
                    raise Refusal(messages.text("scheduler_lost")) from None
                else:
                    yield job, self._accept(done)

    def _cut(self, waiting: deque[Job], most: int) -> Job:
        size = int(CHUNK_SECONDS * self._runs / self._seconds) + 1 if self._seconds else _FIRST_CHUNK
        job, size = waiting.popleft(), min(size, most)
        if rest := job.chunk.runs[size:]:
            waiting.appendleft(job._replace(chunk=job.chunk._replace(runs=rest)))
        return job._replace(chunk=job.chunk._replace(runs=job.chunk.runs[:size]))

    def _parcel(self, variant: Variant) -> Parcel:
        mods = variant.source.mods
        if mods not in self._parcels:
            self._parcels[mods] = pack(variant)
        return self._parcels[mods]

    def _accept(self, done: Done) -> list[Played]:
        self._runs += len(done.played)
        self._seconds += done.seconds
        return done.played
