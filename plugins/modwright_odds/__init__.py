"""Odds, exact and observed, in the shape that every loot command shares.

This is a library for other plugins. It registers nothing, so any of them can be left out alone.
"""

from typing import TYPE_CHECKING

import modwright

from .interval import wilson
from .rows import ObservedRow, OddsRow, Tally, compare, ranked

if TYPE_CHECKING:
    from .printing import print_observed, print_odds

__all__ = ["ObservedRow", "OddsRow", "Tally", "compare", "print_observed", "print_odds", "ranked", "wilson"]

# A game that only computes odds never loads the command line.
__getattr__ = modwright.lazy_exports(__name__, {".printing": ("print_observed", "print_odds")})
