"""What a player keeps between adventures, and its file."""

from __future__ import annotations

import glob
import json
import math
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, NonNegativeInt, ValidationError

from modwright import Content, Refusal, SourceFile, Text
from modwright.files import backup_path, write_atomic

from .wording import messages

FORMAT = 1
MAX_MEGABYTES = 16


class Profile(BaseModel):
    """A player's progress. Ids of mods that are absent stay in it, dormant."""

    model_config = ConfigDict(strict=True, extra="forbid")

    format: Literal[1] = 1
    tree_structure: NonNegativeInt = 1
    """Base's limit of that name when the tree was bought."""
    keystones: NonNegativeInt = 0
    tree_nodes: dict[str, NonNegativeInt] = {}
    """Levels, by full id."""
    fork_sides: dict[str, Literal["a", "b"]] = {}
    """By the full id of the fork group."""
    unlocked: list[str] = []
    """The treasures that were bought, or earned."""
    loadout: list[str | None] = []
    """By slot."""
    counters: dict[str, NonNegativeInt] = {}
    """Career totals, which earn treasures."""
    adventure: dict[str, Any] | None = None
    """The game's own record of the adventure in progress."""
    game: dict[str, Any] = {}
    """Anything else that the game keeps, such as its forge."""


class ProfileFile:
    """An open profile. Get one from `open_profile`."""

    path: Path
    profile: Profile
    is_new: bool
    """Whether there was no file yet."""
    notices: list[Text]
    """What the player should be told about opening it."""

    def __init__(self, path: Path, content: Content) -> None:
        self.path, self.is_new, self.notices = path, not path.exists(), []
        structure = content.limits.get("tree_structure")
        self.profile = Profile(tree_structure=structure or 1) if self.is_new else self._read()
        if structure is not None and self.profile.tree_structure > structure:
            raise self._refusal("newer-profile")
        if structure is not None and self.profile.tree_structure < structure:
            self._discard_tree(structure)

    def save(self) -> None:
        """Write it. A crash at any moment leaves the old file or the new one, whole.

        Raises Refusal if the disk refuses or the profile is too large, and ValueError if it holds
        something that would not come back equal, such as a set. A tuple comes back as a list.
        """
        checked = Profile.model_validate(dict(self.profile))
        try:
            _require_json(checked.adventure, "profile.adventure")
            _require_json(checked.game, "profile.game")
            text = json.dumps(dict(checked), indent=1, ensure_ascii=False) + "\n"
        except RecursionError:
            raise ValueError("profile.adventure or profile.game holds itself, or is too deep") from None
        # Half a surrogate pair has no UTF-8, and its escape is valid JSON.
        data = text.encode(errors="backslashreplace")
        if len(data) > MAX_MEGABYTES * 2**20:
            raise self._refusal("limit-exceeded.profile", limit=MAX_MEGABYTES)
        write_atomic(self.path, data)

    def _read(self) -> Profile:
        try:
            if self.path.stat().st_size > MAX_MEGABYTES * 2**20:
                raise self._refusal("limit-exceeded.profile", limit=MAX_MEGABYTES)
            data = json.loads(self.path.read_bytes())
        except OSError as error:
            raise self._refusal("unreadable", cause=error.strerror) from None
        except UnicodeDecodeError:
            raise self._refusal("damaged-profile.encoding") from None
        except json.JSONDecodeError as error:
            place = SourceFile(str(self.path), error.doc).at(error.lineno, error.colno)
            raise Refusal(messages.finding("damaged-profile", place)) from None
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
        backup = backup_path(self.path)
        write_atomic(backup, self.path.read_bytes())
        self.profile.tree_nodes, self.profile.fork_sides = {}, {}
        self.profile.tree_structure = structure
        self.save()
        self.notices.append(messages.text("tree_discarded", backup=str(backup)))

    def _refusal(self, key: str, **values: Any) -> Refusal:
        return Refusal(messages.finding(key, SourceFile(str(self.path)).whole(), **values))


def _require_json(value: object, path: str) -> None:
    if isinstance(value, dict):
        for key, member in value.items():
            if not isinstance(key, str):
                raise ValueError(f"{path} cannot be saved: its key {key!r} is not a string")
            _require_json(member, f"{path}[{key!r}]")
    elif isinstance(value, list | tuple):
        for index, member in enumerate(value):
            _require_json(member, f"{path}[{index}]")
    elif isinstance(value, float):
        if not math.isfinite(value):
            raise ValueError(f"{path} cannot be saved: JSON has no {value}")
    elif not isinstance(value, str | int | None):
        raise ValueError(f"{path} cannot be saved: JSON has no {type(value).__name__}")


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
