"""Writing an archive again with some files changed, and proving the copy before it is used."""

import os
import struct
from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO, Any, NamedTuple

import numpy as np

from .pvf import Archive, name_hash, seal, word_at_each_byte

_Files = Mapping[bytes, bytes | None]

_CHUNK = 1 << 20
_CHUNKS_TO_A_FLUSH = 32


class _Copy(NamedTuple):
    """A stretch of the old archive."""

    start: int
    stop: int


def repack(archive: Archive, files: _Files, new: IO[bytes]) -> Archive:
    """Write the archive with some files replaced, added or removed, verifying while the disk flushes."""
    pieces = _plan(archive, files)
    with archive.file.open("rb") as old, ThreadPoolExecutor(1) as disk:
        flushes = []
        for count, chunk in enumerate(_chunks(pieces, old), 1):
            new.write(chunk)
            if count % _CHUNKS_TO_A_FLUSH == 0:
                flushes.append(disk.submit(os.fsync, new.fileno()))
        new.flush()
        written = _verified(archive, files, _chunks(pieces, old), Path(new.name))
        for flush in flushes:
            flush.result()
    return written


def _verified(archive: Archive, files: _Files, meant: Iterator[bytes], written: Path) -> Archive:
    """Compare every byte with what was meant, then find and decipher each changed file afresh."""
    with written.open("rb") as new:
        same = all(new.read(len(chunk)) == chunk for chunk in meant) and not new.read(1)
    reread = Archive(written, archive.label) if same else None
    if not reread or any(reread.read(path) != content for path, content in files.items()):
        raise archive.fault("broken-archive.unverified")
    return reread


def _chunks(pieces: list[bytes | _Copy], old: IO[bytes]) -> Iterator[bytes]:
    for piece in pieces:
        if isinstance(piece, bytes):
            yield piece
            continue
        old.seek(piece.start)
        for at in range(piece.start, piece.stop, _CHUNK):
            yield old.read(min(_CHUNK, piece.stop - at))


def _plan(archive: Archive, files: _Files) -> list[bytes | _Copy]:
    """The new archive in order. A changed file keeps its place, and what follows it moves along."""
    tree = bytearray(archive.tree[: archive.bounds[-1]])
    sealed = {path: seal(content or b"", name_hash(path)) for path, content in files.items()}
    entries = {path: archive.find(path)[:1] for path in files}
    in_place = [path for path in files if entries[path] and _owns_its_bytes(archive, entries[path][0])]

    replaced = {entries[path][0]: sealed[path][0] for path in in_place}
    data, offsets, grown = _replace_in_place(archive, replaced)

    end, added = archive.data_length + grown, []
    for path, content in files.items():
        if content is None:
            continue
        stored, checksum = sealed[path]
        for entry in entries[path]:
            struct.pack_into("<2I", tree, int(archive.bounds[entry + 1]) - 12, len(content), checksum)
        if path in in_place:
            continue
        if entries[path]:
            offsets[entries[path]] = end
        else:
            numbers = struct.pack("<3I", len(content), checksum, end & 0xFFFFFFFF)
            added.append((name_hash(path), struct.pack("<2I", name_hash(path), len(path)) + path + numbers))
        data.append(stored)
        end += len(stored)
    if end > 0xFFFFFFFF:
        raise archive.fault("broken-archive.too_large")

    word_at_each_byte(tree)[archive.bounds[1:] - 4] = offsets & 0xFFFFFFFF
    removed = [entry for path in files if files[path] is None for entry in archive.find(path)]
    _splice_tree(archive, tree, added, removed)
    count = archive.count + len(added) - len(removed)
    stored, checksum = seal(
        bytes(tree) if added or removed else bytes(tree) + archive.tree[len(tree) :], count
    )
    header = archive.header[:-12] + struct.pack("<3I", len(stored), checksum, count)
    return [header, stored, *data, _Copy(archive.data_start + archive.data_length, archive.size)]


def _replace_in_place(archive: Archive, stored: Mapping[int, bytes]) -> tuple[list[bytes | _Copy], Any, int]:
    """The old data with these entries' bytes replaced, every entry's new offset, and how much it grew."""
    offsets = archive.offsets.copy()
    data: list[bytes | _Copy] = []
    done = grown = 0
    for entry in sorted(stored, key=lambda entry: int(archive.offsets[entry])):
        start, stop = int(archive.offsets[entry]), int(archive.ends[entry])
        growth = len(stored[entry]) - (stop - start)
        data += [_Copy(archive.data_start + done, archive.data_start + start), stored[entry]]
        offsets[archive.offsets >= stop] += growth
        done, grown = stop, grown + growth
    data.append(_Copy(archive.data_start + done, archive.data_start + archive.data_length))
    return data, offsets, grown


def _splice_tree(
    archive: Archive, tree: bytearray, added: list[tuple[int, bytes]], removed: list[int]
) -> None:
    """Put in the new entries, each given with its hash, and take out the removed ones."""
    # The server finds files by binary search, so a new entry must stand in hash order.
    splices = []
    for hashed, packed in added:
        at = int(archive.bounds[np.searchsorted(archive.hashes, hashed, side="right")])
        splices.append((at, at, hashed, packed))
    for entry in removed:
        splices.append((int(archive.bounds[entry]), int(archive.bounds[entry + 1]), 0, b""))
    for start, stop, _, packed in sorted(splices, reverse=True):
        tree[start:stop] = packed


def _owns_its_bytes(archive: Archive, entry: int) -> bool:
    """Whether a file can be replaced where it lies: a packer may store equal files once."""
    overlapping = (archive.offsets < archive.ends[entry]) & (archive.ends > archive.offsets[entry])
    return bool(archive.sizes[entry] > 0 and np.count_nonzero(overlapping & (archive.sizes > 0)) == 1)
