"""What the page asks about, and what each kind of table must be able to answer."""

from __future__ import annotations

from collections.abc import Callable
from typing import Annotated, Any, Literal, Protocol

from pydantic import BaseModel, ConfigDict, Field

from modwright.odds import ObservedRow, OddsRow

Data = dict[str, Any]
Advance = Callable[[int], object]


class Question(BaseModel):
    """A kill, as the page's address gives it. A blank choice stands for the first that there is."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    game: Literal["d2", "toml"]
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


class Loot(Protocol):
    is_sample: bool

    def catalogue(self) -> Data:
        """The `subjects` that can be killed or rolled, and the `items` that can be looked for."""

    def choices(self, kill: Question) -> Data:
        """The kill with its blanks filled in, as `chosen`, and what else could have been chosen."""

    def about(self, kill: Question) -> Data: ...

    def odds(self, kill: Question) -> list[OddsRow]: ...

    def simulate(self, kill: Question, kills: int, seed: int, advance: Advance) -> list[ObservedRow]: ...

    def haul(self, kill: Question, seed: int) -> Callable[[int], list[Data]]:
        """For a kill's number, the tooltip of each thing that it drops."""

    def where(self, kill: Question, item: str) -> list[OddsRow]: ...

    def left_out(self, kill: Question) -> list[str]:
        """Those whom `where` cannot judge."""

    def tree(self, kill: Question) -> Data: ...
