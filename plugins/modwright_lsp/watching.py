"""Noticing changes on the disk. Not every editor tells its servers of them."""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable
from pathlib import Path

import watchfiles

_log = logging.getLogger(__name__)


class Watcher:
    """It calls `on_change` from threads of its own."""

    def __init__(self, on_change: Callable[[], object]) -> None:
        self._on_change = on_change
        self._folders: set[tuple[Path, bool]] = set()
        self._stop = threading.Event()
        self._threads: list[threading.Thread] = []

    def watch(self, folders: set[tuple[Path, bool]]) -> None:
        """In place of the earlier ones: each folder, and whether to look below it."""
        if folders == self._folders:
            return
        self._stop.set()
        self._folders, self._stop = folders, threading.Event()
        self._threads = [thread for thread in self._threads if thread.is_alive()]
        for is_deep in (True, False):
            paths = [path for path, deep in folders if deep == is_deep and path.is_dir()]
            if paths:
                self._threads.append(threading.Thread(target=self._run, args=(paths, is_deep, self._stop)))
                self._threads[-1].start()

    def close(self) -> None:
        self._stop.set()
        for thread in self._threads:
            thread.join()

    def _run(self, paths: list[Path], is_deep: bool, stop: threading.Event) -> None:
        def matters(_: watchfiles.Change, name: str) -> bool:
            below = [Path(name).relative_to(path).parts for path in paths if Path(name).is_relative_to(path)]
            # Editors keep their swap files and backups beside the file.
            return not below or not any(part.startswith(".") or part.endswith("~") for part in below[0])

        changes = watchfiles.watch(
            *paths,
            watch_filter=matters,
            recursive=is_deep,
            stop_event=stop,
            rust_timeout=200,
            yield_on_timeout=True,
            ignore_permission_denied=True,
        )
        try:
            # The first timeout shows that it is running, so a save before that is not lost.
            for index, changed in enumerate(changes):
                if changed or not index:
                    self._on_change()
        except (OSError, RuntimeError) as error:
            _log.warning("cannot watch %s: %s", paths[0], error)
