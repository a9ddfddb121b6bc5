"""The pytest plugin: it collects mods' scenarios, and gives fixtures to the authors of plugins.

pytest imports this in every project of the environment, so it loads nothing more until it is used.
"""

from __future__ import annotations

import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

import modwright
from modwright import Content, Diagnostic, LoadError, Refusal, diagnose, system_language

if TYPE_CHECKING:
    from .runner import Outcome, Runner
    from .scenario import Scenario

_RUNNERS = pytest.StashKey["dict[Path, Runner]"]()


def pytest_addoption(parser: pytest.Parser) -> None:
    summary = "Mods to load beside the one whose scenarios run: a folder, a zip, or a folder of those."
    group = parser.getgroup("modwright")
    group.addoption("--modwright-mods", action="append", default=[], metavar="PATH", help=summary)
    group.addoption(
        "--modwright-base", metavar="PATH", help="The game's own mod, in place of the bundled base."
    )
    parser.addini("modwright_mods", summary, type="paths")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() != ".toml":
        return None
    from .scenario import mod_holding

    folder = mod_holding(file_path)
    return ScenarioFile.from_parent(parent, path=file_path, mod_folder=folder) if folder else None


class ScenarioFile(pytest.File):
    def __init__(self, *, mod_folder: Path, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.mod_folder = mod_folder

    def collect(self) -> Iterator[pytest.Item]:
        from .scenario import read_scenarios

        try:
            scenarios = read_scenarios(self.path.read_bytes(), str(self.path), None)
        except Refusal as refusal:
            raise self.CollectError(_report(refusal.diagnostics(system_language()))) from None
        for scenario in scenarios:
            yield ScenarioItem.from_parent(
                self, name=scenario.name, scenario=scenario, mod_folder=self.mod_folder
            )


class ScenarioItem(pytest.Item):
    def __init__(self, *, scenario: Scenario, mod_folder: Path, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.scenario, self.mod_folder = scenario, mod_folder

    def runtest(self) -> None:
        runners = self.config.stash.setdefault(_RUNNERS, {})
        if self.mod_folder not in runners:
            runners[self.mod_folder] = self._runner()
        _insist([runners[self.mod_folder].run(self.scenario)])

    def _runner(self) -> Runner:
        from modwright.cli import LoadRequest, check_mods

        from .runner import Runner

        mods = (*self.config.getini("modwright_mods"), *self.config.getoption("modwright_mods"))
        request = LoadRequest(tuple(map(str, mods)), self.config.getoption("modwright_base") or True)
        checked = check_mods(request, [str(self.mod_folder)])
        if not checked.content:
            pytest.fail(_report(checked.diagnostics), pytrace=False)
        # A copy of base is not loaded twice.
        return Runner(checked.content, checked.mods[0] if checked.mods else checked.content.mods["base"])

    def reportinfo(self) -> tuple[Path, int | None, str]:
        position = self.scenario.place().locate()
        return self.path, position.line - 1 if position else None, self.name


def _report(diagnostics: Iterable[Diagnostic]) -> str:
    from modwright.cli import inert

    return "\n".join(
        inert(line) for found in diagnostics for line in (str(found), f"  {found.help}") if line.strip()
    )


def _insist(outcomes: Iterable[Outcome]) -> None:
    from modwright.cli import inert

    reports = [
        "\n".join([_report(diagnose(outcome.findings, system_language())), *map(inert, outcome.tail)])
        for outcome in outcomes
        if outcome.findings
    ]
    if reports:
        pytest.fail("\n\n".join(reports), pytrace=False)


@pytest.fixture
def make_mod(tmp_path: Path) -> Callable[..., Path]:
    """`make_mod(content, manifest="", files={}, id="trial")` writes a mod, and returns its folder.

    Texts are dedented, and line 1 of each is its first that is not blank.
    """
    numbers = count()

    def make(content: str = "", manifest: str = "", files: Mapping[str, str] = {}, id: str = "trial") -> Path:
        folder = tmp_path / f"mod{next(numbers)}" / id
        header = f'id = "{id}"\nversion = "1.0.0"\n'
        texts = {"mod.toml": header + textwrap.dedent(manifest), "content.toml": content, **files}
        for name, text in texts.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(textwrap.dedent(text).lstrip("\n"), "utf-8")
        return folder

    return make


@pytest.fixture
def load_mod(make_mod: Callable[..., Path]) -> Callable[..., Content]:
    """`load_mod(content, manifest="", files={}, **options)` writes a mod and calls `modwright.load`."""

    def load(content: str = "", manifest: str = "", files: Mapping[str, str] = {}, **options: Any) -> Content:
        return modwright.load([make_mod(content, manifest, files)], **options)

    return load


@pytest.fixture
def check_mod(load_mod: Callable[..., Content]) -> Callable[..., list[Diagnostic]]:
    """Like `load_mod`, but returns the diagnostics, whether or not the mod loads."""

    def check(*texts: Any, **options: Any) -> list[Diagnostic]:
        try:
            return list(load_mod(*texts, **options).diagnostics)
        except LoadError as error:
            return list(error.diagnostics)

    return check


@pytest.fixture
def play_mod(load_mod: Callable[..., Content]) -> Callable[..., None]:
    """`play_mod(content, scenarios, manifest="", **options)` fails the test unless the scenarios pass."""

    def play(content: str, scenarios: str, manifest: str = "", **options: Any) -> None:
        from .runner import run_scenarios

        outcomes = run_scenarios(
            load_mod(content, manifest, {"tests/play.toml": scenarios}, **options), "trial"
        )
        if not outcomes:
            pytest.fail("the text holds no [scenario.NAME]")
        _insist(outcomes)

    return play


@pytest.fixture
def assert_deterministic() -> Callable[..., None]:
    """`assert_deterministic(*plugins)` fails the test if `check_handlers` finds a fault."""

    def check(*plugins: object) -> None:
        from .conformance import check_handlers

        if findings := check_handlers(*plugins):
            pytest.fail(_report(diagnose(findings, system_language())), pytrace=False)

    return check
