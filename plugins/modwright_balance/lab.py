"""The lab: a game, the mods under study, and the runs played so far."""

from __future__ import annotations

import os
import pathlib
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

from modwright import Plugins, Refusal, Text

from .methods.intervals import Estimate, paired_wins, wilson
from .policy import Played, Policy
from .protocol import Axis, Game, Option, Setup
from .running.dispatcher import Dispatcher, Job
from .running.variant import Source, Variant, patch_text, unknown
from .running.worker import Chunk
from .wording import messages

StrPath = str | os.PathLike[str]


class Cancelled(Exception):
    """The study was stopped because `cancelled` returned true."""


class Trial(NamedTuple):
    variant: Variant
    setup: Setup = Setup()
    policy: Policy | None = None


@dataclass(frozen=True)
class Sample:
    """The runs of one trial, in the order of their seeds."""

    played: Sequence[Played]

    @cached_property
    def wins(self) -> list[int]:
        return [int(run.won) for run in self.played]

    @property
    def rate(self) -> Estimate:
        return wilson(sum(self.wins), len(self.wins))

    @property
    def fields(self) -> list[str]:
        return ["won", *self.played[0].fields]

    def field(self, name: str) -> list[int]:
        return self.wins if name == "won" else [run.fields.get(name, 0) for run in self.played]

    def over(self, other: Sample) -> Estimate:
        """The change in win rate from another sample on the same seeds."""
        return paired_wins(self.wins, other.wins)


