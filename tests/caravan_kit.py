"""What the tests of the example game share."""

import modwright
from kit import REPOSITORY

CARAVAN = REPOSITORY / "examples" / "caravan"
BASE, MODS = CARAVAN / "base", CARAVAN / "mods"


def load(*mods, **options):
    return modwright.load(mods, base=BASE, **options)
