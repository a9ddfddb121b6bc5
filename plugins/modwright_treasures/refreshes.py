"""Refreshes of a reward pick or a shop's shelf."""

from __future__ import annotations

from dataclasses import dataclass

from modwright import Content


@dataclass
class Refreshes:
    """Temporary ones go first, then stock, then GP. A shop has only its own free ones, then GP."""

    stock: int = 0
    """Lasts the adventure."""
    temporary: int = 0
    """For this pick or this shop only."""
    waiting: int = 0
    """Granted away from a pick; they arrive with the next."""
    paid: int = 0
    """Bought at this stop."""
    stop: str | None = None
    """`reward` or `shop`, while the player is at one."""

    @property
    def free(self) -> int:
        """How many cost nothing here."""
        return self.temporary + (self.stock if self.stop == "reward" else 0)

    def price(self, content: Content) -> int:
        """The GP that the next one costs. No discount ever applies."""
        if self.free:
            return 0
        first, growth = (
            content.limits.get("refresh_price", 0),
            content.limits.get("refresh_price_percent", 100),
        )
        return int(-(-first * growth**self.paid // 100**self.paid))

    def take(self) -> None:
        """Count one refresh. The game charges `price` first."""
        if self.temporary:
            self.temporary -= 1
        elif self.free:
            self.stock -= 1
        else:
            self.paid += 1

    def arrive(self, stop: str | None, free: int = 0) -> None:
        """Start a stop, or leave one. Unused temporary refreshes are lost."""
        self.stop, self.temporary, self.paid = stop, free, 0
        if stop == "reward":
            self.temporary, self.waiting = self.waiting, 0

    def grant(self, amount: int, most: int) -> None:
        if self.stop == "reward":
            self.temporary = min(self.temporary + amount, most)
        else:
            self.waiting = min(self.waiting + amount, most)
