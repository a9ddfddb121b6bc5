"""What a player keeps between adventures, and its file."""

from __future__ import annotations

import glob
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, NonNegativeInt, ValidationError

from modwright import Content, Refusal, SourceFile, Text, write_atomic

from .wording import messages

FORMAT = 1
_MAX_BYTES = 16 * 2**20


class Profile(BaseModel):
    """A player's progress. Ids of mods that are absent stay in it, dormant."""

    model_config = ConfigDict(strict=True, extra="forbid")

    format: Literal[1] = 1
    tree_structure: NonNegativeInt = 1
    keystones: NonNegativeInt = 0
    tree_nodes: dict[str, NonNegativeInt] = {}
    fork_sides: dict[str, Literal["a", "b"]] = {}
    unlocked: list[str] = []
    """The treasures that were bought, or earned."""
    loadout: list[str | None] = []
    """By slot."""
    counters: dict[str, NonNegativeInt] = {}
    adventure: dict[str, Any] | None = None
    """The game's own record of the adventure in progress."""
    game: dict[str, Any] = {}
    """Anything else that the game keeps, such as its forge."""


class ProfileFile:
    """An open profile. Get one from `open_profile`."""

    def __init__(self, path: Path, content: Content) -> None:
        self.path = path
        self.is_new = not path.exists()
        self.notices: list[Text] = []
        """What the player should be told about opening it."""
        structure = content.limits.get("tree_structure")
        self.profile = Profile(tree_structure=structure or 1) if self.is_new else self._read()
        if structure is not None and self.profile.tree_structure > structure:
            raise self._refusal("newer-profile")
        if structure is not None and self.profile.tree_structure < structure:
            self._discard_tree(structure)

    def save(self) -> None:
        """Write it. A crash at any moment leaves the old file or the new one, whole."""
        # Checked first, so that a game's slip cannot write a file that would then be refused.
        checked = Profile.model_validate(dict(self.profile))
        write_atomic(self.path, json.dumps(checked.model_dump(), indent=1, ensure_ascii=False) + "\n")

    def _read(self) -> Profile:
        try:
            if self.path.stat().st_size > _MAX_BYTES:
                raise self._refusal("damaged-profile.size")
            data = json.loads(self.path.read_bytes())
        except OSError as error:
            raise self._refusal("unreadable", cause=error.strerror) from None
        except (ValueError, RecursionError):
            raise self._refusal("damaged-profile") from None
        if not isinstance(data, dict) or type(data.get("format")) is not int:
            raise self._refusal("damaged-profile.field", name="format")
        if data["format"] > FORMAT:
            raise self._refusal("newer-profile")
        try:
            return Profile.model_validate(data)
        except ValidationError as error:
            raise self._refusal(
                "damaged-profile.field", name=".".join(map(str, error.errors()[0]["loc"]))
            ) from None

    def _discard_tree(self, structure: int) -> None:
        stem = f"{self.path.name}.tree{self.profile.tree_structure}"
        names = (self.path.with_name(f"{stem}{f'-{n}' if n else ''}.bak") for n in range(10_000))
        backup = next(name for name in names if not name.exists())
        write_atomic(backup, self.path.read_bytes())
        self.profile.tree_nodes, self.profile.fork_sides = {}, {}
        self.profile.tree_structure = structure
        self.save()
        self.notices.append(messages.text("tree_discarded", backup=str(backup)))

    def _refusal(self, key: str, **values: Any) -> Refusal:
        return Refusal(messages.finding(key, SourceFile(str(self.path)).whole(), **values))


@contextmanager
def open_profile(path: str | os.PathLike[str], content: Content) -> Iterator[ProfileFile]:
    """Open a profile, or start one, and hold it against any second writer.

    Raises Refusal, leaving the file untouched, if it is damaged, newer, or in use.
    """
    from filelock import FileLock, Timeout

    real = Path(os.path.realpath(path))
    whole = SourceFile(os.fspath(path)).whole()
    lock = FileLock(real.with_name(f"{real.name}.lock"))
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise Refusal(messages.finding("profile-in-use", whole)) from None
    except OSError as error:
        raise Refusal(messages.finding("unreadable", whole, cause=error.strerror)) from None
    try:
        # With the lock held, these can only be left over from a save that was killed.
        for leftover in real.parent.glob(f".{glob.escape(real.name)}.????????.tmp"):
            leftover.unlink(missing_ok=True)
        yield ProfileFile(Path(path), content)
    finally:
        lock.release()
