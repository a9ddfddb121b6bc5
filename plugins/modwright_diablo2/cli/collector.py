"""Sparing a command the time of Python's cycle collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """For a command that computes once and ends. What it builds lives on, so collecting only costs time.

    This is process-wide, so it is for commands and never for `Game`.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
