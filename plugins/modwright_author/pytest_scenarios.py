"""Scenarios as pytest's tests, and findings as its failures."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from modwright import Diagnostic, Finding, LoadError, Refusal, Text, system_language
from modwright.cli import LoadRequest, check_mods, inert
from modwright.files import diagnose

from .scenarios.reading import ParsedFile, Scenario, parse_file
from .scenarios.runner import Runner

_RUNNERS = pytest.StashKey[dict[Path, Runner]]()


class ScenarioFile(pytest.File):
    parsed: ParsedFile

    def __init__(self, *, mod_folder: Path, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.mod_folder = mod_folder

    def collect(self) -> Iterator[pytest.Item]:
        try:
            with self.path.open("rb") as stream:
                self.parsed = parse_file(stream, str(self.path), None)
            names = self.parsed.names()
        except Refusal as refusal:
            raise self.CollectError(_report(refusal.diagnostics(system_language()))) from None
        for name in names:
            yield ScenarioItem.from_parent(self, name=name, file=self)

    @cached_property
    def scenarios(self) -> dict[str, Scenario]:
        """Read when the first one runs, since it takes the game to know their keys."""
        try:
            return {scenario.name: scenario for scenario in self.runner.read(self.parsed)}
        except Refusal as refusal:
            report = _report(refusal.diagnostics(system_language()))
            raise pytest.fail.Exception(report, pytrace=False) from None

    @property
    def runner(self) -> Runner:
        runners = self.config.stash.setdefault(_RUNNERS, {})
        if self.mod_folder not in runners:
            runners[self.mod_folder] = self._load()
        return runners[self.mod_folder]

    def _load(self) -> Runner:
        given = (*self.config.getini("modwright_mods"), *self.config.getoption("modwright_mods"))
        try:
            project = project_request(self.config, self.mod_folder)
            request = replace(project, mods=tuple(map(str, given))) if given else project
            checked = check_mods(request, [str(self.mod_folder)], on_error="raise" if given else "skip")
            if checked.content.skipped and not checked.mods:
                raise LoadError(checked.diagnostics)
        except LoadError as error:
            raise pytest.fail.Exception(_report(error.diagnostics), pytrace=False) from None
        # A copy of base is not loaded twice.
        mod = checked.mods[0] if checked.mods else checked.content.mods["base"]
        return Runner(checked.content, mod, apart=() if given else tuple(checked.content.mods.values()))


class ScenarioItem(pytest.Item):
    def __init__(self, *, file: ScenarioFile, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._file = file
        # Some pytest plugins, such as pytest-lsp, fail any item that lacks this.
        self.funcargs: dict[str, object] = {}

    def runtest(self) -> None:
        outcome = self._file.runner.run(self._file.scenarios[self.name])
        fail_on(outcome.findings, outcome.trace)

    def reportinfo(self) -> tuple[Path, int | None, str]:
        position = self._file.parsed.file.toml("scenario", self.name).locate()
        return self.path, position.line - 1 if position else None, self.name


def project_request(config: pytest.Config, folder: Path) -> LoadRequest:
    """What the folder's `modwright.toml` says to load unless `--modwright-base` names a game."""
    base = config.getoption("modwright_base")
    if base:
        return LoadRequest(base=base)
    try:
        return LoadRequest.from_project(folder)
    except Refusal as refusal:
        raise pytest.fail.Exception(_report(refusal.diagnostics(system_language())), pytrace=False) from None


def fail_on(findings: Iterable[Finding], trace: Iterable[Text] = ()) -> None:
    if diagnostics := diagnose(findings, system_language()):
        pytest.fail("\n".join([_report(diagnostics), *map(inert, trace)]), pytrace=False)


def _report(diagnostics: Iterable[Diagnostic]) -> str:
    return "\n".join(
        inert(line) for found in diagnostics for line in (str(found), f"  {found.help}") if line.strip()
    )
