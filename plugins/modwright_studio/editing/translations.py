"""What one mod's `locale/` files say of an item. In a draft these are fields too, such as `name@zh-CN`."""

from __future__ import annotations

import re
from pathlib import Path

from modwright import Content, Mod
from modwright.files import TomlEdits

from .patches import Data

_TEXTS = ("name", "desc")


def languages(content: Content) -> list[str]:
    return sorted({"en", "zh-CN", *content.translations})


def untranslated(fields: Data) -> Data:
    return {key: value for key, value in fields.items() if "@" not in key}


def spellings(content: Content, mod: Mod, kind: str, item: str) -> list[str]:
    """Every way in which a mod can name an entry: in full or bare, by its id or an earlier one."""
    found = []
    for full_id in (*(old for old, new in content.renames(kind).items() if new == item), item):
        owner, _, name = full_id.partition(":")
        bare_means_it = owner == mod.id or (owner == "base" and not content.get(kind, f"{mod.id}:{name}"))
        found += [full_id, name] if bare_means_it else [full_id]
    return found


class Translations:
    def __init__(self, content: Content, mod: Mod, kind: str, item: str, edits: TomlEdits) -> None:
        self._kind, self._edits = kind, edits
        owner, _, name = item.partition(":")
        self.fields: Data = {}
        self._tables: list[tuple[Path, str]] = []
        self._homes: dict[str, tuple[Path, str]] = {}
        """For every field, written or not: its file, and the item's key there."""
        for tag in languages(content):
            paths = _files(mod, tag) or [Path(str(mod.root.disk), "locale", f"{tag}.toml")]
            tables = {
                (file.path, key): table
                for file in map(edits.file, paths)
                for key in spellings(content, mod, kind, item)
                if (table := file.get((kind, key))) is not None
            }
            self._tables += tables
            usual = next(iter(tables), (paths[0], name if owner == mod.id else item))
            for text in _TEXTS:
                field, homes = f"{text}@{tag}", [home for home, table in tables.items() if text in table]
                self._homes[field] = homes[-1] if homes else usual
                if homes:
                    self.fields[field] = tables[homes[-1]][text]

    def write(self, wanted: Data) -> None:
        for field, (path, key) in self._homes.items():
            if wanted.get(field) != self.fields.get(field):
                table = dict(self._edits.file(path).get((self._kind, key)) or {})
                table[field.partition("@")[0]] = wanted.get(field)
                self._edits.put(
                    path, (self._kind, key), {k: v for k, v in table.items() if v is not None} or None
                )

    def remove(self) -> None:
        """Remove the entry's tables whole, with texts that no form shows, such as a fork side's."""
        for path, key in self._tables:
            self._edits.put(path, (self._kind, key), None)


def _files(mod: Mod, tag: str) -> list[Path]:
    """`locale/TAG.toml` and the files under `locale/TAG/`, however the tag is spelled."""
    root, wanted = Path(str(mod.root.disk)), re.compile(rf"(?i)locale/{tag.replace('-', '[-_]')}(/.+)?\.toml")
    paths = (Path(str(path.disk)) for path in mod.root.walk())
    return [path for path in paths if wanted.fullmatch(path.relative_to(root).as_posix())]
