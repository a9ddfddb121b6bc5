"""Where the drop files live. Whatever the container, they are read and saved as text."""

import codecs
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import BinaryIO

from modwright import Finding, ModPath, Refusal, SourceFile, Text

from ..wording import messages
from .disk import Contents, reading

Location = Path | ModPath
Texts = Mapping[str, str | None]
"""Files by path. None is a file that does not exist, or is to be removed."""

TABLE_NAME = "independent_drop.etc"
TABLE_PATH = f"etc/{TABLE_NAME}"
COMPILED_MARK = b"\xb0\xd0"
MAX_FILE_BYTES = 32 * 2**20
CLASSIC_STARTS = (b"\x24\0\0\0", b"\x10\0\0\0")
OTHER_CONTAINERS = {
    b"DNF_SCRIPT_PACK": "unsupported-archive.act_a1",
    bytes.fromhex("A52E97C3"): "unsupported-archive.nkpi_standard",
    bytes.fromhex("2225E833"): "unsupported-archive.nkpi_alternate",
}


class Store(ABC):
    """Files by their lower-case path from the game's root."""

    table_path = TABLE_PATH

    def __init__(self, label: str, encoding: str) -> None:
        try:
            "".encode(encoding)
            b"\0\0\0\0".decode(encoding, "surrogateescape")
        except (LookupError, ValueError):
            raise Refusal(messages.text("unknown_encoding", name=encoding)) from None
        self.name, self.encoding = label, codecs.lookup(encoding).name.removesuffix("-sig")
        self.recovered: list[Text] = []
        """What was done about saves that were cut short."""

    @abstractmethod
    def read(self, path: str) -> str | None:
        """A file's text, or None if there is no such file. Bytes that won't decode are kept as surrogates."""

    def label(self, path: str) -> str:
        """A file's name in messages."""
        return f"{self.name}/{path}"


class WritableStore(Store):
    @abstractmethod
    def location(self, path: str) -> Path:
        """The file on disk that holds a path."""

    def unstorable(self, path: str, text: str) -> list[Finding]:
        """An error for each part of a text that saving it here would lose."""
        return []

    @abstractmethod
    def in_place(self, changes: Texts) -> Contents:
        """What to write to make these changes. Refused if their files have changed on disk."""

    @abstractmethod
    def saved_in_place(self, changes: Texts) -> None:
        """Take note that what `in_place` gave is now on disk."""

    @abstractmethod
    def exported(self, texts: Texts) -> dict[str, bytes | None]:
        """These files as a text export holds them, by their paths in it."""

    @abstractmethod
    def as_one_file(self, changes: Texts, output: Path) -> tuple[str, bytes | Callable[[BinaryIO], object]]:
        """A copy with these changes: whether it is a `table`, a `list` or an `archive`, and its content."""


def changed_on_disk(label: str) -> Refusal:
    return Refusal(messages.finding("drop-file-changed", SourceFile(label).whole()))


def too_large(label: object) -> Refusal:
    place = SourceFile(str(label)).whole()
    return Refusal(messages.finding("out-of-range.file", place, most=MAX_FILE_BYTES // 2**20))


def read_bytes(file: Location) -> bytes:
    with reading(file), file.open("rb") as stream:
        stored = stream.read(MAX_FILE_BYTES + 1)
    if len(stored) > MAX_FILE_BYTES:
        raise too_large(file)
    return stored
