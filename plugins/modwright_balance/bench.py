"""What a study works with: a bench that says what to play, and the sample that it gives."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TypeVar

from modwright import Refusal

from .lab import Lab, StrPath, as_paths
from .methods.intervals import Estimate, Z, paired_wins, wilson
from .methods.sequential import LEAST_FOR_WINS, looks
from .policy import Played, Policy
from .protocol import Axis, Game, Option, Setup
from .running.variant import Source, Variant, patch_text
from .wording import WIN_RATE, Words, messages, require_known, require_list

Key = TypeVar("Key")


@dataclass(frozen=True)
class Sample:
    """The runs of one bench, in the order of their seeds."""

    played: Sequence[Played]
    z: Fraction = Z

    @cached_property
    def wins(self) -> list[int]:
        return [int(run.won) for run in self.played]

    @property
    def rate(self) -> Estimate:
        return wilson(sum(self.wins), len(self.wins), self.z)

    @property
    def fields(self) -> list[str]:
        return ["won", *self.played[0].fields]

    def field(self, name: str) -> list[int]:
        return self.wins if name == "won" else [run.fields.get(name, 0) for run in self.played]

    def over(self, other: Sample) -> Estimate:
        """The change in win rate from another sample on the same seeds."""
        return paired_wins(self.wins, other.wins, self.z)


@dataclass(frozen=True)
class Bench:
    """A study's hold on a lab: one version of the mods, one pool of seeds, one player."""

    lab: Lab
    variant: Variant
    seeds: int
    pool: str
    setup: Setup = field(default_factory=Setup)
    policy: Policy | None = None
    """Plays in place of the bot."""
    sequential: bool = False
    """Whether `looks` offers to stop before the last seed."""
    z: Fraction = Z
    """How wide its samples' intervals are."""

    @classmethod
    def of(cls, lab: Lab, seeds: int, pool: str, bot: str | None, options: Sequence[str] = ()) -> Bench:
        if seeds < 1:
            raise ValueError("seeds must be 1 or more")
        require_list(options)
        bare = cls(lab, lab._subject, seeds, pool)
        require_known("bot", [bot] if bot else [], lab.game.bots)
        chosen = tuple(dict.fromkeys(bare.option(name).id for name in options))
        if not lab.game.allows(chosen):
            raise Refusal(messages.text("cannot_take", names=chosen))
        return bare.taking(*chosen).played_by(bot or "")

    @property
    def game(self) -> Game:
        return self.variant.game

    @property
    def player(self) -> Setup:
        """The setup as the game gets it, with nothing left to fill in."""
        setup, game = self.setup, self.game
        return Setup(
            options=tuple(sorted(set(setup.options))),
            bot=setup.bot or game.bots[0],
            skill=setup.skill or (1000,) * len(game.skills),
        )

    @property
    def identity(self) -> Hashable:
        """Equal for two benches only if each seed must play alike on both."""
        return self.variant.identity(self.player), self.player

    def label(self, word: str) -> Words:
        return WIN_RATE if word == "won" else self.game.label(word)

    def option(self, name: str) -> Option:
        """By its full id, or by a bare one that only one mod has."""
        known = self.variant.options
        found = [full for full in known if name in (full, full.partition(":")[2])]
        if len(found) != 1:
            require_known("option", [name], found or known)
        return known[name if name in known else found[0]]

    def require_fields(self, names: Sequence[str]) -> None:
        if names:
            require_known("field", names, self.sized(1).sample().fields)

    def tick(self) -> None:
        self.lab._tick()

    def on(self, source: Source) -> Bench:
        return replace(self, variant=self.lab._load(source))

    def on_mods(self, mods: Iterable[StrPath] | StrPath) -> Bench:
        return self.on(self.lab._snapshot.of(replace(self.variant.source, mods=as_paths(mods))))

    def patched(self, *texts: str) -> Bench:
        source = self.variant.source
        return self.on(replace(source, patches=(*source.patches, *texts)))

    def at(self, axis: Axis, value: int) -> Bench:
        return self.patched(patch_text(axis, "set", value))

    def taking(self, *options: str) -> Bench:
        return replace(self, setup=replace(self.setup, options=(*self.setup.options, *options)))

    def without(self, *options: str) -> Bench:
        kept = tuple(name for name in self.setup.options if name not in options)
        return replace(self, setup=replace(self.setup, options=kept))

    def played_by(self, bot: str = "", skill: Sequence[int] = ()) -> Bench:
        setup = self.setup
        return replace(self, setup=replace(setup, bot=bot or setup.bot, skill=tuple(skill) or setup.skill))

    def following(self, policy: Policy) -> Bench:
        return replace(self, policy=policy)

    def sized(self, seeds: int) -> Bench:
        return replace(self, seeds=max(1, seeds))

    def looks(self, least: int = LEAST_FOR_WINS) -> list[Bench]:
        """This bench on more and more of its seeds. A comparison may stop at the first that settles it."""
        if not self.sequential:
            return [self]
        return [replace(self, seeds=seeds, z=z, sequential=False) for seeds, z in looks(self.seeds, least)]

    def scenarios(self) -> dict[str, Bench]:
        found = {}
        for scenario in self.game.scenarios:
            setup, patches = scenario.setup, [patch_text(axis, "set", v) for axis, v in scenario.values]
            bench = self.patched(*patches)
            found[scenario.name] = bench.taking(*setup.options).played_by(setup.bot, setup.skill)
        return found

    def pools(self) -> list[Bench]:
        """This pool, then three fresh ones."""
        return [self, *(replace(self, pool=f"{self.pool}+{number}") for number in (1, 2, 3))]

    def fresh(self) -> Bench:
        return self.pools()[1]

    def sample(self) -> Sample:
        return self.measure([self])[0]

    def measure(self, benches: Iterable[Bench]) -> list[Sample]:
        """Play several benches on this one's seeds, together, so that every worker has work."""
        trials = [(bench.variant, bench.player, bench.policy) for bench in benches]
        return [Sample(played, self.z) for played in self.lab._play(trials, self.seeds, self.pool)]

    def measure_rows(self, rows: Mapping[Key, Sequence[Bench]]) -> dict[Key, list[Sample]]:
        samples = iter(self.measure(bench for row in rows.values() for bench in row))
        return {key: [next(samples) for _ in row] for key, row in rows.items()}
