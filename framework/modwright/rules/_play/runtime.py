"""What a game calls in play."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Literal

from pydantic import TypeAdapter, ValidationError

from ..._content.content import Content
from ..._diagnostics.findings import Refusal
from ..._vocabulary.terms import EffectKind
from .._host import Facts, RuntimeCommand, new_tuple
from .._models import RuleSet, ruled_kinds
from .._trace import TraceLine
from .._wording import messages
from .compiling import Deliver
from .machine import Machine
from .memory import Memory

Carried = str | tuple[str, str]
"""An entry's id, or its kind and id where two kinds share the id."""


@dataclass
class _Saved:
    """Players' saves hold this, so a field may only be added, with a default."""

    format: Literal[1]
    loadout: list[tuple[str, str]] = field(default_factory=list)
    memory: Memory = field(default_factory=Memory)


@cache
def _saved_form() -> TypeAdapter[_Saved]:
    return TypeAdapter(_Saved)


def _read_state(state: object) -> _Saved:
    if isinstance(state, str | bytes):
        raise ValueError("`state` is the data that `state()` gave, not its text: pass it through json.loads")
    version = state.get("format") if isinstance(state, Mapping) else None
    if isinstance(version, int | float) and version > 1:
        raise ValueError(f"this state has format {version}, so a newer Modwright saved it")
    try:
        return _saved_form().validate_python(state)
    except ValidationError as error:
        where = ".".join(map(str, ("state", *error.errors()[0]["loc"])))
        raise ValueError(f"this is not what `state()` gave: `{where}` is missing or damaged") from error


