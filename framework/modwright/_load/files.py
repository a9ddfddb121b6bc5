"""A mod's files. Everything is read through an index that was vetted first, so nothing outside is."""

from __future__ import annotations

import io
import os
import re
import stat
import time
import unicodedata
from collections.abc import Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

from .._diagnostics.findings import Finding, Note, Refusal
from .._diagnostics.messages import messages
from .._diagnostics.source import SourceFile
from .._toml.reading import MAX_FILE_BYTES

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

MAX_FILES = 20_000
MAX_FOLDER_DEPTH = 32
MAX_UNPACKED_BYTES = 512 * 2**20
MAX_TOML_BYTES = 64 * 2**20
_UTF8_FLAG = 0x800
# The numbers by which a zip says that it was made on FAT or NTFS.
_WINDOWS = (0, 10, 11, 14)
# FAT keeps a file's time to two seconds.
CLOCK_TICK_NS = 2 * 10**9

Parts = tuple[str, ...]
_CLUTTER = {"__macosx", "__pycache__", "node_modules", "thumbs.db", "desktop.ini"}


def is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _CLUTTER


def is_toml(name: str) -> bool:
    return name.lower().endswith(".toml")


class _Unheld(io.RawIOBase):
    """A file that is open only during each read: Windows could not replace a zip that a game held."""

    def __init__(self, path: Path) -> None:
        self._path, self._at = path.absolute(), 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        at = offset + (
            self._path.stat().st_size if whence == os.SEEK_END else self._at * (whence == os.SEEK_CUR)
        )
        if at < 0:
            raise OSError("the file is too short")
        self._at = at
        return at

    def read(self, size: int = -1) -> bytes:
        with self._path.open("rb") as stream:
            stream.seek(self._at)
            data = stream.read(min(size, os.fstat(stream.fileno()).st_size))
        self._at += len(data)
        return data


@dataclass(eq=False)
class _Index:
    label: str
    folder: Path | None = None
    archive: Path | None = None
    sizes: dict[Parts, int] = field(default_factory=dict)
    stamps: dict[Parts, Hashable] = field(default_factory=dict)
    """For each file, a value that is equal in another index only if the file's content is."""
    opened: ZipFile | None = None
    members: dict[Parts, ZipInfo] = field(default_factory=dict)
    unpacked: dict[Parts, bytes] = field(default_factory=dict)

    @cached_property
    def children(self) -> dict[Parts, dict[str, None]]:
        children: dict[Parts, dict[str, None]] = {(): {}}
        for parts in sorted(self.sizes):
            for depth, name in enumerate(parts):
                children.setdefault(parts[:depth], {})[name] = None
        return children

    @cached_property
    def spellings(self) -> dict[Parts, dict[str, str]]:
        """Each folder's names, by their folded form. Of two that fold alike, the first stands."""
        return {parts: {_folded(n): n for n in reversed(names)} for parts, names in self.children.items()}

    @cached_property
    def has_unmarked_names(self) -> bool:
        members = self.members.values()
        return any(not member.flag_bits & _UTF8_FLAG and not member.filename.isascii() for member in members)


@dataclass(frozen=True)
class ModPath:
    """A file or folder inside a mod, zipped or not. It reads like a `pathlib.Path`, ignoring letter case."""

    _index: _Index = field(repr=False)
    parts: Parts = ()

    def __str__(self) -> str:
        return "/".join((self._index.label, *self.parts)).removeprefix("./")

    @property
    def name(self) -> str:
        """The last part of the path."""
        return self.parts[-1] if self.parts else Path(self._index.label).resolve().name

    @property
    def disk(self) -> Path | None:
        """The real path; None inside a zip."""
        return self._index.folder.joinpath(*self.parts) if self._index.folder else None

    @property
    def archive(self) -> Path | None:
        """The zip that holds it, if any."""
        return self._index.archive

    @property
    def size(self) -> int:
        """A file's length in bytes."""
        return self._index.sizes[self.parts]

    @property
    def parent(self) -> ModPath:
        """The folder that holds it."""
        return ModPath(self._index, self.parts[:-1])

    def joinpath(self, *paths: str) -> ModPath:
        """A path below this one. Either slash separates."""
        parts = self.parts
        for name in (name for path in paths for name in re.split(r"[/\\]", path) if name not in ("", ".")):
            is_exact = name in self._index.children.get(parts, ())
            spelled = name if is_exact else self._index.spellings.get(parts, {}).get(_folded(name), name)
            parts = (*parts, spelled)
        return ModPath(self._index, parts)

    __truediv__ = joinpath

    def is_file(self) -> bool:
        return self.parts in self._index.sizes

    def is_dir(self) -> bool:
        return self.parts in self._index.children

    def exists(self) -> bool:
        return self.is_file() or self.is_dir()

    def iterdir(self) -> Iterator[ModPath]:
        """What a folder holds, by name."""
        return (ModPath(self._index, (*self.parts, n)) for n in self._index.children.get(self.parts, ()))

    def walk(self) -> Iterator[ModPath]:
        """Every file below a folder, by path."""
        for child in self.iterdir():
            yield from child.walk() if child.is_dir() else (child,)

    def read_bytes(self) -> bytes:
        """A file's content. Raises Refusal if it cannot be read."""
        with self.open("rb") as stream:
            return bytes(stream.read())

    def read_text(self, encoding: str | None = "utf-8-sig") -> str:
        return self.read_bytes().decode(encoding or "utf-8-sig")

    def open(self, mode: str = "rb", encoding: str = "utf-8-sig") -> IO[Any]:
        """Open a file for reading."""
        if mode not in ("r", "rt", "rb"):
            raise ValueError(f"a mod's files are read-only, so the mode cannot be {mode!r}")
        if mode != "rb":
            return io.StringIO(self.read_text(encoding))
        if not self.is_file():
            raise Refusal(messages.finding("path-not-found", SourceFile(str(self)).whole(), name=str(self)))
        if self.parts in self._index.unpacked:
            return io.BytesIO(self._index.unpacked[self.parts])
        disk = self.disk
        if disk:
            try:
                return disk.open("rb")
            except OSError as error:
                raise Refusal(unreadable(str(self), error)) from None
        return io.BytesIO(_unpack(self._index, [self.parts])[self.parts])


