import pytest

from modwright_diablo2 import Game


@pytest.fixture(scope="session")
def real_tables(shared):
    return shared / "d2" / "1.13c"


@pytest.fixture(scope="session")
def real(real_tables):
    return Game.open([real_tables])
