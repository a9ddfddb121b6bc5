"""A runtime that notes each call and its result, for another engine to repeat."""

from __future__ import annotations

from typing import Any

from modwright import Content, Facts, Runtime, RuntimeCommand

Call = dict[str, Any]
Carried = str | tuple[str, str]


def _id_and_kind(entry: Carried) -> list[str]:
    return [entry, ""] if isinstance(entry, str) else [entry[1], entry[0]]


class RecordingRuntime(Runtime):
    """It starts empty, and adds to `calls`."""

    def __init__(self, content: Content, calls: list[Call]) -> None:
        super().__init__(content, [])
        self._calls = calls
        self._note("new", "runtime")

    def _note(self, call: str, *args: object, **outcome: object) -> None:
        self._calls.append({"call": call, "args": list(args), **outcome})

    def add(self, entry: Carried) -> None:
        super().add(entry)
        self._note("add", *_id_and_kind(entry))

    def remove(self, entry: Carried) -> None:
        super().remove(entry)
        self._note("remove", *_id_and_kind(entry))

    def emit(self, event: str, facts: Facts | None = None) -> list[RuntimeCommand]:
        commands = super().emit(event, facts)
        noted = [{"effect": each.effect, "args": dict(each.args), "source": each.source} for each in commands]
        self._note("emit", event, dict(facts or {}), commands=noted)
        return commands

    def stat(self, name: str, facts: Facts | None = None, *, start: int | None = None) -> int:
        value = super().stat(name, facts, start=start)
        self._note("stat", name, dict(facts or {}), start, result=value)
        return value

    def counters(self, entry: Carried) -> dict[str, int]:
        counters = super().counters(entry)
        self._note("counters", *_id_and_kind(entry), result=counters)
        return counters

    def state(self) -> dict[str, Any]:
        state = super().state()
        self._note("state", result=state)
        return state
