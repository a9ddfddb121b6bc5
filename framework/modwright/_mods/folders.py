"""Putting a zip into a folder of mods, and taking a mod out of one. Nothing is ever deleted."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from .._diagnostics.findings import Refusal
from .._load.cache import Cache
from .._load.discover import MANIFEST, Candidate, bundled_mods, discover
from .._load.files import MAX_UNPACKED_BYTES
from .._load.manifest import BASE, ID, MAX_ID_LENGTH
from .._load.parse import ParsedMod, parse_mod
from ..files import write_atomic
from ..files._disk import cannot_write, put_in_place, real
from ..files._guard import guard_inside
from .wording import wording

REMOVED = ".removed"
"""Mods are not looked for in a folder whose name starts with a dot."""


def folders_of_mods(paths: Iterable[Path]) -> list[Path]:
    """The paths that mods can be put in, even if they are not there yet."""
    folders = []
    for path in paths:
        is_mod = path.is_file() or (path / MANIFEST).exists()
        if not is_mod and not real(path).is_relative_to(real(bundled_mods())):
            folders.append(path)
    return folders


def holder(mod: Candidate) -> Path:
    """The folder or zip that a mod is installed as."""
    return (mod.root and mod.root.archive) or Path(mod.path)


class Download:
    """A zip from a stranger. It is never unpacked: the loader reads it as it is, within its limits."""

    def __init__(self, path: Path, cache: Cache) -> None:
        if path.is_dir() or (path.is_file() and path.stat().st_size > MAX_UNPACKED_BYTES):
            key = "not_a_zip" if path.is_dir() else "too_large"
            raise Refusal(wording.text(key, path=path.as_posix(), limit=MAX_UNPACKED_BYTES // 2**20))
        self.path, self._stamp = path, _stamp(path)
        self.found = discover([path], cache)
        self.mods = [parse_mod(candidate, cache) for candidate in self.found]
        for mod in self.mods:
            _require_sound(mod, path)

    def file_name(self) -> str:
        """Of letters that are safe everywhere, whatever the manifest says."""
        first = self.mods[0]
        version = first.manifest.version if first.manifest else ""
        return f"{first.id}-{re.sub(r'[^0-9A-Za-z.]+', '_', version.strip())[:40]}.zip"

    def install(self, target: Path, moves: Mapping[Path, Path]) -> None:
        """The old copies are moved only when the new one is whole on the disk, and come back on a failure."""
        with ExitStack() as undo:

            def make_way(_: Path) -> None:
                if _stamp(self.path) != self._stamp:
                    raise Refusal(wording.text("still_changing", path=self.path.as_posix()))
                undo.enter_context(moving(moves))

            target.parent.mkdir(parents=True, exist_ok=True)
            write_atomic(target, self.path.read_bytes(), verify=make_way)


def _stamp(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_size, path.stat().st_mtime_ns) if path.is_file() else None


def _require_sound(mod: ParsedMod, path: Path) -> None:
    if not (mod.root and mod.manifest):
        raise Refusal(*mod.findings)
    if not mod.root.archive:
        raise Refusal(wording.text("not_a_zip", path=path.as_posix()))
    if mod.id == BASE:
        raise Refusal(wording.text("base"))
    # Without a sound id, a mod goes by a name that the zip's maker chose freely.
    if not ID.fullmatch(mod.id) or len(mod.id) > MAX_ID_LENGTH:
        raise Refusal(*mod.findings)
    # Loading reads only the TOML, so a damaged picture would be found in play.
    for file in mod.root.walk():
        file.read_bytes()


def free_path(path: Path, vacated: Iterable[Path] = (), taken: Iterable[Path] = ()) -> Path:
    """The path, or the first numbered one beside it that nothing has."""
    stem, suffix = (path.stem, path.suffix) if path.suffix.lower() == ".zip" else (path.name, "")
    candidate, number = path, 1
    while True:
        # A write would follow a link, though the link itself is moved away.
        is_vacated = candidate in vacated and not candidate.is_symlink()
        if candidate not in taken and (is_vacated or not os.path.lexists(candidate)):
            return candidate
        number += 1
        candidate = path.with_name(f"{stem}_{number}{suffix}")


def plan_removal(mods: Iterable[Candidate], folders: Sequence[Path]) -> dict[Path, Path]:
    """Where each is to be kept. Raises Refusal for one that is not in a folder of mods."""
    moves: dict[Path, Path] = {}
    for path in dict.fromkeys(map(holder, mods)):
        folder = next((folder for folder in folders if folder in path.parents), None)
        if folder is None:
            raise Refusal(wording.text("not_in_folder", path=path.as_posix()))
        guard_inside(path.parent, folder)
        guard_inside(folder / REMOVED, folder)
        moves[path] = free_path(folder / REMOVED / path.name, taken=moves.values())
    return moves


@contextmanager
def moving(moves: Mapping[Path, Path]) -> Iterator[None]:
    """Move all or none, and move them back if the block fails."""
    with ExitStack() as undo:
        for source, target in moves.items():
            try:
                target.parent.mkdir(exist_ok=True)
                put_in_place(source, target)
            except OSError as error:
                raise cannot_write(source, error) from None
            undo.callback(put_in_place, target, source)
        yield
        undo.pop_all()
