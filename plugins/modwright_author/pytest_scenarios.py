"""Scenarios as pytest's tests, and findings as its failures."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pytest

from modwright import Diagnostic, Finding, LoadError, Refusal, Text, system_language
from modwright.cli import LoadRequest, check_mods, inert
from modwright.files import diagnose

from .runner import Runner
from .scenario import Scenario, read_scenarios

_RUNNERS = pytest.StashKey[dict[Path, Runner]]()


class ScenarioFile(pytest.File):
    def __init__(self, *, mod_folder: Path, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.mod_folder = mod_folder

    def collect(self) -> Iterator[pytest.Item]:
        try:
            with self.path.open("rb") as stream:
                scenarios = read_scenarios(stream, str(self.path), None)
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
        outcome = runners[self.mod_folder].run(self.scenario)
        fail_on(outcome.findings, outcome.trace)

    def _runner(self) -> Runner:
        mods = (*self.config.getini("modwright_mods"), *self.config.getoption("modwright_mods"))
        request = LoadRequest(
            mods=tuple(map(str, mods)), base=self.config.getoption("modwright_base") or True
        )
        try:
            checked = check_mods(request, [str(self.mod_folder)])
        except LoadError as error:
            raise pytest.fail.Exception(_report(error.diagnostics), pytrace=False) from None
        # A copy of base is not loaded twice.
        return Runner(checked.content, checked.mods[0] if checked.mods else checked.content.mods["base"])

    def reportinfo(self) -> tuple[Path, int | None, str]:
        position = self.scenario.place().locate()
        return self.path, position.line - 1 if position else None, self.name


def fail_on(findings: Iterable[Finding], trace: Iterable[Text] = ()) -> None:
    if diagnostics := diagnose(findings, system_language()):
        pytest.fail("\n".join([_report(diagnostics), *map(inert, trace)]), pytrace=False)


def _report(diagnostics: Iterable[Diagnostic]) -> str:
    return "\n".join(
        inert(line) for found in diagnostics for line in (str(found), f"  {found.help}") if line.strip()
    )