def unreadable(path: str, error: Exception) -> Finding:
    cause = getattr(error, "strerror", None) or str(error)
    return messages.finding("unreadable", SourceFile(path).whole(), cause=cause)


def backslash_notes(path: str) -> list[Note]:
    """For a path that leads nowhere. In TOML's double quotes, Windows' backslash and `t` make a tab."""
    return [Note(messages.text("backslash_in_path"))] if re.search(r"[\b\t\n\f\r\x1b]", path) else []


def index_folder(folder: Path, findings: list[Finding]) -> ModPath:
    """List a mod folder. Links that leave it go to `findings`; passing a limit raises Refusal."""
    index = _Index(folder.as_posix(), folder=folder)
    pending: list[Parts] = [()]
    seen = 0
    while pending:
        parts = pending.pop()
        try:
            with os.scandir(folder.joinpath(*parts) if parts else folder) as entries:
                for entry in entries:
                    if is_clutter(entry.name):
                        continue
                    seen += 1
                    path = (*parts, entry.name)
                    _check_counts(index.label, seen, len(path))
                    if _is_link(entry) and not _lies_in(entry, folder):
                        where = SourceFile(str(ModPath(index, path))).whole()
                        findings.append(messages.finding("path-escape.link", where, name="/".join(path)))
                    elif entry.is_file():
                        index.sizes[path] = entry.stat().st_size
                        index.stamps[path] = stamp(entry.stat())
                    elif entry.is_dir() and not _is_link(entry):
                        pending.append(path)
        except OSError as error:
            findings.append(unreadable(str(ModPath(index, parts)), error))
    _check_toml_total(index)
    return ModPath(index)


