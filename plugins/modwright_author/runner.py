"""Running the scenarios of a mod."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace

import modwright
from modwright import Content, Finding, LoadError, Mod, Note, Refusal, Text, as_toml, read_model
from modwright_delve import Settings, settings_of

from .play import Playthrough
from .scenario import Scenario, read_scenarios, scenario_files
from .script import Plan
from .wording import messages

TRACE_TAIL = 40


@dataclass(frozen=True)
class Outcome:
    """What came of a scenario, or of a file that could not be read. It passed if it has no findings."""

    mod: str
    file: str
    name: str
    findings: Sequence[Finding]
    trace: Sequence[Text] = ()

    @property
    def tail(self) -> Sequence[Text]:
        """The end of the trace, where the failure is."""
        cut = len(self.trace) - TRACE_TAIL
        return [messages.text("trace.cut", count=cut), *self.trace[cut:]] if cut > 0 else self.trace

    def findings_with_trace(self) -> list[Finding]:
        """For a reader who sees nothing but the findings."""
        notes = tuple(map(Note, self.tail))
        return [replace(finding, notes=(*finding.notes, *notes)) for finding in self.findings]


class Runner:
    """Runs one mod's scenarios. Mods in `apart` are left out, unless it or another builds on them."""

    def __init__(self, content: Content, mod: Mod, apart: Collection[Mod] = ()) -> None:
        self._mod, self._loaded = mod, content
        wanted = [each for each in content.mods.values() if each is mod or each not in apart]
        self._mods = [each for each in content.mods.values() if any(w.builds_on(each) for w in wanted)]
        self._contents = {"{}": content} if len(self._mods) == len(content.mods) else {}

    def run_all(self, chosen: Callable[[str, str], bool] = lambda file, name: True) -> Iterator[Outcome]:
        for file in scenario_files(self._mod):
            try:
                scenarios = read_scenarios(file.read_bytes(), str(file), self._mod.id)
            except Refusal as refusal:
                yield Outcome(self._mod.id, str(file), "", refusal.findings)
            else:
                yield from (self.run(each) for each in scenarios if chosen(str(file), each.name))

    def run(self, scenario: Scenario) -> Outcome:
        where = self._mod.id, scenario.file.path, scenario.name
        try:
            content = self._content(scenario)
            played = Playthrough(scenario, Plan(scenario, content, self._mod.id), content)
        except Refusal as refusal:
            return Outcome(*where, [replace(f, place=f.place or scenario.place()) for f in refusal.findings])
        return Outcome(*where, played.findings, played.trace)

    def _content(self, scenario: Scenario) -> Content:
        """The content with the scenario's pinned numbers, which go through the same checks as a patch."""
        pinned = as_toml(scenario.script.game)
        if pinned not in self._contents:
            findings: list[Finding] = []
            numbers = settings_of(self._loaded).model_dump() | scenario.script.game
            read_model(Settings, numbers, lambda *path: scenario.place("game", *path), findings)
            if findings:
                raise Refusal(*findings)
            patch = f'[[patch]]\nkind = "delve"\nid = "base:rules"\nset = {pinned}\n'
            try:
                self._contents[pinned] = self._load({"game.toml": patch} if scenario.script.game else None)
            except LoadError as error:
                causes = (found.message for found in error.diagnostics if found.severity == "error")
                place = scenario.place("game")
                raise Refusal(*(messages.finding("bad-scenario", place, cause=c) for c in causes)) from None
        return self._contents[pinned]

    def _load(self, overlay: dict[str, str] | None) -> Content:
        paths = {mod.id: str(mod.root.archive or mod.root.disk) for mod in self._mods}
        base = paths.pop("base")
        is_bundled = base == str(modwright.bundled_mods() / "base")
        plugins, lang = self._loaded.plugins, self._loaded.lang
        return modwright.load(
            paths.values(), base=is_bundled or base, plugins=plugins, lang=lang, overlay=overlay
        )


def run_scenarios(content: Content, mod: str) -> list[Outcome]:
    """Run every scenario of a loaded mod, by its id."""
    return list(Runner(content, content.mods[mod]).run_all())
