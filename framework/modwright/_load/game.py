"""Which game is being loaded: base's definition, and the plugins that go with it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from .._diagnostics.findings import Finding, Refusal
from .._diagnostics.messages import messages
from .._diagnostics.source import Place
from .._plugins.manager import Plugins
from .._plugins.registry import resolve
from .._vocabulary.game import EVERY_PLUGIN
from .manifest import BASE, Manifest
from .parse import ParsedMod

# A layer above the kernel. It answers with terms, kinds and red lines, as a plugin does.
_READER = "modwright.game._reader:read_definition"
_TERM_TABLES = {"periods", "event", "effect", "kind"}


def game_plugins(base: ParsedMod | None, given: Iterable[object] | Plugins | None) -> Plugins:
    """The plugins to load with: those given, else the game's own, else all. Raises Refusal."""

    def plugins_for(listed: Sequence[str]) -> Plugins:
        wants_all = EVERY_PLUGIN in listed
        was_chosen = given._is_chosen if isinstance(given, Plugins) else given is not None
        if not (was_chosen or wants_all):
            return Plugins._of_game(listed)
        plugins = given._with_tools if isinstance(given, Plugins) else Plugins(given)
        if plugins.game:
            plugins = plugins._with_game(None)
        return plugins._with_bundled_words() if base and wants_all else plugins

    if base is None or base.manifest is None or base.manifest.definition is None:
        # A misspelt `definition` must not make the game one that has every plugin's words.
        if base and base.unclear_definition:
            raise Refusal(*base.findings)
        if base:
            _refuse_unnamed_definition(base)
        plugins = plugins_for([EVERY_PLUGIN])
    elif base.definition is None:
        raise Refusal(*base.findings)
    else:
        read: Callable[..., Plugins] = resolve(_READER)
        plugins = read(*base.definition, plugins_for)
    if plugins._findings:
        raise Refusal(*plugins._findings)
    return plugins


def _refuse_unnamed_definition(base: ParsedMod) -> None:
    """Read as content, a definition would get an error for each of its tables, and none that says why."""
    for file, data in base.documents:
        name = file.path.replace("\\", "/").removeprefix(base.path.replace("\\", "/")).lstrip("/")
        if isinstance(data.get("id"), str) and (name.lower() == "game.toml" or data.keys() & _TERM_TABLES):
            raise Refusal(messages.finding("missing-key.definition", base.place, name=name))


def check_game(manifest: Manifest, place: Place, plugins: Plugins) -> Iterator[Finding]:
    """A mod for another game would get an error for nearly every word, so it gets just this one."""
    game = plugins.game
    if manifest.game is None or (game and game.id == manifest.game):
        return
    key = "wrong-game" if game else "wrong-game.undefined"
    found = game.id if game else BASE
    yield messages.finding(key, place.inside("game"), mod=manifest.id, name=manifest.game, found=found)