def index_zip(archive: Path) -> ModPath:
    """List a zip, or raise Refusal."""
    import zipfile

    index = _Index(archive.as_posix(), archive=archive)
    whole = SourceFile(index.label).whole()
    try:
        index.opened = _open_zip(archive)
        members = index.opened.infolist()
    except (OSError, zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise Refusal(messages.finding("bad-zip", whole, cause=str(error))) from None
    for member in members:
        # Windows PowerShell writes backslashes.
        name = member.filename.replace("\\", "/")
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if leaves_root(name) or stat.S_ISLNK(member.external_attr >> 16):
            raise Refusal(messages.finding("path-escape.zip", whole, name=name))
        if name.endswith("/") or not parts or any(map(is_clutter, parts)):
            continue
        # Counted without the clutter, as a folder is: macOS adds a file to a zip for each that it holds.
        _check_counts(index.label, len(index.members) + 1, len(parts))
        if member.flag_bits & 1:
            raise Refusal(messages.finding("bad-zip.password", whole))
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            # The other methods cannot be stopped part-way, so a small file could fill the memory.
            raise Refusal(messages.finding("bad-zip.method", whole, name=name))
        if parts in index.members:
            raise Refusal(messages.finding("bad-zip.twice", whole, name=name))
        index.members[parts] = member
        index.sizes[parts] = member.file_size
    twice = next((parts for parts in index.sizes if parts in index.children), None)
    if twice:
        raise Refusal(messages.finding("bad-zip.twice", whole, name="/".join(twice)))
    if sum(index.sizes.values()) > MAX_UNPACKED_BYTES:
        raise Refusal(messages.finding("limit-exceeded.unpacked", whole, limit=MAX_UNPACKED_BYTES // 2**20))
    _check_toml_total(index)
    index.stamps = dict.fromkeys(index.sizes, object())
    index.unpacked = _unpack(
        index, [p for p, n in index.sizes.items() if is_toml(p[-1]) and n <= MAX_FILE_BYTES]
    )
    return ModPath(index)


def _open_zip(archive: Path) -> ZipFile:
    """`zip -r` and macOS write names in UTF-8, and Windows in Chinese in GBK, and neither says so."""
    import zipfile

    readings = []
    for encoding in ("utf-8", "gbk"):
        with suppress(UnicodeDecodeError):
            readings.append(zipfile.ZipFile(_Unheld(archive), metadata_encoding=encoding))
            if not _may_be_gbk(readings[-1].infolist()):
                return readings[-1]
    return readings[-1] if readings else zipfile.ZipFile(_Unheld(archive))


def _may_be_gbk(members: list[ZipInfo]) -> bool:
    """Some GBK is sound UTF-8 too, where it gives other alphabets: 图片 (pictures) would be `ͼƬ`."""
    unmarked = (m.filename for m in members if m.create_system in _WINDOWS and not m.flag_bits & _UTF8_FLAG)
    return "\x80" <= max("".join(unmarked), default="") < "\u0800"


def has_unmarked_names(path: ModPath) -> bool:
    """Whether it lies in a zip that does not say how its names are encoded, so that they may be misread."""
    return path._index.has_unmarked_names


def _folded(name: str) -> str:
    # macOS stores an accent apart from its letter.
    return unicodedata.normalize("NFC", name).lower()


def with_texts(root: ModPath | str, texts: Mapping[str, str]) -> ModPath:
    """A mod, or a new one of that name, with these texts in place of its files or beside them."""
    root = ModPath(_Index(root)) if isinstance(root, str) else root
    held = {(root / name).parts: text.encode(errors="surrogatepass") for name, text in texts.items()}
    sizes = root._index.sizes | {parts: len(data) for parts, data in held.items()}
    stamps, unpacked = root._index.stamps | held, root._index.unpacked | held
    return ModPath(replace(root._index, sizes=sizes, stamps=stamps, unpacked=unpacked), root.parts)


def leaves_root(path: str) -> bool:
    return bool(re.match(r"[/\\]|[A-Za-z]:", path)) or ".." in re.split(r"[/\\]", path)


def stamp(status: os.stat_result) -> Hashable:
    """A value that is the same later only if the file has not changed."""
    # A file that was written just now can be written again before the clock moves on.
    if time.time_ns() - status.st_mtime_ns < CLOCK_TICK_NS:
        return object()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns, status.st_ino


def stamps_below(path: ModPath) -> dict[Parts, Hashable]:
    """The stamp of a file, or of every file below a folder."""
    if not path.parts:
        return path._index.stamps
    files = [path] if path.is_file() else path.walk()
    return {file.parts: path._index.stamps[file.parts] for file in files}


def _lies_in(link: os.DirEntry[str], folder: Path) -> bool:
    return Path(os.path.realpath(link)).is_relative_to(os.path.realpath(folder))


def _is_link(entry: os.DirEntry[str]) -> bool:
    # A Windows junction is not a symlink to Python, but it leads elsewhere all the same.
    tag = getattr(entry.stat(follow_symlinks=False), "st_reparse_tag", 0)
    return entry.is_symlink() or tag == 0xA0000003


def _unpack(index: _Index, wanted: list[Parts]) -> dict[Parts, bytes]:
    import zipfile
    import zlib

    assert index.opened
    try:
        # Asking for one byte more than declared checks the CRC, and no more is inflated.
        return {p: index.opened.open(index.members[p]).read(index.sizes[p] + 1) for p in wanted}
    except (OSError, zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        raise Refusal(
            messages.finding("bad-zip", SourceFile(index.label).whole(), cause=str(error))
        ) from None


def _check_counts(label: str, files: int, depth: int) -> None:
    for name, count, limit in (("files", files, MAX_FILES), ("folders", depth, MAX_FOLDER_DEPTH)):
        if count > limit:
            raise Refusal(messages.finding(f"limit-exceeded.{name}", SourceFile(label).whole(), limit=limit))


def _check_toml_total(index: _Index) -> None:
    sizes = (n for parts, n in index.sizes.items() if is_toml(parts[-1]) and n <= MAX_FILE_BYTES)
    if sum(sizes) > MAX_TOML_BYTES:
        whole = SourceFile(index.label).whole()
        raise Refusal(messages.finding("limit-exceeded.toml", whole, limit=MAX_TOML_BYTES // 2**20))
