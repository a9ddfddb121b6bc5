"""A mod as a zip whose bytes depend on nothing but the mod's files."""

from __future__ import annotations

import re
import shutil
import stat
import unicodedata
import zipfile
from collections.abc import Iterator, Mapping
from typing import BinaryIO

from modwright import Finding, Mod, ModPath, Refusal, SourceFile

from .wording import messages

_PRODUCTS = (".zip", ".lock", ".bak", ".orig", ".swp", ".tmp", "~")
_NOT_ON_WINDOWS = re.compile(
    r'[<>:"\\|?*\x00-\x1f\ud800-\udfff]|[ .]$|^(con|prn|aux|nul|com[1-9]|lpt[1-9])(\.|$)', re.IGNORECASE
)
_EARLIEST_DATE = (1980, 1, 1, 0, 0, 0)
_UNIX = 3


def shipped_files(mod: Mod) -> dict[str, ModPath]:
    """The files of a release, by their name in the zip. Raises Refusal if some system cannot unpack them."""
    imports = [(mod.root / each.path).parts for each in mod.manifest.imports]
    files = []
    for file in mod.root.walk():
        # In an ASCII locale, Python holds a UTF-8 name as escaped bytes.
        raw = "/".join(file.parts[len(mod.root.parts) :]).encode(errors="surrogateescape")
        name = unicodedata.normalize("NFC", raw.decode(errors="surrogateescape"))
        plain = name.lower()
        is_loaded = plain.endswith(".toml") or any(file.parts[: len(parts)] == parts for parts in imports)
        if is_loaded or not (plain.startswith("dist/") or plain.endswith(_PRODUCTS)):
            files.append((name, file))
    if findings := list(_unportable(files, mod)):
        raise Refusal(*findings)
    return dict(sorted(files, key=lambda pair: pair[0]))


def _unportable(files: list[tuple[str, ModPath]], mod: Mod) -> Iterator[Finding]:
    first: dict[str, str] = {}
    for name, file in files:
        place = SourceFile(str(file), mod=mod.id).whole()
        if any(map(_NOT_ON_WINDOWS.search, name.split("/"))):
            yield messages.finding("unportable-name", place, name=name)
        elif name.casefold() in first:
            yield messages.finding("unportable-name.case", place, name=name, other=first[name.casefold()])
        first[name.casefold()] = name


def write_zip(files: Mapping[str, ModPath], stream: BinaryIO) -> None:
    # Stored, because each build of zlib may deflate the same file to different bytes.
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_STORED) as archive:
        for name, file in files.items():
            member = zipfile.ZipInfo(name, _EARLIEST_DATE)
            member.create_system = _UNIX
            member.external_attr = (stat.S_IFREG | 0o644) << 16
            member.file_size = file.size
            with file.open("rb") as source, archive.open(member, "w") as target:
                shutil.copyfileobj(source, target)
