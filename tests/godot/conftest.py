import pytest

from godot_kit import ROOT
from godot_plays import Suite


@pytest.fixture(scope="session")
def conformance(godot, tmp_path_factory):
    """A project with the add-on, the player of exported scenarios, and the scripts of these tests."""
    scripts = [ROOT / "tests" / "godot" / name for name in ("fuzz.gd", "probe.gd")]
    return godot.project(
        tmp_path_factory.mktemp("conformance"), ROOT / "integrations/godot/conformance", *scripts
    )


@pytest.fixture
def suite(godot, conformance, tmp_path):
    return Suite(tmp_path / "suite", godot, conformance)
