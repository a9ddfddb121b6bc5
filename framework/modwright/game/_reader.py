"""Reading a game's definition."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from .._diagnostics.findings import Finding, Refusal
from .._diagnostics.source import SourceFile
from .._load.validate import read_model
from .._plugins.manager import Plugins
from .._vocabulary.game import EVERY_PLUGIN, Game
from ._header import FORMAT, GameHeader, as_text
from ._wording import messages

H = TypeVar("H", bound=GameHeader)
PluginsFor = Callable[[Sequence[str]], Plugins]


def read_definition(file: SourceFile, data: dict[str, Any], plugins_for: PluginsFor) -> Plugins:
    """The game's plugins with its definition among them. Raises Refusal with the definition's faults."""
    if type(data.get("format")) is int and data["format"] > FORMAT:
        raise Refusal(messages.finding("newer-format", file.toml("format"), known=FORMAT))
    if data.keys() <= GameHeader.model_fields.keys():
        _, game, plugins = _read(GameHeader, file, data, plugins_for)
        return plugins._for_game(game)
    # Imported late: building the models of terms, kinds and red lines is a tenth of a small load.
    from ._declared import with_declared
    from ._format import GameFile

    table, game, plugins = _read(GameFile, file, data, plugins_for)
    return with_declared(plugins, game, table)


def _read(
    model: type[H], file: SourceFile, data: dict[str, Any], plugins_for: PluginsFor
) -> tuple[H, Game, Plugins]:
    findings: list[Finding] = []
    table, _ = read_model(model, data, file.toml, findings)
    _refuse_if(findings)
    plugins = plugins_for(table.plugins)
    _refuse_if(list(_missing_plugins(table, file, plugins)) or plugins._import_faults)
    name = as_text(table.name) if table.name else table.id
    return table, Game(table.id, name, table.plugins, (), {}, data, file), plugins


def _refuse_if(findings: Sequence[Finding]) -> None:
    if findings:
        raise Refusal(*findings)


def _missing_plugins(table: GameHeader, file: SourceFile, plugins: Plugins) -> Iterable[Finding]:
    for index, name in enumerate(table.plugins):
        place = file.toml("plugins", index)
        if name == EVERY_PLUGIN or name in plugins.loaded:
            continue
        if name not in plugins._installed:
            yield messages.finding("missing-plugin.game", place, name=name, near=plugins._installed)
        elif not plugins._import_faults:
            yield messages.finding("missing-plugin.left_out", place, mod=table.id, name=name)
