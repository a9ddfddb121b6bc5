"""Finding plugins, and collecting what they register."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from importlib.metadata import EntryPoint, entry_points
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

import pluggy

from .. import hookspecs
from .._diagnostics.findings import Finding, Refusal
from .._diagnostics.messages import Messages, messages
from .._vocabulary.game import EVERY_PLUGIN, Game
from .._vocabulary.sealing import seal
from .._vocabulary.terms import Vocabulary
from .calling import call_hook, failure, guarded
from .registry import ContentKind, Loader, resolve

if TYPE_CHECKING:
    from .._content.model import Definition

KERNEL = "modwright"
DEFINITION = "the game's definition"
# The layers above the kernel reach it through hooks, like any plugin. They are always there.
_CORE_PLUGINS = ("modwright.rules._plugin", "modwright.game._plugin")


@dataclass(frozen=True)
class PluginInfo:
    """A plugin, by its entry point's name."""

    name: str
    _entry_point: EntryPoint | None = None

    @cached_property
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
        points = sorted(entry_points(group=KERNEL), key=lambda point: (point.name, point.value))
        self._installed = {point.name for point in points}
        self._is_chosen = chosen is not None
        self._has_tools = False
        """Whether `gather` goes on to the installed plugins that the game does not list."""
        wanted = list(self._installed if chosen is None else [chosen] if isinstance(chosen, str) else chosen)
        self._findings: list[Finding] = []
        """What went wrong while loading or calling plugins."""
        self._objects: list[tuple[PluginInfo, object]] = []
        for point in points:
            if point.name in wanted:
                with self._blaming(point.name, "import"):
                    self._objects.append((PluginInfo(point.name, point), point.load()))
        for plugin in wanted:
            if not isinstance(plugin, str):
                self._objects.append((PluginInfo(getattr(plugin, "__name__", type(plugin).__name__)), plugin))
            elif plugin not in self._installed:
                self._findings.append(
                    messages.finding("missing-plugin.chosen", None, name=plugin, near=self._installed)
                )
        self._import_faults = tuple(self._findings)
        self._points = points
        self._word_givers: list[tuple[str, object]] = []
        self._start(None, None)

    def _start(self, game: Game | None, definition: object) -> None:
        """Register the plugins, and gather what they offer."""
        self.game = game
        """The game whose definition is among them, if base has one."""
        self.loaded: dict[str, PluginInfo] = {info.name: info for info, _ in self._objects}
        self._manager = pluggy.PluginManager(KERNEL)
        self._manager.add_hookspecs(hookspecs)
        self._owners: dict[tuple[str, str], str] = {}
        self._models: dict[str, type[Definition] | None] = {}
        named = sorted(((info.name, plugin) for info, plugin in self._objects), key=lambda pair: pair[0])
        named += self._word_givers
        named += [(DEFINITION, definition)] if definition else []
        named += [(module, import_module(module)) for module in _CORE_PLUGINS]
        # pluggy calls the last to be registered first.
        for name, plugin in reversed(named):
            with self._blaming(name, "import"):
                self._manager.register(guarded(self._manager, name, plugin), name)
        for name, specs in self._call("register_hookspecs"):
            with self._blaming(name, "register_hookspecs"):
                self._manager.add_hookspecs(specs)
        self._refuse_unknown_hooks()
        game_terms, added_terms = self._call("register_game_terms"), self._call("register_terms")
        self.vocabulary: Vocabulary = seal(game_terms, added_terms, self._findings)
        self.kinds: Mapping[str, ContentKind] = self._claim("register_content_kinds", reserved=["patch"])
        self._loaders: Mapping[str, Loader] = self._claim("register_loaders")
        self._start_faults = tuple(self._findings)

    def _with_game(self, game: Game | None, definition: object = None) -> Plugins:
        """The same plugins for another definition, or for none."""
        other = copy(self)
        for cached in ("codes", "_catalogues", "_with_tools"):
            vars(other).pop(cached, None)
        other._findings = list(self._import_faults)
        other._start(game, definition)
        return other

    def _for_game(self, game: Game) -> Plugins:
        """Like `_with_game`, for a definition that adds nothing to what has been gathered."""
        other = copy(self)
        vars(other).pop("_with_tools", None)
        other.game, other._findings, other._models = game, list(self._start_faults), {}
        return other

    def _with_bundled_words(self) -> Plugins:
        """The same plugins, with the game terms of the bundled ones that were left out.

        A base that lists no plugins is written in those words, and so are the plugins made for it.
        """
        if self._word_givers or self._manager.hook.register_game_terms.get_hookimpls():
            return self
        other = copy(self)
        other._word_givers = []
        for point in self._points:
            is_bundled = PluginInfo(point.name, point).package == KERNEL
            give = getattr(point.load(), "register_game_terms", None) if is_bundled else None
            if give:
                other._word_givers.append((point.name, SimpleNamespace(register_game_terms=give)))
        return other._with_game(None)

    @staticmethod
    def _of_game(names: Iterable[str]) -> Plugins:
        """The plugins that a definition lists. Any other that is installed serves only the tools."""
        plugins = Plugins(names)
        plugins._is_chosen, plugins._has_tools = False, True
        return plugins

    @property
    def _left_out(self) -> set[str]:
        """The installed plugins that the game would use, had the user not chosen others."""
        if self.game and EVERY_PLUGIN not in self.game.plugins:
            return set()
        return self._installed - self.loaded.keys()

    @cached_property
    def _with_tools(self) -> Plugins:
        """Imported only when a tool asks, so that a game never pays for what it does not use."""
        return Plugins() if self._has_tools else self

    def gather(self, hook: str, /, **arguments: object) -> list[Any]:
        """Call a hook in every plugin, and return all that they return or yield.

        Raises Refusal, naming the plugin, if one fails.
        """
        plugins = self._with_tools
        with plugins._refusing():
            return [result for _, result in plugins._call(hook, **arguments)]

    def gather_by_name(self, hook: str, /) -> dict[str, Any]:
        """Like `gather`, for things whose `name` no two plugins may share."""
        plugins = self._with_tools
        with plugins._refusing():
            return plugins._claim(hook)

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
            from .._content.model import Definition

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
        catalogues = [*self._catalogues, *self._with_tools._catalogues]
        return dict(sorted({code: each for each in catalogues[::-1] for code in each.codes()}.items()))

    def _has_code(self, code: str) -> bool:
        """Among the game's own plugins."""
        return any(code in catalogue.codes() for catalogue in self._catalogues)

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

    def _call(self, hook: str, **arguments: object) -> list[tuple[str, Any]]:
        """All that the plugins return or yield, each with its plugin's name. Failures go to `_findings`."""
        caller = getattr(self._manager.hook, hook, None)
        if caller is None:
            return []
        call = call_hook(caller, arguments)
        self._findings += call.failures
        return call.results

    def _refuse_unknown_hooks(self) -> None:
        callers = vars(self._manager.hook)
        known = [name for name, caller in callers.items() if caller.has_spec()]
        self._findings += [
            messages.finding("plugin-failed.hook", None, plugin=impl.plugin_name, name=name, near=known)
            for name, caller in callers.items()
            for impl in caller.get_hookimpls()
            if name not in known and not impl.optionalhook
        ]
