"""Long work, which a page watches and may cancel."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Callable

_KEPT = 20


class Cancelled(BaseException):
    """Unwinds a job. Like KeyboardInterrupt, it passes `except Exception`."""


class Job:
    """Work that runs on while its page is closed or reloaded. Made by `Studio.start`."""

    def __init__(self) -> None:
        self.id = secrets.token_hex(6)
        self.state = "running"
        self.done, self.total = 0, 0
        self.result: object = None
        self.error: Exception | None = None
        self._cancelled = threading.Event()

    @property
    def cancelled(self) -> bool:
        """Whether the user has asked it to stop. Whatever it raises after that counts as stopping."""
        return self._cancelled.is_set()

    def progress(self, done: int, total: int) -> None:
        """Report how far the work is. If the user has cancelled it, this does not return."""
        if self.cancelled:
            raise Cancelled
        self.done, self.total = done, total

    def cancel(self) -> None:
        """Stop the work at its next report."""
        self._cancelled.set()

    def _run(self, work: Callable[[Job], object]) -> None:
        try:
            self.result, self.state = work(self), "done"
        except Cancelled:
            self.state = "cancelled"
        except Exception as error:
            self.error, self.state = (None, "cancelled") if self.cancelled else (error, "failed")


class Jobs:
    """The running jobs, and the latest finished ones."""

    def __init__(self) -> None:
        self._jobs: dict[str, tuple[Job, threading.Thread]] = {}
        self._lock = threading.Lock()

    def start(self, work: Callable[[Job], object]) -> Job:
        job = Job()
        thread = threading.Thread(target=job._run, args=(work,), daemon=True)
        with self._lock:
            finished = [name for name, (old, _) in self._jobs.items() if old.state != "running"]
            for name in finished[:-_KEPT]:
                del self._jobs[name]
            self._jobs[job.id] = job, thread
            thread.start()
        return job

    def get(self, job_id: str) -> Job | None:
        return self._jobs.get(job_id, (None,))[0]

    def stop(self) -> None:
        """Cancel them all, and give each a moment to close its worker processes."""
        with self._lock:
            for job, _ in self._jobs.values():
                job.cancel()
            for _, thread in self._jobs.values():
                thread.join(5)
