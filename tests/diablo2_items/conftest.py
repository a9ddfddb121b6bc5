import pytest

from diablo2_item_kit import real_game
from modwright_diablo2 import Game


@pytest.fixture(scope="session")
def real(shared):
    return real_game(shared)


@pytest.fixture(scope="session")
def sample():
    return Game.sample()
