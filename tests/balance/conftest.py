import tomllib

import pytest

from balance_kit import DUEL
from modwright_balance import Lab


@pytest.fixture
def duel_installed(tmp_path_factory, monkeypatch):
    """The example game, found through its entry point here and in every worker."""
    project = tomllib.loads((DUEL / "pyproject.toml").read_text("utf-8"))["project"]
    info = tmp_path_factory.mktemp("site") / "modwright_duel-1.0.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1.0.0\n", "utf-8")
    points = "".join(f"{name} = {target}\n" for name, target in project["entry-points"]["modwright"].items())
    (info / "entry_points.txt").write_text(f"[modwright]\n{points}", "utf-8")
    monkeypatch.syspath_prepend(info.parent)
    monkeypatch.syspath_prepend(DUEL)


@pytest.fixture
def duel(duel_installed):
    """Makes labs on the duel that know no other plugin."""

    def lab(*mods, workers=1, **options):
        return Lab(mods, base=DUEL / "base", plugins=["duel"], workers=workers, **options)

    return lab
