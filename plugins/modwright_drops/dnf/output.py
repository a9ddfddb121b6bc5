"""Saving a copy without replacing anyone's work.

A copy looks like any other drop table, so its content cannot show whose it is. A hidden file beside it
holds a digest of each file written, and only a file that still has that digest is replaced unasked.
"""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from modwright.files import guard_inside, guard_output

from .disk import Contents, Saved, holds, save_files
from .store import CLASSIC_STARTS, MAX_FILE_BYTES

_MARK = ".modwright-output"
_ARCHIVE_HEADER = 56


def save_output(files: Contents, output: Path, role: str, *, force: bool) -> Saved:
    """`role` is what `output` is to be: a `folder`, a `table`, a `list` or an `archive`."""
    folder = output if role == "folder" else output.parent
    mark = folder / (_MARK if role == "folder" else f".{output.name}{_MARK}")
    digests = _read_mark(mark)

    def name(path: Path) -> str:
        return path.relative_to(folder).as_posix()

    def is_own(path: Path) -> bool:
        return holds(path, files[path]) or digests.get(name(path)) == _digest_of_file(path, role)

    for path in (*files, mark):
        if path != output:
            guard_inside(path, folder)
    for path in files:
        guard_output(path, is_own, force=force)

    def noting(path: Path, write: Callable[[BinaryIO], object]) -> Callable[[BinaryIO], None]:
        def write_and_note(stream: BinaryIO) -> None:
            write(stream)
            stream.flush()
            digests[name(path)] = _digest_of_file(Path(stream.name), role)

        return write_and_note

    marked = dict(files)
    for path, data in files.items():
        if isinstance(data, bytes):
            digests[name(path)] = _digest(data, len(data), role)
        elif data is not None:
            marked[path] = noting(path, data)
    # Last, since an archive's digest is known only once it is written.
    marked[mark] = lambda stream: stream.write(json.dumps({"format": 1, "files": digests}).encode())
    saved = save_files(marked)
    old_marks = [backup for backup in saved.backups if backup.name.startswith(mark.name)]
    for backup in old_marks:
        backup.unlink()
    return Saved(
        files=tuple(path for path in saved.files if path != mark),
        backups=tuple(backup for backup in saved.backups if backup not in old_marks),
    )


def _read_mark(mark: Path) -> dict[str, str]:
    try:
        return dict(json.loads(mark.read_bytes())["files"])
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return {}


def _digest_of_file(path: Path, role: str) -> str:
    with path.open("rb") as stream:
        return _digest(stream.read(MAX_FILE_BYTES), path.stat().st_size, role)


def _digest(start: bytes, size: int, role: str) -> str:
    # An archive's header holds the checksum of all its files' checksums.
    telling = start[:_ARCHIVE_HEADER] if start.startswith(CLASSIC_STARTS) else start[:MAX_FILE_BYTES]
    return hashlib.sha256(f"{role} {size} ".encode() + telling).hexdigest()
