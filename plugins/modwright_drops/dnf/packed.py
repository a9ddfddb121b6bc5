"""The drop files inside a classic archive."""

from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from modwright import Finding, Refusal
from modwright.files import recover_saves

from ..wording import messages
from .binary import Compiler, StringTable
from .disk import Contents, reading
from .pvf import Archive
from .repack import repack
from .script import Script
from .store import COMPILED_MARK, MAX_FILE_BYTES, Location, Texts, WritableStore, changed_on_disk, too_large

_STRINGS = "stringtable.bin"


class ArchiveStore(WritableStore):
    """Scripts are read as text and compiled again on saving."""

    def __init__(self, file: Location, encoding: str | None) -> None:
        super().__init__(str(file), encoding or "cp950")
        self._file = file
        self._compiler: Compiler | None = None
        self._plain_text: set[str] = set()
        self._written: Archive | None = None
        if isinstance(file, Path):
            self.recovered = recover_saves(file)
        with reading(file):
            self._stamp = self._stamp_now()
            keyed = isinstance(file, Path) and file.with_name("sk.dat").exists()
            self._archive = Archive(file, self.name, beside_key_file=keyed)

    def _stamp_now(self) -> object:
        if not isinstance(self._file, Path):
            return None
        status = self._file.stat()
        with self._file.open("rb") as stream:
            # The header holds the checksum of all the files' checksums, which a coarse clock cannot fool.
            return status.st_size, status.st_mtime_ns, stream.read(56)

    def _require_unchanged(self) -> None:
        with reading(self.name):
            if self._stamp_now() != self._stamp:
                raise changed_on_disk(self.name)

    def _key(self, path: str) -> bytes:
        try:
            return path.encode(self.encoding, "surrogateescape")
        except UnicodeEncodeError:
            return path.encode("cp949", "replace")

    def _content(self, path: str) -> bytes | None:
        try:
            with reading(self.name):
                return self._archive.read(self._key(path))
        except Refusal:
            self._require_unchanged()
            raise

    def _new_compiler(self) -> Compiler:
        content = self._content(_STRINGS)
        if content is None:
            raise self._archive.fault("broken-archive.no_strings")
        return Compiler(StringTable(content, self.label(_STRINGS)), self.encoding)

    def read(self, path: str) -> str | None:
        content = self._content(path)
        if content is None:
            return None
        if len(content) > MAX_FILE_BYTES:
            raise too_large(self.label(path))
        if content.startswith(COMPILED_MARK):
            self._compiler = self._compiler or self._new_compiler()
            return self._compiler.to_text(content, self.label(path))
        self._plain_text.add(path)
        return content.decode(self.encoding, "surrogateescape")

    def location(self, path: str) -> Path:
        return Path(self.name)

    def unstorable(self, path: str, text: str) -> list[Finding]:
        if path in self._plain_text:
            return []
        places = Script(self.label(path), text).comment_places()
        return [messages.finding("syntax-error.comment", place) for place in places]

    def in_place(self, changes: Texts) -> Contents:
        return {self.location(self.table_path): self._writer(changes)} if changes else {}

    def saved_in_place(self, changes: Texts) -> None:
        if not changes or self._written is None:
            return
        self._archive, self._compiler = self._written, None
        self._archive.file = self._file
        with reading(self.name):
            self._stamp = self._stamp_now()

    def exported(self, texts: Texts) -> dict[str, bytes | None]:
        return {
            path: None if text is None else text.encode("utf-8", "surrogateescape")
            for path, text in texts.items()
        }

    def as_one_file(self, changes: Texts, output: Path) -> tuple[str, Callable[[BinaryIO], None]]:
        if output.suffix.lower() not in ("", ".pvf", Path(self.name).suffix.lower()):
            raise Refusal(messages.text("archive_to_text", path=output))
        return "archive", self._writer(changes)

    def _writer(self, changes: Texts) -> Callable[[BinaryIO], None]:
        self._require_unchanged()
        compiler = self._new_compiler()
        files: dict[bytes, bytes | None] = {}
        for path, text in changes.items():
            if lost := self.unstorable(path, text or ""):
                raise Refusal(*lost)
            old = self._content(path) or COMPILED_MARK
            if text is None:
                files[self._key(path)] = None
            elif old.startswith(COMPILED_MARK):
                files[self._key(path)] = compiler.to_binary(Script(self.label(path), text), old)
            else:
                files[self._key(path)] = text.encode(self.encoding, "surrogateescape")
        if compiler.strings.added:
            files[_STRINGS.encode()] = compiler.strings.to_bytes()

        def write(new: BinaryIO) -> None:
            self._written = repack(self._archive, files, new)
            self._require_unchanged()

        return write
