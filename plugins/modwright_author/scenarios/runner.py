"""Running the scenarios of a mod."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

import modwright
from modwright import Content, Finding, Mod, Refusal, Text

from ..wording import messages
from .events import EventPlaythrough
from .playthrough import Playthrough
from .reading import ParsedFile, Scenario, parse_file, scenario_files
from .settings import Chosen, chosen_settings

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
    calls: Sequence[Any] = ()
    """If they were recorded: the calls made of the engine, on `content`."""
    content: Content | None = None


def player_of(content: Content) -> type[Playthrough]:
    """The class that plays this game's scenarios. Raises Refusal if a plugin fails."""
    offered: list[type[Playthrough]] = content.plugins.gather("register_scenario_player", content=content)
    return offered[0] if offered else EventPlaythrough


class Runner:
    """Runs one mod's scenarios. Mods in `apart` are left out, unless it or another builds on them.

    An outcome holds the end of the trace if it failed, or always all of it with `whole_trace`.
    """

    def __init__(
        self,
        content: Content,
        mod: Mod,
        *,
        apart: Collection[Mod] = (),
        whole_trace: bool = False,
        record: bool = False,
    ) -> None:
        self._mod, self._loaded, self._whole_trace = mod, content, whole_trace
        wanted = {mod, *(set(content.mods.values()) - set(apart))}
        self._mods = [each for each in content.mods.values() if any(w.builds_on(each) for w in wanted)]
        self._record = record
        self._patched = lru_cache(maxsize=4)(self._load)
        self._player = player_of(content)

    def read(self, parsed: ParsedFile) -> list[Scenario]:
        """Raises Refusal with every fault in the file."""
        return parsed.scenarios(self._player.keys)

    def run_all(self, chosen: Callable[[str, str], bool] = lambda file, name: True) -> Iterator[Outcome]:
        seen = 0
        for file in scenario_files(self._mod):
            try:
                with file.open("rb") as stream:
                    scenarios = self.read(parse_file(stream, str(file), self._mod.id))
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
            # One that has none of the plugin's keys needs none of its code, as in any other game.
            player = self._player if scenario.uses(self._player.keys) else EventPlaythrough
            settings = chosen_settings(scenario, self._mod, self._mods)
            played = player(scenario, self._mod.id, partial(self._patched, settings))
            played.calls = [] if self._record else None
            played.play()
        except Refusal as refusal:
            return Outcome(*where, [replace(f, place=f.place or scenario.place()) for f in refusal.findings])
        trace = played.trace if self._whole_trace or played.failures else []
        if not self._whole_trace and (cut := len(trace) - _TRACE_TAIL) > 0:
            trace = [messages.text("trace.cut", count=cut), *trace[cut:]]
        return Outcome(
            *where, played.failures, trace, played.calls or (), played.content if self._record else None
        )

    def _load(self, chosen: Chosen, patch: str) -> Content:
        loaded, mods = self._loaded, self._mods
        if not (patch or chosen) and len(mods) == len(loaded.mods) and all(map(_has_defaults, mods)):
            return loaded
        settings: dict[str, dict[str, object]] = {}
        for mod_id, name, value in chosen:
            settings.setdefault(mod_id, {})[name] = value
        paths = {mod.id: str(mod.root.archive or mod.root.disk) for mod in mods}
        base = paths.pop("base")
        return modwright.load(
            paths.values(),
            base=base == str(modwright.bundled_mods() / "base") or base,
            plugins=loaded.plugins,
            lang=loaded.lang,
            overlay={"scenario.toml": patch} if patch else None,
            settings=settings,
        )


def _has_defaults(mod: Mod) -> bool:
    """What a player has chosen must not change a scenario's result."""
    return all(mod.setting_values[name] == setting.default for name, setting in mod.settings.items())
