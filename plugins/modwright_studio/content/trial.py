"""Sending events to a loadout, as a scenario does: only those that are named."""

from __future__ import annotations

from typing import Any

from pydantic import BaseModel

from modwright import Content, Messages, Refusal, Runtime, ValueType
from modwright.files import as_toml

from ..editing.editor import description
from ..trace import trace_rows

messages = Messages(__package__)


class Step(BaseModel):
    event: str
    facts: dict[str, Any] = {}


def send_events(
    content: Content, loadout: list[tuple[str, str]], steps: list[Step], facts: dict[str, Any]
) -> dict[str, Any]:
    """What each event set off; then the counters, and the stats under `facts`."""
    run, sent = Runtime(content, loadout, trace=True), []
    for step in steps:
        if step.event not in content.vocabulary.events:
            raise Refusal(messages.text("no_event", name=step.event))
        run.trace = []
        commands = run.emit(step.event, _checked(content, step.facts))
        sent.append(
            {
                "event": step.event,
                "commands": [_spelled(each.effect, each.args) for each in commands],
                "trace": trace_rows(run.trace),
            }
        )
    now, stats = _checked(content, facts), content.vocabulary.stats.values()
    return {
        "steps": sent,
        "loadout": [
            {
                "key": f"{kind}/{entry_id}",
                "name": content.text(kind, entry_id),
                "desc": description(content, kind, entry_id),
                "counters": run.counters((kind, entry_id)),
            }
            for kind, entry_id in loadout
        ],
        "stats": [
            {"name": stat.name, "start": stat.start, "value": run.stat(stat.name, now)} for stat in stats
        ],
    }


def _spelled(effect: str, args: Any) -> str:
    return " ".join([effect, *(f"{name}={as_toml(value)}" for name, value in args.items())])


def _checked(content: Content, facts: dict[str, Any]) -> dict[str, Any]:
    """Rules and bounds hold only for a game that keeps to its definition, so the trial keeps to it too."""
    known = content.vocabulary.facts
    for name, value in facts.items():
        if name in known and not _fits(value, known[name].value_type):
            wanted = known[name].value_type
            key = "bad_number" if wanted.kind == "number" else "bad_fact"
            raise Refusal(
                messages.text(key, name=name, value=as_toml(value), low=wanted.low, high=wanted.high)
            )
    return facts


def _fits(given: Any, wanted: ValueType) -> bool:
    if isinstance(given, list) != wanted.is_list:
        return False
    for value in given if wanted.is_list else [given]:
        if wanted.kind == "number":
            fits = type(value) is int and wanted.low <= value <= wanted.high
        elif wanted.kind == "bool":
            fits = isinstance(value, bool)
        elif wanted.kind == "words":
            fits = value in wanted.words
        else:
            fits = isinstance(value, str) and (wanted.kind != "ref" or ":" in value)
        if not fits:
            return False
    return True
