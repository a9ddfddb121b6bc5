"""Where chunks are played when they leave this process."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from modwright import Refusal

from ..wording import messages
from .worker import Chunk, Done, load_and_play

CONNECT_SECONDS = 10
_MOST_WINDOWS_WORKERS = 61


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Pool:
    deaths = BrokenExecutor
    """What a future raises when its worker died."""

    def __init__(self, workers: int) -> None:
        self.workers = min(workers, _MOST_WINDOWS_WORKERS) if sys.platform == "win32" else workers
        self._executor = self._start()

    def _start(self) -> ProcessPoolExecutor:
        # A fork is unsafe under a server's threads, and Windows has none.
        return ProcessPoolExecutor(self.workers, multiprocessing.get_context("spawn"), _prepare_worker)

    def submit(self, chunk: Chunk) -> Future[Done]:
        try:
            with _interrupts_held():
                return self._executor.submit(load_and_play, chunk)
        except BrokenExecutor:
            self._executor.shutdown()
            self._executor = self._start()
            return self.submit(chunk)

    def close(self) -> None:
        with _interrupts_held():  # A second Ctrl-C in here would hang Python 3.11 as it exits.
            self._executor.shutdown(cancel_futures=True)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """A worker born in here inherits the hold, so a Ctrl-C cannot catch it starting up."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _prepare_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


class Cluster:
    def __init__(self, address: str) -> None:
        try:
            dask: Any = import_module("distributed")
        except ImportError:
            raise Refusal(messages.text("no_dask")) from None
        try:
            self._client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise Refusal(messages.text("no_scheduler", address=address, cause=str(error))) from None
        try:
            self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            self._client.close()
            raise Refusal(messages.text("no_workers", address=address)) from None
        self.workers: int = max(1, sum(self._client.nthreads().values()))
        self.deaths: type[Exception] = dask.KilledWorker
        self._executor = self._client.get_executor(pure=False)

    def submit(self, chunk: Chunk) -> Future[Done]:
        future: Future[Done] = self._executor.submit(load_and_play, chunk)
        return future

    def close(self) -> None:
        self._executor.shutdown(wait=False)
        self._client.close()


Engine = Pool | Cluster
