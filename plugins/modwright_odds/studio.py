"""What the studio's Loot page asks, and what each kind of table must be able to answer.

It is here, and not with the page, so that a plugin can offer its tables without needing the loot plugin.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Annotated, Any, Protocol

from pydantic import BaseModel, ConfigDict, Field

import modwright
from modwright import Content, Finding
from modwright_studio import Studio

from .rows import ObservedRow, OddsRow

__all__ = ["Loot", "Question", "own_or_sample"]

Data = dict[str, Any]
Advance = Callable[[int], object]


class Question(BaseModel):
    """A kill, as the page's address gives it. A blank choice stands for the first that there is."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    game: str
    players: int = 1
    party: int = 1

    monster: str = ""
    kind: str = ""
    difficulty: str = ""
    area: str = ""
    mf: Annotated[int, Field(ge=-1000, le=100_000)] = 0
    quality: str = "any"
    before_fallback: bool = False
    terror: int | None = None
    herald_tier: int = 1
    season: int | None = None
    no_ladder: bool = False

    treasure_class: str = ""
    cap: int | None = None
    level: Annotated[int, Field(ge=0)] | None = None

    source: str = ""
    rank: int = 0
    """A drop rule's difficulty."""
    party_level: Annotated[int, Field(ge=0)] | None = None


class Loot(Protocol):
    """One kind of table. A plugin offers its class, made from a `Studio`, as a `Part` of the page `loot`."""

    is_sample: bool

    @staticmethod
    def has_own(studio: Studio) -> bool:
        """Whether the studio was opened on tables of this kind."""

    def faults(self) -> list[Finding]:
        """What is wrong with tables that no mod holds."""
        return []

    def tooltip(self, item: str, quality: str, level: int) -> Data:
        return {"lines": []}

    def catalogue(self) -> Data:
        """The `subjects` that can be killed or rolled, and the `items` that can be looked for."""

    def choices(self, kill: Question) -> Data:
        """The kill with its blanks filled in, as `chosen`, and what else could have been chosen."""

    def about(self, kill: Question) -> Data: ...

    def odds(self, kill: Question) -> list[OddsRow]: ...

    def notes(self, kill: Question) -> list[object]:
        """What the odds leave out or assume."""
        return []

    def simulate(self, kill: Question, kills: int, seed: int, advance: Advance) -> list[ObservedRow]: ...

    def hauls(self, kill: Question, seed: int, first: int) -> Iterator[list[Data]]:
        """For each kill of a run from the `first` on, the tooltip of each thing that it drops."""

    def where(self, kill: Question, item: str) -> list[OddsRow]: ...

    def left_out(self, kill: Question, item: str) -> list[str]:
        """Those who could drop it, but whom `where` cannot judge."""
        return []

    def where_notes(self, kill: Question, item: str) -> list[object]:
        """What `where` assumes."""
        return []

    def run(self, kill: Question, toml: str) -> tuple[Data, list[OddsRow]]:
        """A farming run's `minutes` and `notes`, and its odds."""
        return {}, []

    def tree(self, kill: Question) -> Data | None:
        return None


def own_or_sample(studio: Studio, has_own: bool, sample: str) -> Content:
    """The studio's mods if they have tables of their own, else the bundled mod of that name."""
    if has_own:
        return studio.content()
    return modwright.load(str(modwright.bundled_mods() / sample), plugins=studio.plugins, lang=studio.lang)
