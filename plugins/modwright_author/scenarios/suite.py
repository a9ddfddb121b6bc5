"""Scenarios that passed, written as a conformance suite for engines that are not Python."""

from __future__ import annotations

import json
from collections.abc import Iterable
from pathlib import Path

from modwright import Refusal
from modwright.files import guard_inside, guard_output, replace_files

from ..bundle import bundle, is_bundle, json_text
from ..portable import python_only
from .runner import Outcome

FORMAT = 1
SUITE = "suite.json"


def guard_suite(folder: Path, force: bool) -> None:
    """Raises Refusal if writing the suite would replace somebody's work."""
    guard_inside(folder / SUITE, folder)
    guard_output(folder / SUITE, _is_suite, force=force)


def write_suite(folder: Path, outcomes: Iterable[Outcome], force: bool) -> int:
    """Returns how many scenarios it holds. Raises Refusal for content that only Python can play."""
    files: dict[Path, str] = {}
    bundles: dict[str, str] = {}
    scenarios = []
    for outcome in outcomes:
        content = outcome.content
        if outcome.findings or content is None or not outcome.calls:
            continue
        if content.fingerprint not in bundles:
            refused = python_only(content)
            if refused:
                raise Refusal(*refused)
            name = bundles[content.fingerprint] = f"bundle-{len(bundles) + 1}.json"
            guard_inside(folder / name, folder)
            guard_output(folder / name, is_bundle, force=force)
            files[folder / name] = json_text(bundle(content))
        named = {"mod": outcome.mod, "file": Path(outcome.file).name, "name": outcome.name}
        scenarios.append({**named, "bundle": bundles[content.fingerprint], "calls": outcome.calls})
    # Keys keep their order here: that of a talent's keyed effects is the order in which they fire.
    suite = json.dumps({"format": FORMAT, "scenarios": scenarios}, indent=1, ensure_ascii=False)
    replace_files(files | {folder / SUITE: suite + "\n"}, keep_backups=False)
    return len(scenarios)


def _is_suite(path: Path) -> bool:
    data = json.loads(path.read_bytes())
    return isinstance(data, dict) and data.keys() == {"format", "scenarios"}
