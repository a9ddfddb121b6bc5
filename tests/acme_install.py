"""The example plugin, installed by pip into a folder that only the processes started here can see."""

import os
import shutil
import subprocess
import sys

import pytest
from filelock import FileLock

from kit import REPOSITORY

EXAMPLE = REPOSITORY / "examples" / "acme_plugin"


class Installed:
    """Runs Python with one more package installed."""

    def __init__(self, site):
        self.site = site

    def python(self, *args, status=0, cwd=None, env=None):
        env = {**os.environ, "PYTHONPATH": str(self.site), "PYTHONUTF8": "1", **(env or {})}
        command = [sys.executable, *map(str, args)]
        done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, encoding="utf-8")
        assert done.returncode == status, done.stdout + done.stderr
        return done

    def modwright(self, *args, **options):
        return self.python("-m", "modwright", *args, **options)


def install(source, site):
    # From a copy, since building leaves files in the source.
    copy = shutil.copytree(source, site.with_name(f"{site.name}-source"))
    flags = ["--quiet", "--no-index", "--no-build-isolation", "--no-compile", "--target", str(site)]
    Installed(site).python("-m", "pip", "install", *flags, copy)
    return Installed(site)


@pytest.fixture(scope="session")
def acme(tmp_path_factory):
    """One install for the whole run. Import this fixture into a conftest.py to use it."""
    root = tmp_path_factory.getbasetemp()
    site = (root.parent if "PYTEST_XDIST_WORKER" in os.environ else root) / "acme-site"
    with FileLock(site.with_suffix(".lock")):
        return Installed(site) if site.exists() else install(EXAMPLE, site)
