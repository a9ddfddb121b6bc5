"""The pytest plugin: it collects mods' scenarios, and gives fixtures to the authors of plugins.

pytest imports this in every project of the environment, so it loads nothing more until it is used.
"""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Mapping
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from modwright import Content, Diagnostic


def pytest_addoption(parser: pytest.Parser) -> None:
    summary = "Mods to load beside the one whose scenarios run: a folder, a zip, or a folder of those."
    group = parser.getgroup("modwright")
    group.addoption("--modwright-mods", action="append", default=[], metavar="PATH", help=summary)
    group.addoption(
        "--modwright-base", metavar="PATH", help="The game's own mod, in place of the bundled base."
    )
    parser.addini("modwright_mods", summary, type="paths")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() != ".toml" or "tests" not in map(str.lower, file_path.parts):
        return None
    from .pytest_scenarios import ScenarioFile
    from .scenarios.reading import mod_holding

    folder = mod_holding(file_path)
    return ScenarioFile.from_parent(parent, path=file_path, mod_folder=folder) if folder else None


@pytest.fixture
def make_mod(tmp_path: Path) -> Callable[..., Path]:
    """`make_mod(content, *, manifest="", files={}, id="trial")` writes a mod, and returns its folder.

    Texts are dedented, and line 1 of each is its first that is not blank.
    """
    numbers = count()

    def make(
        content: str = "", *, manifest: str = "", files: Mapping[str, str] = {}, id: str = "trial"
    ) -> Path:
        folder = tmp_path / f"mod{next(numbers)}" / id
        header = f'id = "{id}"\nversion = "1.0.0"\n'
        texts = {"mod.toml": header + textwrap.dedent(manifest), "content.toml": content, **files}
        for name, text in texts.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")
        return folder

    return make


@pytest.fixture
def load_mod(make_mod: Callable[..., Path], request: pytest.FixtureRequest) -> Callable[..., Content]:
    """`load_mod(content, *, manifest="", files={}, **options)` writes a mod and calls `modwright.load`."""
    import modwright

    def load(
        content: str = "", *, manifest: str = "", files: Mapping[str, str] = {}, **options: Any
    ) -> Content:
        if "base" not in options:
            options["base"] = _base(request)
        return modwright.load([make_mod(content, manifest=manifest, files=files)], **options)

    return load


@pytest.fixture
def check_mod(load_mod: Callable[..., Content]) -> Callable[..., list[Diagnostic]]:
    """Like `load_mod`, but returns the diagnostics, whether or not the mod loads."""
    from modwright import LoadError

    def check(content: str = "", **options: Any) -> list[Diagnostic]:
        try:
            return list(load_mod(content, **options).diagnostics)
        except LoadError as error:
            return list(error.diagnostics)

    return check


@pytest.fixture
def play_mod(load_mod: Callable[..., Content]) -> Callable[..., None]:
    """`play_mod(content, scenarios, ...)` loads a mod, and fails the test unless the scenarios pass."""
    from .pytest_scenarios import fail_on
    from .scenarios.runner import Runner

    def play(content: str, scenarios: str, *, files: Mapping[str, str] = {}, **options: Any) -> None:
        loaded = load_mod(content, files={**files, "tests/play.toml": scenarios}, **options)
        outcomes = list(Runner(loaded, loaded.mods["trial"]).run_all())
        if not outcomes:
            pytest.fail("the text holds no [scenario.NAME]")
        for outcome in outcomes:
            fail_on(outcome.findings, outcome.trace)

    return play


@pytest.fixture
def assert_deterministic(request: pytest.FixtureRequest) -> Callable[..., None]:
    """`assert_deterministic(*plugins)` fails the test if one of their handlers does not conform."""
    from .conformance import check_handlers
    from .pytest_scenarios import fail_on

    return lambda *plugins: fail_on(check_handlers(*plugins, base=_base(request)))


def _base(request: pytest.FixtureRequest) -> str | bool:
    """That of `--modwright-base`, else of the `modwright.toml` above the test, else the bundled one."""
    from .pytest_scenarios import project_request

    return project_request(request.config, request.path.parent).base
