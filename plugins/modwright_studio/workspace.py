"""The paths that the studio was opened on, and what a page may do with them."""

from __future__ import annotations

import hashlib
import os
import pkgutil
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.metadata import entry_points
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar, cast

import modwright
from modwright import Content, Mod, Plugins, Refusal, bundled_mods
from modwright.cli import LoadRequest

from .api import Studio
from .jobs import Jobs
from .page import Input
from .wording import messages

T = TypeVar("T")
StrPath = str | os.PathLike[str]

_UNWATCHED = ("__pycache__", "node_modules")


@dataclass
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    made_for: object = None
    value: Any = None


@dataclass(frozen=True, eq=False)
class Workspace(Studio):
    """The `Studio` that pages get."""

    plugins: Plugins
    request: LoadRequest
    inputs: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """The values of the plugins' flags, by name."""
    lang: str = "en"
    samples: bool = False
    jobs: Jobs = field(default_factory=Jobs)
    memory: dict[str, Any] = field(default_factory=dict)
    _slots: dict[tuple[str, str], _Slot] = field(default_factory=dict)

    def opened(self) -> Workspace:
        """With its paths checked; with none, turned to the bundled samples."""
        if missing := [path for path in self.paths if not Path(path).exists()]:
            raise Refusal(*(messages.text("no_such_path", path=path) for path in missing))
        if self.paths or not self.request.base:
            return self
        return replace(self, request=replace(self.request, mods=(str(bundled_mods()),)), samples=True)

    @property
    def paths(self) -> list[str]:
        paths = list(self.request.mods)
        for flag in self.flags():
            paths += self.given(flag.name) if flag.is_path else ()
        return [*paths, self.request.base] if isinstance(self.request.base, str) else paths

    def flags(self) -> list[Input]:
        """The inputs that were given."""
        return [flag for flag in self.plugins.gather("register_studio_inputs") if self.given(flag.name)]

    def given(self, name: str) -> tuple[str, ...]:
        return self.inputs.get(name, ())

    def parts(self, page: str) -> dict[str, Any]:
        parts = [part for part in self.plugins.gather("register_studio_parts") if part.page == page]
        parts.sort(key=lambda part: (part.order, part.name))
        return {part.name: pkgutil.resolve_name(part.value) for part in parts}

    def content(self) -> Content:
        return self.cached("content", lambda: self.load(self.request.mods, on_error="skip"))

    def load(self, paths: Iterable[StrPath], **options: Any) -> Content:
        return modwright.load(paths, **self._settings(), **options)

    def reloader(self, paths: Iterable[StrPath]) -> modwright.Workspace:
        return modwright.Workspace(paths, **self._settings())

    def mod_list(self) -> modwright.ModList:
        arguments = self._settings()
        return modwright.ModList(arguments.pop("mod_list"), self.request.mods, **arguments)

    def _settings(self) -> dict[str, Any]:
        options = {flag.loader: self.given(flag.name) for flag in self.flags() if flag.loader}
        request = self.request
        chosen = {"base": request.base, "plugins": request.plugin_names, "mod_list": request.mod_list}
        return {**chosen, "lang": self.lang, "options": options}

    def cached(self, name: str, make: Callable[[], T], *question: object) -> T:
        slot = self._slots.setdefault((name, self.lang), _Slot())
        with slot.lock:
            if slot.made_for != (now := (self.revision(), question)):
                slot.value, slot.made_for = make(), now
            return cast(T, slot.value)

    def revision(self) -> str:
        watched = {path: [_whole_mod(Path(path))] for path in self.paths}
        for flag in self.flags():
            if flag.watched:
                watched |= {path: flag.watched(Path(path)) for path in self.given(flag.name)}
        if self.request.mod_list:
            watched[self.request.mod_list] = [Path(self.request.mod_list)]
        stamps = sorted(stamp for part in chain(*watched.values()) for stamp in _stamps(part))
        return hashlib.sha256(ascii(stamps).encode()).hexdigest()[:16]

    def writable(self, path: StrPath) -> Path:
        if objection := self._objection(Path(path).resolve()):
            raise Refusal(messages.text(objection, path=os.fspath(path)))
        return Path(path)

    def can_write(self, path: StrPath | None) -> bool:
        return path is not None and self._objection(Path(path).resolve()) is None

    def _objection(self, real: Path) -> str | None:
        if any(map(real.is_relative_to, _installed())):
            return "sample_is_read_only"
        if not any(real.is_relative_to(_whole_mod(Path(path).resolve())) for path in self.paths):
            return "outside_the_workspace"
        return None


def paths_of(mods: Iterable[Mod]) -> list[str]:
    """The paths that load these mods again."""
    return [str(mod.root.disk or mod.root.archive) for mod in mods if mod.id != "base"]


@cache
def _installed() -> list[Path]:
    """The folders of the bundled mods and of every plugin, with their samples."""
    specs = (find_spec(point.module.partition(".")[0]) for point in entry_points(group="modwright"))
    folders = [folder for spec in specs if spec for folder in spec.submodule_search_locations or ()]
    return [Path(folder).resolve() for folder in (str(bundled_mods()), *folders)]


def _whole_mod(path: Path) -> Path:
    """A manifest stands for its mod."""
    return path.parent if path.name.lower() == "mod.toml" else path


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