class Runtime:
    """The rules of what one player carries. Send it every event, and carry out the commands it returns.

    A new one raises Refusal for an unknown id, an id given twice, or more entries than a player may carry.
    One resumed from `state` follows renames; it leaves out an entry whose mod is absent, lists it in
    `missing`, and keeps its counters. It raises ValueError if `state` is not what `state()` gave.
    With `state`, a loadout of None means the one that was saved.
    """

    def __init__(
        self,
        content: Content,
        loadout: Iterable[Carried] | None = None,
        *,
        state: Mapping[str, Any] | None = None,
        trace: bool = False,
    ) -> None:
        if isinstance(loadout, str):
            raise TypeError(f"a loadout is a list of ids, such as [{loadout!r}]")
        self._content = content
        self._kinds = ruled_kinds(content)
        self._machine = Machine(content, self._deliverer, trace=trace, checks_facts=True)
        self._absent: list[tuple[str, str]] = []
        if state is None:
            for entry in loadout or ():
                self.add(entry)
        else:
            self._resume(_read_state(state), loadout)

    @property
    def missing(self) -> tuple[str, ...]:
        """The full ids of the entries that a resumed runtime left out. Tell the player."""
        return tuple(entry_id for _, entry_id in self._absent)

    @property
    def loadout(self) -> tuple[str, ...]:
        """The full ids of what is carried, in order."""
        return tuple(entry.rule_set.source for entry in self._machine.carried.values())

    @property
    def trace(self) -> list[TraceLine] | None:
        """What each rule did, if tracing is on. Clear or replace it when you like."""
        return self._machine.trace

    @trace.setter
    def trace(self, lines: list[TraceLine] | None) -> None:
        self._machine.trace = lines

    def emit(self, event: str, facts: Facts | None = None) -> list[RuntimeCommand]:
        """Announce an event, and get the commands to carry out, in order.

        The types of facts are checked the first time that each event comes, and always while tracing.
        """
        return self._machine.emit(event, facts or {}, [])

    def dispatch(self, event: str, facts: Facts | None, apply: Callable[[RuntimeCommand], None]) -> None:
        """Emit an event, and call `apply` with each command.

        `apply` may dispatch further events. That cascade stops at 16 deep or 2,000 events, so rules of
        unrelated mods that set each other off cannot hang the game.
        """
        if self._machine.may_cascade(event):
            self._machine.deliver(self.emit(event, facts), apply)

    def stat(self, name: str, facts: Facts | None = None, *, start: int | None = None) -> int:
        """A stat with every modifier applied. `start` stands in for the definition's."""
        return self._machine.stat(name, facts or {}, start)

    def add(self, entry: Carried) -> None:
        """Start carrying an entry, after the others."""
        kind, entry_id = self._find(entry)
        if _key(kind, entry_id) in self._machine.carried:
            raise Refusal(messages.finding("cannot-carry.twice", None, name=entry_id))
        most = self._content.plugins.kinds[kind].carried
        held = self._held(kind)
        self._check_room(kind, entry_id, held + 1)
        # It takes a missing entry's slot, or switching a mod off and on again would be a way to carry more.
        absent = [each for each in self._absent if each[0] == kind]
        if most is not None and absent and held + len(absent) >= most:
            self._absent.remove(absent[-1])
        self._carry(kind, entry_id)

    def remove(self, entry: Carried) -> None:
        """Stop carrying an entry. If it is added again its counters start afresh, but its limits last."""
        self._machine.remove(self._carried_key(entry))

    def counters(self, entry: Carried) -> dict[str, int]:
        """A carried entry's counters, by name."""
        return self._machine.counters(self._carried_key(entry))

    def state(self) -> dict[str, Any]:
        """All that the runtime remembers, as JSON data to save and to pass back as `state`."""
        carried = [(each.rule_set.kind, each.rule_set.source) for each in self._machine.carried.values()]
        saved = _Saved(1, carried + self._absent, self._machine.memory.copy())
        data: dict[str, Any] = _saved_form().dump_python(saved, mode="json")
        return data

    def reload(self, content: Content) -> None:
        """Go on under other content, as if resumed from `state()`. Call it between events."""
        lines = self.trace
        Runtime.__init__(self, content, state=self.state())
        self.trace = lines

    def __deepcopy__(self, memo: dict[int, Any]) -> Runtime:
        """A runtime that goes on separately, as for a bot that looks ahead. It shares the content."""
        return Runtime(self._content, state=self.state(), trace=self.trace is not None)

    def _deliverer(self, kind: EffectKind, source: str, charges_key: str) -> Deliver:
        machine, effect, resources = self._machine, kind.name, self._content.vocabulary.resources
        if all(resources[name].is_charge for name in kind.writes):
            return lambda args, facts, commands: machine.refill(charges_key, args["amount"])

        def deliver(args: Mapping[str, Any], facts: Facts, commands: list[Any]) -> None:
            command = new_tuple(RuntimeCommand, (effect, args, source))
            commands.append(command)
            if machine.written is not None:
                machine.written.append(command)

        return deliver

    def _carry(self, kind: str, entry_id: str) -> None:
        rule_set = RuleSet.of(self._content.entries(kind)[entry_id], self._content)
        self._machine.add(rule_set, _key(kind, entry_id))

    def _resume(self, saved: _Saved, loadout: Iterable[Carried] | None) -> None:
        content, renames = self._content, self._content.vocabulary.renames

        def current_key(key: str) -> str:
            kind, _, entry_id = key.partition("/")
            return _key(kind, content.current_id(kind, entry_id))

        self._machine.restore(saved.memory.copy(current_key, lambda old: renames.get(("periods", old), old)))
        saved_kinds = {entry_id: kind for kind, entry_id in saved.loadout}
        saved_keys = {current_key(_key(*entry)) for entry in saved.loadout}
        new: dict[str, str] = {}
        for entry in saved.loadout if loadout is None else loadout:
            if self._matches(entry):
                kind, entry_id = self._find(entry)
                if _key(kind, entry_id) not in saved_keys:
                    new[kind] = entry_id
                if _key(kind, entry_id) not in self._machine.carried:
                    self._carry(kind, entry_id)
            else:
                kind, name = ("", entry) if isinstance(entry, str) else entry
                entry_id = content.current_id(kind, name)
                self._absent.append((kind or saved_kinds.get(entry_id, ""), entry_id))
        # What was saved is carried whole, even if the game now allows less. Anything new must fit.
        for kind, entry_id in new.items():
            self._check_room(kind, entry_id, self._held(kind))

    def _held(self, kind: str) -> int:
        return sum(each.rule_set.kind == kind for each in self._machine.carried.values())

    def _check_room(self, kind: str, entry_id: str, needed: int) -> None:
        most = self._content.plugins.kinds[kind].carried
        if most is not None and needed > most:
            raise Refusal(messages.finding("cannot-carry", None, name=entry_id, kind=kind, limit=most))

    def _matches(self, entry: Carried) -> list[tuple[str, str]]:
        kind, name = ("", entry) if isinstance(entry, str) else entry
        kinds = [each for each in self._kinds if kind in ("", each)]
        ids = [(each, self._content.current_id(each, name)) for each in kinds]
        return [(each, entry_id) for each, entry_id in ids if entry_id in self._content.entries(each)]

    def _find(self, entry: Carried) -> tuple[str, str]:
        matches = self._matches(entry)
        if len(matches) == 1:
            return matches[0]
        name = entry if isinstance(entry, str) else entry[1]
        if matches:
            kinds = [kind for kind, _ in matches]
            raise Refusal(messages.finding("cannot-carry.which", None, name=name, kinds=kinds, kind=kinds[0]))
        known = [entry_id for kind in self._kinds for entry_id in self._content.entries(kind)]
        raise Refusal(messages.finding("unknown-id.carried", None, name=name, near=known))

    def _carried_key(self, entry: Carried) -> str:
        kind, entry_id = self._find(entry)
        if _key(kind, entry_id) not in self._machine.carried:
            raise Refusal(messages.finding("cannot-carry.absent", None, name=entry_id))
        return _key(kind, entry_id)


def _key(kind: str, entry_id: str) -> str:
    return f"{kind}/{entry_id}"
