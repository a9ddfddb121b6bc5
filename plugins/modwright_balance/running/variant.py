"""One version of the content, with its game: the mods, and any numbers set on top of them."""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256

import modwright
from modwright import Plugins, Refusal
from modwright.files import as_toml

from ..protocol import Axis, Game, Option, Setup
from ..wording import messages, require_known

OVERLAY_FILE = "axis.toml"


def patch_text(axis: Axis, operation: str, value: int) -> str:
    head = f"[[patch]]\nkind = {as_toml(axis.kind)}\nid = {as_toml(axis.id)}\n"
    return f"{head}{operation} = {{ {as_toml(axis.path)} = {value} }}\n"


@dataclass(frozen=True)
class Source:
    """All that another process needs to load a variant."""

    mods: tuple[str, ...]
    base: str | bool
    plugins: tuple[str, ...] | None
    game: str | None
    lang: str
    patches: tuple[str, ...] = ()
    unsaved: tuple[tuple[str, str], ...] = ()
    """Paths of files, each with the text to load in its place."""
    mod_list: str | None = None
    settings: tuple[tuple[str, str, int | bool | str], ...] = ()
    """Mods' settings, each with its mod and value."""


class Variant:
    def __init__(self, source: Source, plugins: Plugins) -> None:
        overlay = {OVERLAY_FILE: "".join(source.patches)} if source.patches else None
        settings: dict[str, dict[str, object]] = {}
        for mod, name, value in source.settings:
            settings.setdefault(mod, {})[name] = value
        self.content = modwright.load(
            source.mods,
            base=source.base,
            plugins=plugins,
            lang=source.lang,
            overlay=overlay,
            overrides=dict(source.unsaved),
            settings=settings,
            mod_list=source.mod_list,
        )
        self.game = _chosen(plugins.gather("register_balance_games", content=self.content), source.game)
        self.source = replace(source, game=self.game.name)
        self.options = {option.id: option for option in self.game.options}

    def identity(self, setup: Setup) -> tuple[str, ...]:
        """Equal in two variants if the setup must play alike in both."""
        return self._common, *(repr(self.options[name].definition) for name in setup.options)

    def differs(self, option: Option) -> bool:
        """Whether another variant's option is absent from this one, or plays differently in it."""
        own = self.options.get(option.id)
        return own is None or repr(own.definition) != repr(option.definition)

    def same_game(self, other: Variant) -> bool:
        """Whether a run that takes no option plays alike in both."""
        return self._common == other._common

    def unread_changes(self, other: Variant) -> list[str]:
        """The kinds that differ in another variant, and that the game never reads."""
        unread = (kind for kind in self.content.kinds if not self._reads(kind))
        return [kind for kind in unread if self.content.all(kind) != other.content.all(kind)]

    def _reads(self, kind: str) -> bool:
        return not self.game.kinds or kind in self.game.kinds

    @cached_property
    def _common(self) -> str:
        """All that any run may read. Order counts, since a game may draw from its entries in turn."""
        content, game = self.content, self.game
        own = {option.entry for option in game.options} if game.isolated else set()
        entries = [
            (kind, entry_id, value, content.entries(kind)[entry_id].imported)
            for kind, values in content.to_data().items()
            for entry_id, value in values.items()
            if self._reads(kind) and (kind, entry_id) not in own
        ]
        whole: list[object] = [entries, dict(content.ranges), dict(content.limits), dict(content.choices)]
        if content.game:
            whole.append(dict(content.game.data))
        if game.reads_settings:
            whole += [(mod.id, dict(mod.setting_values)) for mod in content.mods.values() if mod.settings]
        return sha256(json.dumps(whole).encode()).hexdigest()


def _chosen(games: Sequence[Game], name: str | None) -> Game:
    names = [game.name for game in games]
    if not games:
        raise Refusal(messages.text("no_game"))
    if not name and len(games) > 1:
        raise Refusal(messages.text("several_games", names=names))
    require_known("game", [name] if name else [], names)
    return games[names.index(name) if name else 0]
