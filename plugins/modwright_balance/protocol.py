"""What the lab needs to know about a game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from hashlib import sha256
from random import Random
from typing import Protocol

from modwright import Text, empty_table


@dataclass(frozen=True)
class Streams:
    """The randomness of one run: a stream for each purpose, so that a draw from one shifts no other."""

    pool: str
    run: int

    def seed(self, purpose: str) -> int:
        """The first 8 bytes of the SHA-256 of `pool/run/purpose`."""
        name = f"{self.pool}/{self.run}/{purpose}".encode(errors="surrogateescape")
        return int.from_bytes(sha256(name).digest()[:8], "big")

    def random(self, purpose: str) -> Random:
        """A new generator on that seed."""
        return Random(self.seed(purpose))


@dataclass(frozen=True)
class Axis:
    """A number in the content, addressed as a patch addresses it, and the range worth searching."""

    kind: str
    id: str
    path: str
    _: KW_ONLY
    low: int | None = None
    high: int | None = None

    def __str__(self) -> str:
        return f"{self.kind} {self.id} {self.path}"


@dataclass(frozen=True)
class Option:
    """Something that a player may take into a run: an item, a talent, one side of a fork."""

    id: str
    name: str
    _: KW_ONLY
    entry: tuple[str, str]
    """The kind and full id of the content that defines it."""
    definition: object
    """All that shapes its play, without names or prices. It has changed when its `repr` has."""
    tier: str | None = None
    """Options of one tier compete, and none may dominate the rest."""
    fork: str | None = None
    """The sides of one fork must win equally often."""
    unused: tuple[str, ...] = ()
    """Its effects that no bot can use."""
    measurable: bool = True
    """False if the bots can use none of it."""
    tags: frozenset[str] = frozenset()
    """For `Watch.tag`."""
    stats: Mapping[str, int] = empty_table
    """Figures of which more is better, if they describe it whole: for dominance on paper."""


@dataclass(frozen=True, kw_only=True)
class Setup:
    """Who plays, and with what."""

    options: tuple[str, ...] = ()
    bot: str = ""
    """One of `Game.bots`. The lab fills in the first."""
    skill: tuple[int, ...] = ()
    """A proficiency from 0 to 1000 for each of `Game.skills`. The lab fills in 1000."""


@dataclass(frozen=True)
class Scenario:
    """A circumstance in which choices are judged."""

    name: str
    _: KW_ONLY
    setup: Setup = Setup()
    values: tuple[tuple[Axis, int], ...] = ()
    """Numbers of the content to set."""


@dataclass(frozen=True)
class Watch:
    """A playtest figure that `check` reads for the options with a tag: `count` per 1000 `per`."""

    name: str
    _: KW_ONLY
    tag: str
    count: str
    per: str
    at_most: int | None = None
    """Warn above this level."""
    rise_at_most: int | None = None
    """Warn if the option raises it by more than this."""


@dataclass(frozen=True)
class Run:
    """How one game went."""

    won: bool
    fields: Mapping[str, int]
    """Counts of whatever is worth measuring, under the same names in every run."""


class Match(Protocol):
    """A game in progress, played by abstract actions."""

    @property
    def won(self) -> bool | None:
        """None until it is over."""

    @property
    def turn(self) -> int:
        """A number that changes with each turn."""

    @property
    def health_missing(self) -> int:
        """Per mille."""

    def legal(self) -> Sequence[str]:
        """Those of `Game.actions` that can be taken now; none once it is over."""

    def act(self, action: str) -> None:
        """Take a legal action."""

    def facts(self) -> Mapping[str, int]:
        """What the player sees, for a policy's conditions."""

    def fields(self) -> Mapping[str, int]:
        """As `Run.fields`, so far."""

    def copy(self) -> Match:
        """A match that goes on by itself, with the same dice."""

    def key(self) -> Hashable:
        """Equal for two matches only if the same actions would take them the same way."""


class Game(ABC):
    """A game on one set of content. Only `name` and `play` are required; each other part unlocks a study.

    `options` and `allows` let `compare` go item by item, and an option's `tier` or `fork` brings those gates.
    `difficulty` is the default axis of `sweep` and `tune`. `bots` and `skills` give heat maps and `skill`.
    `scenarios` are where dominance is judged, and `watches` are the playtest figures. `actions`, `start`,
    `policies` and `player_types` serve `explore`. `label` translates names.
    """

    name: str
    bots: Sequence[str] = ("default",)
    skills: Sequence[str] = ()
    options: Sequence[Option] = ()
    kinds: Sequence[str] = ()
    """The kinds of content that it reads. Changes to others are named, and not played. Empty means all."""
    reads_settings: bool = True
    """False if mods' settings reach it only through the entries that they change."""
    isolated: bool = False
    """True if an option's entry affects only the runs that take it, so that the others need no replay."""
    difficulty: Axis | None = None
    """The default axis, with its range."""
    scenarios: Sequence[Scenario] = (Scenario("standard"),)
    watches: Sequence[Watch] = ()
    spectra: Mapping[str, Sequence[str]] = empty_table
    """Fields that are parts of one whole, such as damage by source."""
    actions: Sequence[str] = ()
    """The abstract actions of `start`. The last is how a player passes."""
    policies: Mapping[str, Mapping[str, object]] = empty_table
    """By name, shaped like the tables of a policy file."""
    player_types: Mapping[str, Mapping[str, int]] = empty_table
    """By name, a weight for `won` and for any field."""

    @abstractmethod
    def play(self, setup: Setup, streams: Streams) -> Run:
        """Have a bot play to the end. The same arguments must always give the same run.

        Raise Refusal if the content cannot be played to an end.
        """

    def start(self, setup: Setup, streams: Streams) -> Match:
        """A new game, for a game that has `actions`."""
        raise NotImplementedError

    def allows(self, options: Sequence[str]) -> bool:
        """Whether a player can take these options together."""
        return True

    def label(self, word: str) -> Text | str:
        """What reports call one of its bots, skills, fields, actions, scenarios and so on."""
        return word.replace("_", " ")
