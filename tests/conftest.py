import os
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from godot_kit import Godot, find_godot

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# Messages follow the system's language; the tests read the English ones unless they ask.
os.environ["MODWRIGHT_LANG"] = "en"
# On GitHub, the tests' faulty mods must not reach the job's own summary.
os.environ.pop("GITHUB_STEP_SUMMARY", None)


@pytest.fixture(scope="session")
def shared():
    """The reference data that lies beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("needs the reference data in ../shared")
    return folder


@pytest.fixture(scope="session")
def godot(tmp_path_factory):
    program = find_godot()
    if program is None:
        pytest.skip("needs Godot: put `godot` on the PATH, or run `python .ci/godot.py`")
    return Godot(program, tmp_path_factory.mktemp("godot_home"))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"no test may skip in CI: {report.longrepr[-1]}"
    return report


@pytest.fixture(scope="session", autouse=True)
def skip_where_links_cannot_be_made(tmp_path_factory):
    """Windows makes them only for a privileged user, and Wine only pretends to."""
    link = tmp_path_factory.mktemp("link") / "link"
    with suppress(OSError):
        link.symlink_to("target")

    def skip(target, name, *_, **__):
        # Pytest links each temporary folder as NAMEcurrent, and can do without.
        if not os.fspath(name).endswith("current"):
            pytest.skip("needs symbolic links")

    with pytest.MonkeyPatch.context() as patch:
        if not link.is_symlink():
            patch.setattr(os, "symlink", skip)
        yield
