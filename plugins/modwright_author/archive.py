"""A mod as a zip whose bytes depend on nothing but the mod's files."""

from __future__ import annotations

import re
import shutil
import stat
import unicodedata
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import BinaryIO

from modwright import Finding, Mod, ModPath, Refusal, SourceFile
from modwright.files import read_toml

from .wording import messages

_NOT_ON_WINDOWS = re.compile(
    r'[<>:"\\|?*\x00-\x1f\ud800-\udfff]|[ .]$|^(con|prn|aux|nul|com[1-9]|lpt[1-9])(\.|$)', re.IGNORECASE
)
_EARLIEST_DATE = (1980, 1, 1, 0, 0, 0)
_UNIX = 3


def zip_members(packed: Mapping[str, ModPath], mod: Mod) -> dict[str, ModPath]:
    """The files by their name in the zip. Raises Refusal if some system cannot unpack them."""
    files = []
    for path, file in packed.items():
        # In an ASCII locale, Python holds a UTF-8 name as escaped bytes.
        name = path.encode(errors="surrogateescape").decode(errors="surrogateescape")
        files.append((unicodedata.normalize("NFC", name), file))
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


def is_packed(mod_id: str, path: Path) -> bool:
    """Whether `write_zip` made this file, from some version of this mod."""
    try:
        with zipfile.ZipFile(path) as archive:
            marks = {(member.date_time, member.compress_type) for member in archive.infolist()}
            if marks != {(_EARLIEST_DATE, zipfile.ZIP_STORED)}:
                return False
            _, manifest = read_toml(archive.read(_manifest_name(archive)), "mod.toml")
    except (zipfile.BadZipFile, KeyError, RuntimeError):
        return False
    return manifest.get("id") == mod_id


def _manifest_name(archive: zipfile.ZipFile) -> str:
    return {name.lower(): name for name in archive.namelist()}["mod.toml"]
