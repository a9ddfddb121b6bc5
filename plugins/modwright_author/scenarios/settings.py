"""The values that a scenario chooses for mods' settings."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from modwright import Finding, Mod, Place, Refusal
from modwright.files import as_toml, unknown_word

from ..wording import messages
from .reading import Scenario

Chosen = tuple[tuple[str, str, object], ...]
"""Each a mod, a setting and its value. Defaults are left out, so that equal choices share one load."""


def chosen_settings(scenario: Scenario, own: Mod, mods: Sequence[Mod]) -> Chosen:
    """Raises Refusal with every name or value that the mods do not have."""
    by_id = {mod.id: mod for mod in mods}
    faults: list[Finding] = []
    chosen = []
    for mod_id, name, value, place in _written(scenario, own):
        if mod_id not in by_id:
            faults.append(messages.finding("bad-scenario.setting_mod", place.key(), name=mod_id, near=by_id))
            continue
        settings = by_id[mod_id].settings
        setting = settings.get(name)
        if setting is None:
            key = "bad-scenario.setting"
            faults.append(messages.finding(key, place.key(), mod=mod_id, name=name, near=settings))
        elif setting.type.words and isinstance(value, str) and not setting.allows(value):
            faults.append(unknown_word(place, value, setting.type.words))
        elif not setting.allows(value):
            key, valid = "bad-scenario.setting_value", [as_toml(each) for each in setting.choices]
            faults.append(messages.finding(key, place, name=name, value=as_toml(value), valid=valid))
        elif value != setting.default:
            chosen.append((mod_id, name, value))
    if faults:
        raise Refusal(*faults)
    return tuple(sorted(chosen, key=lambda each: each[:2]))


def _written(scenario: Scenario, own: Mod) -> Iterator[tuple[str, str, object, Place]]:
    for key, value in scenario.script.settings.items():
        place = scenario.place("settings", key)
        if isinstance(value, Mapping):
            for name, inner in value.items():
                yield key, name, inner, place.inside(name)
        else:
            yield own.id, key, value, place
