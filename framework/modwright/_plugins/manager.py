"""Finding plugins, and collecting what they register."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import EntryPoint, entry_points
from typing import Any

import pluggy

from .. import hookspecs
from .._content.model import Definition
from .._diagnostics.findings import Finding, Refusal
from .._diagnostics.messages import Messages, messages
from .._vocabulary.terms import Vocabulary, seal
from .registry import ContentKind, Loader, resolve

KERNEL = "modwright"


@dataclass(frozen=True)
class PluginInfo:
    """A plugin, by its entry point's name."""

    name: str
    _entry_point: EntryPoint | None = None

    @property
    def package(self) -> str | None:
        """The installed distribution that provides it."""
        return self._entry_point.dist.name if self._entry_point and self._entry_point.dist else None

    @property
    def version(self) -> str | None:
        """That distribution's version."""
        return self._entry_point.dist.version if self._entry_point and self._entry_point.dist else None


class Plugins:
    """A set of plugins with its sealed vocabulary. Sets share nothing with each other.

    `chosen` holds entry-point names, or plugin objects (modules or instances); None means all installed.
    """

    def __init__(self, chosen: Iterable[object] | None = None) -> None:
        self._findings: list[Finding] = []
        """What went wrong while loading or calling plugins."""
        self.loaded: dict[str, PluginInfo] = {}
        self._manager = pluggy.PluginManager(KERNEL)
        self._manager.add_hookspecs(hookspecs)
        self._owners: dict[tuple[str, str], str] = {}
        self._models: dict[str, type[Definition] | None] = {}
        points = sorted(entry_points(group=KERNEL), key=lambda point: (point.name, point.value))
        self._installed = {point.name for point in points}
        wanted = list(self._installed if chosen is None else [chosen] if isinstance(chosen, str) else chosen)
        for point in points:
            if point.name in wanted:
                with self._blaming(point.name, "import"):
                    self._register(PluginInfo(point.name, point), point.load())
        for plugin in wanted:
            if not isinstance(plugin, str):
                name = getattr(plugin, "__name__", type(plugin).__name__)
                with self._blaming(name, "import"):
                    self._register(PluginInfo(name), plugin)
            elif plugin not in self._installed:
                self._findings.append(
                    messages.finding("missing-plugin.chosen", None, name=plugin, near=self._installed)
                )
        for name, specs in self._call("register_hookspecs"):
            with self._blaming(name, "register_hookspecs"):
                self._manager.add_hookspecs(specs)
        self._refuse_unknown_hooks()
        self.vocabulary: Vocabulary = seal(self._call("register_terms"), self._findings)
        self.kinds: Mapping[str, ContentKind] = self._claim("register_content_kinds", reserved=["patch"])
        self._loaders: Mapping[str, Loader] = self._claim("register_loaders")

    def gather(self, hook: str, /, **arguments: object) -> list[Any]:
        """Call a hook in every plugin, and return all that they return or yield.

        Raises Refusal, naming the plugin, if one fails.
        """
        with self._refusing():
            return [result for _, result in self._call(hook, **arguments)]

    def gather_by_name(self, hook: str, /) -> dict[str, Any]:
        """Like `gather`, for things whose `name` no two plugins may share."""
        with self._refusing():
            return self._claim(hook)

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        known = len(self._findings)
        yield
        if failures := self._findings[known:]:
            del self._findings[known:]
            raise Refusal(*failures)

    def _claim(self, hook: str, reserved: Iterable[str] = ()) -> dict[str, Any]:
        """Gather things by their `name`. Failures and names claimed twice go to `_findings`."""
        claimed: dict[str, Any] = {}
        owners = dict.fromkeys(reserved, KERNEL)
        for plugin, thing in self._call(hook):
            with self._blaming(plugin, hook):
                if thing.name in owners:
                    both = [owners[thing.name], plugin]
                    self._findings.append(
                        messages.finding("plugin-conflict", None, name=thing.name, both=both)
                    )
                else:
                    claimed[thing.name] = thing
                    owners[thing.name] = self._owners[hook, thing.name] = plugin
        return claimed

    def model(self, kind: str) -> type[Definition] | None:
        """A content kind's model; None if its plugin cannot provide it."""
        if kind not in self._models:
            self._models[kind] = None
            with self._blaming(self._owners["register_content_kinds", kind], "import"):
                model = resolve(self.kinds[kind].model)
                if not issubclass(model, Definition):
                    raise TypeError(f"the model of {kind} does not derive from modwright.Definition")
                model.model_rebuild()
                self._models[kind] = model
        return self._models[kind]

    @cached_property
    def codes(self) -> Mapping[str, Messages]:
        """Every diagnostic code, with the catalogue that explains it."""
        return dict(sorted({code: each for each in self._catalogues[::-1] for code in each.codes()}.items()))

    @cached_property
    def _catalogues(self) -> list[Messages]:
        found = [messages, Messages("modwright.cli")]
        for plugin, catalogue in self._call("register_messages"):
            with self._blaming(plugin, "register_messages"):
                catalogue.codes()
                found.append(catalogue)
        return found

    @contextmanager
    def _blaming(self, plugin: str, during: str) -> Iterator[None]:
        """Turn an exception in a plugin's code into a finding that names it."""
        try:
            yield
        except (Exception, SystemExit) as error:
            self._findings.append(failure(plugin, during, error))

    def _register(self, info: PluginInfo, plugin: object) -> None:
        self._manager.register(plugin, info.name)
        self.loaded[info.name] = info

    def _call(self, hook: str, **arguments: object) -> list[tuple[str, Any]]:
        # One at a time, so that a failure names its plugin and the others still run.
        caller = getattr(self._manager.hook, hook, None)
        results: list[tuple[str, Any]] = []
        for impl in sorted(caller.get_hookimpls() if caller else (), key=lambda impl: impl.plugin_name):
            with self._blaming(impl.plugin_name, hook):
                result = impl.function(*(arguments[name] for name in impl.argnames))
                several = result if isinstance(result, list | tuple | Iterator) else [result]
                results += [(impl.plugin_name, item) for item in several if item is not None]
        return results

    def _refuse_unknown_hooks(self) -> None:
        callers = vars(self._manager.hook)
        known = [name for name, caller in callers.items() if caller.has_spec()]
        self._findings += [
            messages.finding("plugin-failed.hook", None, plugin=impl.plugin_name, name=name, near=known)
            for name, caller in callers.items()
            for impl in caller.get_hookimpls()
            if name not in known and not impl.optionalhook
        ]


def failure(plugin: str, during: str, error: BaseException) -> Finding:
    if os.environ.get("MODWRIGHT_DEBUG"):
        raise error
    cause = f"{type(error).__name__}: {error}"
    return messages.finding("plugin-failed", None, plugin=plugin, during=during, cause=cause)
