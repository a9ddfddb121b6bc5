import pytest

import modwright
from drops_support import pack_folder
from modwright_drops import Editor, copy_sample


@pytest.fixture(scope="session")
def plugins():
    return modwright.Plugins(["drops"])


@pytest.fixture
def open_editor(plugins):
    return lambda source, **options: Editor(source, plugins=plugins, **options)


@pytest.fixture
def export(tmp_path):
    """The sample's text export, inside the mod `marsh`."""
    return copy_sample(tmp_path / "marsh")


@pytest.fixture
def archive(export, tmp_path):
    return pack_folder(export, tmp_path / "Script.pvf")


@pytest.fixture
def editor(export, open_editor):
    return open_editor(export)


@pytest.fixture(scope="session")
def dnf(shared):
    return shared / "dnf"