class Lab:
    """Loads `mods` and has their game played. Use it in a `with` block, which stops its workers.

    `workers` is the number of processes: by default one for each core, started once the work is worth
    it. `scheduler` is a Dask scheduler's address. `progress` gets the runs done and the runs asked for so
    far; the second grows as a search goes on. `cancelled` is asked several times a second.
    Raises LoadError, or Refusal if no plugin offers a game.
    """

    def __init__(
        self,
        mods: Iterable[StrPath] | StrPath = (),
        *,
        base: StrPath | bool = True,
        plugins: Iterable[str] | None = None,
        game: str | None = None,
        lang: str = "en",
        workers: int | None = None,
        scheduler: str | None = None,
        progress: Callable[[int, int], object] | None = None,
        cancelled: Callable[[], bool] | None = None,
    ) -> None:
        names = None if plugins is None else tuple(sorted({*plugins, "balance"}))
        self._plugins, self._lang = Plugins(names), lang
        self._progress, self._cancelled = progress, cancelled
        self._variants: dict[Source, Variant] = {}
        self._played: dict[Hashable, list[Played]] = {}
        self._done = self._asked = 0
        self._dispatcher = Dispatcher(workers, scheduler, self._tick)
        base = base if isinstance(base, bool) else os.fspath(base)
        self._subject = self._load(Source(_paths(mods), base, names, game))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Stop the workers. A later study starts new ones."""
        self._dispatcher.close()

    @property
    def game(self) -> Game:
        """The game, on the mods under study."""
        return self._subject.game

    def _tick(self) -> None:
        if self._cancelled and self._cancelled():
            raise Cancelled

    def _load(self, source: Source) -> Variant:
        if source not in self._variants:
            self._tick()
            variant = Variant(source, self._plugins, self._lang)
            self._variants[source] = self._variants[variant.source] = variant
        return self._variants[source]

    def _measure(self, trials: Iterable[Trial], seeds: int, pool: str) -> list[Sample]:
        keys: list[Hashable] = []
        jobs: dict[Hashable, Job] = {}
        for variant, wanted, policy in trials:
            setup = variant.complete(wanted)
            keys.append(key := (variant.identity(setup), setup, policy, pool))
            if runs := range(len(self._played.setdefault(key, [])), seeds):
                chunk = Chunk(variant.source, variant.content.fingerprint, setup, policy, pool, runs)
                jobs[key] = Job(len(keys) - 1, variant, chunk)
        self._asked = self._done + sum(len(job.chunk.runs) for job in jobs.values())
        pieces = {}
        for job, played in self._dispatcher.play(list(jobs.values())):
            pieces[job.number, job.chunk.runs.start] = played
            self._done += len(played)
            if self._progress:
                self._progress(self._done, self._asked)
        for number, start in sorted(pieces):
            self._played[keys[number]] += pieces[number, start]
        return [Sample(self._played[key][:seeds]) for key in keys]


@dataclass(frozen=True)
class Bench:
    """A study's hold on a lab: one version of the mods, one pool of seeds, one player."""

    lab: Lab
    variant: Variant
    seeds: int
    pool: str
    setup: Setup = field(default_factory=Setup)

    @classmethod
    def of(
        cls, lab: Lab, seeds: int, pool: str, bot: str | None = None, options: Sequence[str] = ()
    ) -> Bench:
        if seeds < 1:
            raise ValueError("seeds must be 1 or more")
        game, bare = lab.game, cls(lab, lab._subject, seeds, pool)
        if bot and bot not in game.bots:
            raise unknown("bot", bot, list(game.bots))
        chosen = tuple(dict.fromkeys(bare.option(name).id for name in options))
        if not game.allows(chosen):
            raise Refusal(messages.text("cannot_take", names=chosen))
        return bare.taking(*chosen).played_by(bot or "")

    @property
    def game(self) -> Game:
        return self.variant.game

    @property
    def bot(self) -> str:
        return self.setup.bot or self.game.bots[0]

    def label(self, word: str) -> Text | str:
        return messages.text("column.win_rate") if word == "won" else self.game.label(word)

    def option(self, name: str) -> Option:
        """By its full id, or by a bare one that only one mod has."""
        known = self.variant.options
        found = [full for full in known if name in (full, full.partition(":")[2])]
        # `modwright check` takes mods where `compare` takes ids, so people type them there too.
        if not found and pathlib.Path(name).exists():
            raise Refusal(messages.text("path_as_id", path=name))
        if len(found) != 1:
            raise unknown("option", name, found or list(known))
        return known[found[0]]

    def forget_files(self) -> None:
        """Make later loads read the disk again."""
        self.lab._variants.clear()

    def without(self, *options: str) -> Bench:
        kept = tuple(name for name in self.setup.options if name not in options)
        return replace(self, setup=replace(self.setup, options=kept))

    def tick(self) -> None:
        self.lab._tick()

    def on_mods(self, mods: Iterable[StrPath] | StrPath) -> Bench:
        return replace(self, variant=self.lab._load(replace(self.variant.source, mods=_paths(mods))))

    def patched(self, *texts: str) -> Bench:
        source = self.variant.source
        return replace(self, variant=self.lab._load(replace(source, patches=(*source.patches, *texts))))

    def at(self, axis: Axis, value: int) -> Bench:
        return self.patched(patch_text(axis, "set", value))

    def taking(self, *options: str) -> Bench:
        return replace(self, setup=replace(self.setup, options=(*self.setup.options, *options)))

    def played_by(self, bot: str = "", skill: Sequence[int] = ()) -> Bench:
        setup = self.setup
        return replace(self, setup=Setup(setup.options, bot or setup.bot, tuple(skill) or setup.skill))

    def scenarios(self) -> dict[str, Bench]:
        found = {}
        for scenario in self.game.scenarios:
            setup, patches = scenario.setup, [patch_text(axis, "set", v) for axis, v in scenario.values]
            bench = self.patched(*patches)
            found[scenario.name] = bench.taking(*setup.options).played_by(setup.bot, setup.skill)
        return found

    def pools(self, count: int = 4) -> list[Bench]:
        """This pool, then fresh ones."""
        return [self, *(replace(self, pool=f"{self.pool}+{number}") for number in range(1, count))]

    def sized(self, seeds: int) -> Bench:
        return replace(self, seeds=max(1, seeds))

    def trial(self, policy: Policy | None = None) -> Trial:
        return Trial(self.variant, self.setup, policy)

    def measure(self, trials: Iterable[Bench | Trial]) -> list[Sample]:
        """Play several trials on this bench's seeds, together, so that every worker has work."""
        wanted = (trial.trial() if isinstance(trial, Bench) else trial for trial in trials)
        return self.lab._measure(wanted, self.seeds, self.pool)

    def sample(self) -> Sample:
        return self.measure([self])[0]


def _paths(mods: Iterable[StrPath] | StrPath) -> tuple[str, ...]:
    return (
        (os.fspath(mods),) if isinstance(mods, str | os.PathLike) else tuple(os.fspath(path) for path in mods)
    )
