"""`check --watch`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

import watchfiles

from .._load.files import is_clutter
from ._subject import mod_root


def on_each_change(paths: Sequence[str], run: Callable[[], object]) -> None:
    """Call `run` now and after each change under the paths, until Ctrl+C."""
    roots = [mod_root(path).resolve() for path in paths]

    def matters(_: watchfiles.Change, name: str) -> bool:
        below = [Path(name).relative_to(root).parts for root in roots if Path(name).is_relative_to(root)]
        return any(not any(is_clutter(part) or part.endswith("~") for part in parts) for parts in below)

    # Saving replaces a file, and a watch on the old one would see nothing more.
    folders = {root if root.is_dir() else root.parent for root in roots}
    # The first timeout shows that the watcher is running, so a save during the first check is not lost.
    changes = watchfiles.watch(
        *folders,
        watch_filter=matters,
        recursive=any(root.is_dir() for root in roots),
        rust_timeout=100,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    with suppress(KeyboardInterrupt):
        for index, changed in enumerate(changes):
            if changed or not index:
                run()
