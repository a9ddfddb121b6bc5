import pytest

from balance_kit import DUEL, install_duel
from modwright_balance import Lab


@pytest.fixture
def duel_installed(tmp_path_factory, monkeypatch):
    install_duel(tmp_path_factory, monkeypatch)


@pytest.fixture
def duel(duel_installed):
    """Makes labs on the duel that know no other plugin."""

    def lab(*mods, workers=1, **options):
        return Lab(mods, base=DUEL / "base", plugins=["duel"], workers=workers, **options)

    return lab
