"""The hash of a mod's files. Lock files and bundles of format 1 hold it, so it may never change."""

from __future__ import annotations

import codecs
import hashlib
import unicodedata
from collections.abc import Iterable

from .._load.discover import PROJECT_FILE
from .._load.files import ModPath, is_toml


def mod_digest(root: ModPath, imports: Iterable[str], assets: Iterable[ModPath]) -> str:
    depth = len(root.parts)
    files = {file for file in root.walk() if is_toml(file.name) and file.parts[depth].lower() != "tests"}
    files.discard(root / PROJECT_FILE)
    files.update(assets)
    for path in map(root.joinpath, imports):
        files.update(path.walk() if path.is_dir() else [path])
    named = {unicodedata.normalize("NFC", "/".join(file.parts[depth:])): file for file in files}
    digest = hashlib.sha256()
    for name in sorted(named):
        data = named[name].read_bytes()
        if b"\0" not in data:
            data = data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n")
        digest.update(f"{hashlib.sha256(data).hexdigest()}  {name}\n".encode(errors="surrogateescape"))
    return digest.hexdigest()
