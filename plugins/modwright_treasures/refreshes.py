"""Refreshes of a reward pick or a shop's shelf."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from pydantic import NonNegativeInt

from modwright import Content

Stop = Literal["reward", "shop"]
_MOST_RISES = 1000


@dataclass
class Refreshes:
    """Temporary ones go first, then stock, then GP. A shop has only its own free ones, then GP."""

    stock: NonNegativeInt = 0
    """Lasts the adventure."""
    temporary: NonNegativeInt = 0
    """For this pick or this shop only."""
    waiting: NonNegativeInt = 0
    """Granted away from a pick; they arrive with the next."""
    paid: NonNegativeInt = 0
    """Bought at this stop."""
    stop: Stop | None = None

    @property
    def free(self) -> int:
        return self.temporary + (self.stock if self.stop == "reward" else 0)

    def price(self, content: Content) -> int:
        first = 0 if self.free else content.limits.get("refresh_price", 0)
        growth, rises = content.limits.get("refresh_price_percent", 100), min(self.paid, _MOST_RISES)
        return int(-(-first * growth**rises // 100**rises))

    def take(self) -> None:
        if self.temporary:
            self.temporary -= 1
        elif self.free:
            self.stock -= 1
        else:
            self.paid += 1

    def arrive(self, stop: Stop | None, free_in_a_shop: int) -> None:
        """Start a stop, or leave one. Unused temporary refreshes are lost."""
        self.stop, self.temporary, self.paid = stop, free_in_a_shop if stop == "shop" else 0, 0
        if stop == "reward":
            self.temporary, self.waiting = self.waiting, 0

    def grant(self, amount: int, most: int) -> None:
        if self.stop == "reward":
            self.temporary = min(self.temporary + amount, most)
        else:
            self.waiting = min(self.waiting + amount, most)
