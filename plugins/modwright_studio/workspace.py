"""The paths that the studio was opened on, and what a page may do with them."""

from __future__ import annotations

import hashlib
import os
import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal, TypeVar, cast

import modwright
from modwright import Content, Diagnostic, LoadError, Refusal, bundled_mods
from modwright.cli import LoadRequest

from .jobs import Job, Jobs
from .wording import messages

T = TypeVar("T")
StrPath = str | os.PathLike[str]

_CACHED = 32
_UNWATCHED = ("__pycache__", "node_modules")


@dataclass
class _Slot:
    lock: threading.RLock = field(default_factory=threading.RLock)
    revision: str | None = None
    value: Any = None


@dataclass
class _Run:
    """What every request of one run shares."""

    jobs: Jobs = field(default_factory=Jobs)
    memory: dict[str, Any] = field(default_factory=dict)
    slots: OrderedDict[Hashable, _Slot] = field(default_factory=OrderedDict)
    lock: threading.Lock = field(default_factory=threading.Lock)
    writing: threading.Lock = field(default_factory=threading.Lock)

    @cached_property
    def installed(self) -> list[Path]:
        """The folders of the bundled mods and of every plugin, with their samples."""
        specs = (find_spec(point.module.partition(".")[0]) for point in entry_points(group="modwright"))
        folders = [folder for spec in specs if spec for folder in spec.submodule_search_locations or ()]
        return [Path(folder).resolve() for folder in (str(bundled_mods()), *folders)]


@dataclass(frozen=True)
class Studio:
    """The first argument of every server function."""

    request: LoadRequest = field(default_factory=LoadRequest)
    """The mods, base and plugins to load."""
    tables: tuple[str, ...] = ()
    """`--tables`, as typed."""
    strings: tuple[str, ...] = ()
    """`--strings`, as typed."""
    drops: str | None = None
    """`--drops`, as typed."""
    names: str | None = None
    """`--names`, as typed."""
    encoding: str | None = None
    """`--encoding`, as typed."""
    samples: bool = False
    """Whether no path was given, so that `request` names the bundled mods."""
    lang: str = "en"
    """The reader's language: `en` or `zh-CN`."""
    _run: _Run = field(default_factory=_Run, repr=False, compare=False)

    @property
    def paths(self) -> list[str]:
        """Every path that the studio was opened on."""
        singles = (path for path in (self.request.base, self.drops, self.names) if isinstance(path, str))
        return [*self.request.mods, *self.tables, *self.strings, *singles]

    @property
    def memory(self) -> dict[str, Any]:
        """Kept until the studio stops. Use your page's name as the key."""
        return self._run.memory

    def content(self) -> Content:
        """The mods as they are now, with broken ones set aside. Raises LoadError if base is broken."""
        return self.cached("studio.content", lambda: self.load(on_error="skip"))

    def diagnostics(self) -> tuple[Diagnostic, ...]:
        """What `modwright check` would report now."""

        def check() -> tuple[Diagnostic, ...]:
            try:
                content = self.content()
                return self.load().diagnostics if content.skipped else content.diagnostics
            except LoadError as error:
                return error.diagnostics

        return self.cached("studio.diagnostics", check)

    def load(
        self,
        more: tuple[StrPath, ...] = (),
        *,
        on_error: Literal["raise", "skip"] = "raise",
        overrides: Mapping[Any, str] | None = None,
    ) -> Content:
        """Load afresh, as `modwright.load` does."""
        return modwright.load(
            [*self.request.mods, *more],
            on_error=on_error,
            base=self.request.base,
            plugins=self.request.plugin_names,
            lang=self.lang,
            options={"d2-tables": self.tables},
            overrides=overrides,
        )

    def cached(self, key: Hashable, make: Callable[[], T]) -> T:
        """What `make` gives, kept for this key and language until a file under the opened paths changes."""
        run, revision = self._run, self.revision()
        with run.lock:
            slot = run.slots.setdefault((key, self.lang), _Slot())
            run.slots.move_to_end((key, self.lang))
            if len(run.slots) > _CACHED:
                run.slots.popitem(last=False)
        with slot.lock:
            if slot.revision != revision:
                slot.value, slot.revision = make(), revision
            return cast(T, slot.value)

    def revision(self) -> str:
        """A mark that changes whenever a file under the opened paths does."""
        watched = (part for path in self.paths for part in _watched(Path(path), path == self.drops))
        stamps = sorted(stamp for part in watched for stamp in _stamps(part))
        return hashlib.sha256(ascii(stamps).encode()).hexdigest()[:16]

    def can_write(self, path: StrPath | None) -> bool:
        """Whether a path, with its links followed, lies in what was opened, and is no bundled sample."""
        return path is not None and self._objection(Path(path).resolve()) is None

    def writable(self, path: StrPath) -> Path:
        """The path, if `can_write` holds. Raises Refusal otherwise. Call it before every write."""
        if objection := self._objection(Path(path).resolve()):
            raise Refusal(messages.text(objection, path=os.fspath(path)))
        return Path(path)

    def start(self, work: Callable[[Job], object]) -> Job:
        """Run `work(job)` in the background. Return the job to the script, which passes it to `watch`."""
        return self._run.jobs.start(work)

    def _objection(self, real: Path) -> str | None:
        if any(real.is_relative_to(folder) for folder in self._run.installed):
            return "sample_is_read_only"
        opened = (Path(path).resolve() for path in self.paths)
        if not any(real.is_relative_to(_whole_mod(path)) for path in opened):
            return "outside_the_workspace"
        return None

    def _speaking(self, lang: str) -> Studio:
        return replace(self, lang=lang)


def _whole_mod(path: Path) -> Path:
    """A manifest stands for its mod."""
    return path.parent if path.name.lower() == "mod.toml" else path


def _watched(path: Path, is_export: bool) -> list[Path]:
    """A game's export can hold a million files, of which drops need two folders."""
    with suppress(OSError):
        parts = [part for part in path.iterdir() if part.name.lower() in ("etc", "list")] if is_export else []
        if any(part.name.lower() == "etc" for part in parts):
            return parts
    return [_whole_mod(path)]


def _stamps(opened: Path) -> Iterator[tuple[str, int, int, int]]:
    # Asking the disk at each request, unlike a watcher, is never late and survives a replaced folder.
    files = [opened]
    for folder, folders, names in os.walk(opened):
        folders[:] = [name for name in folders if not name.startswith(".") and name not in _UNWATCHED]
        linked = (Path(folder, name) for name in folders if Path(folder, name).is_symlink())
        for link in linked:
            files += link.rglob("*") if (link / "mod.toml").is_file() else ()
        files += (Path(folder, name) for name in names if not name.startswith("."))
    for file in files:
        with suppress(OSError):
            if file.is_file():
                status = file.stat()
                yield str(file), status.st_mtime_ns, status.st_size, status.st_ino
