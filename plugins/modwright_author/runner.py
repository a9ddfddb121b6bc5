"""Running the scenarios of a mod."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import modwright
from modwright import Content, Finding, LoadError, Mod, Refusal, Text
from modwright.files import as_toml, read_model
from modwright_delve import Settings, settings_of

from .plan import Plan
from .play import Playthrough
from .scenario import Scenario, read_scenarios, scenario_files
from .wording import messages

_MOST_SCENARIOS = 1000
_TRACE_TAIL = 40


@dataclass(frozen=True)
class Outcome:
    """What came of a scenario, or of a file that could not be read. It passed if it has no findings."""

    mod: str
    file: str
    name: str
    findings: Sequence[Finding]
    trace: Sequence[Text] = ()


class Runner:
    """Runs one mod's scenarios. Mods in `apart` are left out, unless it or another builds on them.

    An outcome holds the end of the trace if it failed, or always all of it with `whole_trace`.
    """

    def __init__(
        self, content: Content, mod: Mod, *, apart: Collection[Mod] = (), whole_trace: bool = False
    ) -> None:
        self._mod, self._loaded, self._apart, self._whole_trace = mod, content, apart, whole_trace
        self._pinned = lru_cache(maxsize=4)(self._load)

    def run_all(self, chosen: Callable[[str, str], bool] = lambda file, name: True) -> Iterator[Outcome]:
        seen = 0
        for file in scenario_files(self._mod):
            try:
                with file.open("rb") as stream:
                    scenarios = read_scenarios(stream, str(file), self._mod.id)
            except Refusal as refusal:
                yield Outcome(self._mod.id, str(file), "", refusal.findings)
                continue
            if (seen := seen + len(scenarios)) > _MOST_SCENARIOS:
                excess = messages.finding("bad-scenario.many", scenarios[-1].place(), most=_MOST_SCENARIOS)
                yield Outcome(self._mod.id, str(file), "", [excess])
                return
            yield from (self.run(each) for each in scenarios if chosen(str(file), each.name))

    def run(self, scenario: Scenario) -> Outcome:
        where = self._mod.id, scenario.file.path, scenario.name
        try:
            content = self._content(scenario)
            played = Playthrough(scenario, Plan(scenario, content, self._mod.id), content)
        except Refusal as refusal:
            return Outcome(*where, [replace(f, place=f.place or scenario.place()) for f in refusal.findings])
        trace = played.trace if self._whole_trace or played.findings else []
        if not self._whole_trace and (cut := len(trace) - _TRACE_TAIL) > 0:
            trace = [messages.text("trace.cut", count=cut), *trace[cut:]]
        return Outcome(*where, played.findings, trace)

    def _content(self, scenario: Scenario) -> Content:
        """The content with the scenario's pinned numbers, which go through the same checks as a patch."""
        findings: list[Finding] = []
        pins = scenario.script.game
        numbers = settings_of(self._loaded).model_dump() | pins
        read_model(Settings, numbers, lambda *path: scenario.place("game", *path), findings)
        if findings:
            raise Refusal(*findings)
        try:
            return self._pinned(
                f'[[patch]]\nkind = "delve"\nid = "base:rules"\nset = {as_toml(pins)}' if pins else ""
            )
        except LoadError as error:
            causes = (found.message for found in error.diagnostics if found.severity == "error")
            place = scenario.place("game")
            raise Refusal(*(messages.finding("bad-scenario", place, cause=c) for c in causes)) from None

    def _load(self, patch: str) -> Content:
        loaded = self._loaded
        wanted = {self._mod, *(set(loaded.mods.values()) - set(self._apart))}
        mods = [each for each in loaded.mods.values() if any(w.builds_on(each) for w in wanted)]
        if not patch and len(mods) == len(loaded.mods):
            return loaded
        paths = {mod.id: str(mod.root.archive or mod.root.disk) for mod in mods}
        base = paths.pop("base")
        return modwright.load(
            paths.values(),
            base=base == str(modwright.bundled_mods() / "base") or base,
            plugins=loaded.plugins,
            lang=loaded.lang,
            overlay={"game.toml": patch} if patch else None,
        )
