"""The classic `Script.pvf` container, read a file at a time."""

import os
import struct
import zlib
from array import array
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

from modwright import Refusal, SourceFile

from ..wording import messages
from .store import CLASSIC_STARTS, OTHER_CONTAINERS, Location

KEY = 0x81A79011
_ENTRY_WITHOUT_PATH = 20


def padded(size: int) -> int:
    return (size + 3) & ~3


def name_hash(path: bytes) -> int:
    value = 5381
    for byte in path:
        value = (value * 33 + byte) & 0xFFFFFFFF
    return value * 33 & 0xFFFFFFFF


def decipher(stored: bytes, key: int) -> bytes:
    words = np.frombuffer(stored, "<u4") ^ np.uint32(key)
    return bytes(((words >> 6) | (words << 26)).astype("<u4", copy=False))


def seal(plain: bytes, start: int) -> tuple[bytes, int]:
    """Content as the archive stores it, and its checksum, which continues from `start`."""
    plain = plain.ljust(padded(len(plain)), b"\0")
    checksum = zlib.crc32(plain, start)
    words = np.frombuffer(plain, "<u4")
    stored = ((words << 6) | (words >> 26)) ^ np.uint32(KEY ^ checksum)
    return stored.astype("<u4", copy=False).tobytes(), checksum


def word_at_each_byte(data: bytes | bytearray) -> NDArray[np.uint32]:
    """A view whose element `i` is the word at byte `i`, since the tree's entries are not aligned."""
    return np.ndarray((max(0, len(data) - 3),), "<u4", data, strides=(1,))


class Archive:
    """The header and tree of an archive. The file is opened for each read, so it is never held locked."""

    def __init__(self, file: Location, label: str, *, beside_key_file: bool = False) -> None:
        self.file, self.label = file, label
        with file.open("rb") as stream:
            self.size = stream.seek(0, os.SEEK_END)
            stream.seek(0)
            self._recognise(stream.read(16), beside_key_file)
            stream.seek(0)
            self._read_tree(stream)
        self._index_entries()

    def fault(self, code: str, **arguments: Any) -> Refusal:
        return Refusal(messages.finding(code, SourceFile(self.label).whole(), **arguments))

    def _recognise(self, start: bytes, beside_key_file: bool) -> None:
        for mark, code in OTHER_CONTAINERS.items():
            if start.startswith(mark):
                raise self.fault(code)
        if len(start) < 4:
            raise self.fault("broken-archive.header", offset=self.size)
        if not start.startswith(CLASSIC_STARTS):
            raise self.fault("unsupported-archive.paged" if beside_key_file else "unsupported-archive")

    def _read_tree(self, stream: IO[bytes]) -> None:
        self.header = stream.read(4)
        self.header += stream.read(self.header[0] + 16)
        if len(self.header) < self.header[0] + 20:
            raise self.fault("broken-archive.header", offset=self.size)
        start = len(self.header)
        length, checksum, self.count = struct.unpack("<3I", self.header[-12:])
        if length % 4 or start + length > self.size:
            raise self.fault("broken-archive.tree_length", offset=start - 12, length=length, size=self.size)
        if self.count * _ENTRY_WITHOUT_PATH > length:
            raise self.fault("broken-archive.file_count", offset=start - 4, count=self.count, length=length)
        stored = stream.read(length)
        self.tree = decipher(stored, KEY ^ checksum)
        if zlib.crc32(self.tree, self.count) != checksum:
            if zlib.crc32(decipher(stored, checksum), self.count) == checksum:
                raise self.fault("unsupported-archive.act_a4")
            raise self.fault("broken-archive.tree_checksum", offset=start)
        self.data_start = start + length

    def _index_entries(self) -> None:
        """Find where each entry starts. Its numbers go in arrays: a million objects would be too heavy."""
        tree, at, starts = self.tree, 0, array("q", [0])
        path_length = struct.Struct("<4xI").unpack_from
        try:
            for _ in range(self.count):
                at += _ENTRY_WITHOUT_PATH + path_length(tree, at)[0]
                starts.append(at)
        except struct.error:
            at = len(tree) + 1
        if at > len(tree):
            raise self.fault("broken-archive.entry", offset=len(self.header) + starts[-2])
        self.bounds = np.frombuffer(starts, np.int64)
        """Entry `i` is `tree[bounds[i]:bounds[i + 1]]`."""
        self.hashes = self._words(self.bounds[:-1])
        self.sizes = self._words(self.bounds[1:] - 12).astype(np.int64)
        self.offsets = self._words(self.bounds[1:] - 4).astype(np.int64)
        self.ends = self.offsets + ((self.sizes + 3) & ~3)
        self.data_length = int(self.ends[self.sizes > 0].max(initial=0))
        if self.data_start + self.data_length > self.size:
            end = self.data_start + self.data_length
            raise self.fault("broken-archive.truncated", offset=end, size=self.size)

    def _words(self, positions: NDArray[np.int64]) -> NDArray[np.uint32]:
        return word_at_each_byte(self.tree)[positions]

    def path(self, entry: int) -> bytes:
        return self.tree[self.bounds[entry] + 8 : self.bounds[entry + 1] - 12]

    def find(self, path: bytes) -> list[int]:
        """The entries of a path, found by hash as the server does. Some archives repeat a path."""
        same_hash = np.flatnonzero(self.hashes == name_hash(path)).tolist()
        return [entry for entry in same_hash if self.path(entry) == path]

    def read(self, path: bytes) -> bytes | None:
        """A file's deciphered content, checked against its checksum; None if there is no such file."""
        entries = self.find(path)
        if not entries:
            return None
        entry = entries[0]
        size, checksum, offset = struct.unpack_from("<3I", self.tree, int(self.bounds[entry + 1]) - 12)
        if not size:
            return b""
        with self.file.open("rb") as stream:
            stream.seek(self.data_start + offset)
            plain = decipher(stream.read(padded(size)).ljust(padded(size), b"\0"), KEY ^ checksum)
        if zlib.crc32(plain, int(self.hashes[entry])) != checksum:
            name = path.decode("cp949", "replace")
            raise self.fault("broken-archive.file_checksum", path=name, offset=self.data_start + offset)
        return plain[:size]
