import errno
import os
import shutil
import sysconfig
from contextlib import contextmanager

import pytest

from acme_install import acme  # noqa: F401


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    return tmp_path


@pytest.fixture
def program():
    """Finds another project's program, in this environment or on PATH."""

    def find(name):
        path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
        return shutil.which(name, path=path) or pytest.skip(f"needs {name} on PATH")

    return find


@pytest.fixture
def full_disk(monkeypatch):
    """Within `with full_disk(after=N)`, only N more files reach the disk."""

    @contextmanager
    def fill(after):
        room = iter(range(after))

        def fsync(descriptor):
            if next(room, None) is None:
                raise OSError(errno.ENOSPC, "No space left on device")

        with monkeypatch.context() as patched:
            patched.setattr(os, "fsync", fsync)
            yield

    return fill
