"""The keys of base's `[limits]`, `[ranges]` and `[choices]`: a misspelt one would turn its check off."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from .._content.mod import Mod
from .._diagnostics.findings import Finding
from .._diagnostics.messages import messages
from .._diagnostics.suggest import certain
from .._plugins.manager import KERNEL, Plugins
from .validate import unknown_key

TABLES = ("limits", "ranges", "choices")


def check_base_keys(base: Mod, plugins: Plugins) -> Iterator[Finding]:
    declared = dict(plugins._call("register_base_keys", vocabulary=plugins.vocabulary))
    for table in TABLES:
        valid = sorted({key for source in declared.values() for key in getattr(source, table)})
        for key in getattr(base.manifest, table):
            if key in valid:
                continue
            place = base.place.inside(table, key).key()
            silent = _silent_plugins(plugins, declared)
            if silent and not certain(key, valid):
                yield messages.finding(
                    "undeclared-key", place, name=key, table=table, plugins=silent, near=valid
                )
            elif valid:
                yield unknown_key(place, key, valid)
            else:
                yield messages.finding("unknown-key.unread", place, name=key, table=table)


def _silent_plugins(plugins: Plugins, declaring: Collection[str]) -> list[str]:
    """Declaring is optional for an outside plugin, and one that was left out cannot be asked."""
    outside = [name for name, info in plugins.loaded.items() if info.package != KERNEL]
    return [name for name in outside if name not in declaring] + sorted(plugins._left_out)
