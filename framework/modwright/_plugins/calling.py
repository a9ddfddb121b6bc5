"""Calling hooks through pluggy, so that a failure names its plugin and the other plugins still run."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from functools import wraps
from inspect import isroutine
from types import SimpleNamespace
from typing import Any

import pluggy

from .._diagnostics.findings import Finding
from .._diagnostics.messages import messages


class Call:
    """One call of a hook."""

    def __init__(self) -> None:
        self.results: list[tuple[str, Any]] = []
        """Each thing returned or yielded, with its plugin's name."""
        self.failures: list[Finding] = []
        self.givers: dict[int, tuple[str, Any]] = {}
        """By a thing's identity. It holds the thing too, so that no other can take that identity."""


_current: ContextVar[Call] = ContextVar("hook_call")


def guarded(manager: pluggy.PluginManager, name: str, plugin: object) -> object:
    """A stand-in to register for a plugin. Its hooks note what they give, and report what they raise."""
    hooks, own = {}, getattr(plugin, "__dict__", {})
    for attribute in dir(plugin):
        # pluggy's look at one attribute is slow, and most of a plugin module's are not functions.
        if attribute.startswith("__") or (attribute in own and not isroutine(own[attribute])):
            continue
        options = manager.parse_hookimpl_opts(plugin, attribute)
        if options is not None:
            function = getattr(plugin, attribute)
            is_wrapper = options.get("wrapper") or options.get("hookwrapper")
            hooks[attribute] = function if is_wrapper else _guard(name, attribute, function)
    return _StandIn(**hooks)


class _StandIn(SimpleNamespace):
    # pluggy tells plugins apart with `==`, and two without hooks would be equal.
    __eq__ = object.__eq__
    __hash__ = object.__hash__  # type: ignore[assignment]

    def __dir__(self) -> list[str]:
        return list(vars(self))


def _guard(plugin: str, hook: str, function: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(function)
    def run(*arguments: object) -> Any:
        call = _current.get()
        try:
            result = function(*arguments)
            if isinstance(result, Iterator):
                result = list(result)
        except (Exception, SystemExit) as error:
            call.failures.append(failure(plugin, hook, error))
            return None
        for thing in _things(result):
            call.givers.setdefault(id(thing), (plugin, thing))
        call.givers[id(result)] = plugin, result
        return result

    return run


def call_hook(caller: pluggy.HookCaller, arguments: Mapping[str, object]) -> Call:
    call = Call()
    # What no plain implementation gave or raised is the wrappers'.
    wrappers = ", ".join(i.plugin_name for i in caller.get_hookimpls() if i.wrapper or i.hookwrapper)
    token = _current.set(call)
    try:
        returned = caller(**arguments)
        only_first = caller.spec and caller.spec.opts.get("firstresult")
        for result in [returned] if only_first else returned:
            for thing in _things(result):
                giver = call.givers.get(id(result)) or call.givers.get(id(thing))
                call.results.append((giver[0] if giver else wrappers, thing))
    except (Exception, SystemExit) as error:
        call.failures.append(failure(wrappers, caller.name, error))
    finally:
        _current.reset(token)
    return call


def _things(result: object) -> list[Any]:
    several = result if isinstance(result, list | tuple | Iterator) else [result]
    return [thing for thing in several if thing is not None]


def failure(plugin: str, during: str, error: BaseException) -> Finding:
    if os.environ.get("MODWRIGHT_DEBUG"):
        raise error
    cause = f"{type(error).__name__}: {error}"
    return messages.finding("plugin-failed", None, plugin=plugin, during=during, cause=cause)
