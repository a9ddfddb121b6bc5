"""Damaged tables give a result or a refusal, and nothing else."""

import random
from contextlib import suppress

import pytest

from d2_tables import SAMPLE, read, write
from modwright import Refusal
from modwright.files import diagnose
from modwright_diablo2 import QUALITIES, Game

CELLS = ["", "0", "-1", "7", "255", "2147483647", "99999999999", "x", "-", " ", "1.5", '"', '"gld,mul=-5"']


@pytest.mark.parametrize("name", sorted(file.stem for file in SAMPLE.iterdir()))
def test_any_cell_may_hold_anything(tmp_path, name):
    dice, rows = random.Random(name), read(name)
    for row in rows:
        row[dice.choice(list(row))] = dice.choice(CELLS)
    game = Game.open([SAMPLE, write(tmp_path, name, rows)])
    assert all(diagnostic.message for diagnostic in diagnose(game.check()))
    with suppress(Refusal):
        kill = game.kill("queen", difficulty="hell")
        assert all(0 < row.chance <= 1 for row in kill.odds(quality=dice.choice(QUALITIES)))
        assert all(game.items.describe(item)["tooltip"] for item in kill.drops(1))
