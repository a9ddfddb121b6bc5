"""What the page asks about, and what each kind of table must be able to answer."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal, Protocol

from pydantic import BaseModel, ConfigDict, Field

import modwright
from modwright import Content
from modwright.odds import ObservedRow, OddsRow
from modwright_studio.workspace import Workspace

Data = dict[str, Any]
Game = Literal["d2", "toml", "rules"]
Advance = Callable[[int], object]


class Question(BaseModel):
    """A kill, as the page's address gives it. A blank choice stands for the first that there is."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    game: Game
    players: int = 1
    party: int = 1

    monster: str = ""
    kind: str = ""
    difficulty: str = ""
    area: str = ""
    mf: Annotated[int, Field(ge=-1000, le=100_000)] = 0
    quality: str = "any"
    before_fallback: bool = False

    treasure_class: str = ""
    cap: int | None = None
    level: Annotated[int, Field(ge=0)] | None = None

    source: str = ""
    rank: int = 0
    """A drop rule's difficulty."""
    party_level: Annotated[int, Field(ge=0)] | None = None


class Loot(Protocol):
    is_sample: bool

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

    def left_out(self, kill: Question) -> list[str]:
        """Those whom `where` cannot judge."""
        return []

    def tree(self, kill: Question) -> Data | None:
        return None


def own_or_sample(studio: Workspace, has_own: bool, sample: str) -> Content:
    if has_own:
        return studio.content()
    return modwright.load(str(modwright.bundled_mods() / sample), plugins=studio.plugins, lang=studio.lang)
