"""Long work, which a page watches and may cancel. It runs on while the page is closed or reloaded."""

from __future__ import annotations

import secrets
import threading
from collections.abc import Callable
from typing import Any

from modwright import Refusal

from .wording import messages

_KEPT = 20


class _Cancelled(BaseException):
    """Unwinds a job. Like KeyboardInterrupt, it passes `except Exception`."""


class Job:
    """Long work in a thread of its own, which `studio.jobs.start` hands to the function that does it."""

    def __init__(self, page: str, work: Callable[[Job], object], about: object = None) -> None:
        self.id, self.page, self.about = secrets.token_hex(6), page, about
        self.state = "running"
        self.done, self.total = 0, 0
        self.cancelled = False
        self.result: Any = None
        self.error: Exception | None = None
        self.thread = threading.Thread(target=self._run, args=(work,), daemon=True)
        self.thread.start()

    def progress(self, done: int, total: int) -> None:
        """Report how far the work is. Once it is cancelled, this does not return."""
        if self.cancelled:
            raise _Cancelled
        self.done, self.total = done, total

    def _run(self, work: Callable[[Job], object]) -> None:
        try:
            self.result, self.state = work(self), "done"
        except _Cancelled:
            self.state = "cancelled"
        except Exception as error:
            self.error, self.state = (None, "cancelled") if self.cancelled else (error, "failed")


class Jobs:
    """The running jobs, and each page's latest finished ones."""

    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}

    def start(self, page: str, work: Callable[[Job], object], about: object = None) -> str:
        """Gives the job's id: that of a running one with the same `about`, if there is one.

        Call it from an `api.write` function, since those run one at a time.
        """
        jobs = self.of(page)
        for job in jobs:
            if about is not None and (job.about, job.state, job.cancelled) == (about, "running", False):
                return job.id
        # Counted apart, so that runs which came to nothing push out no result.
        for states in (("done",), ("cancelled", "failed")):
            for job in [job for job in jobs if job.state in states][: 1 - _KEPT]:
                del self._jobs[job.id]
        job = Job(page, work, about)
        self._jobs[job.id] = job
        return job.id

    def of(self, page: str) -> list[Job]:
        """A page's jobs, oldest first."""
        return [job for job in list(self._jobs.values()) if job.page == page]

    def find(self, job_id: str) -> Job:
        if job := self._jobs.get(job_id):
            return job
        raise Refusal(messages.text("no_job"))

    def result(self, page: str, job_id: str) -> Any:
        job = self.find(job_id)
        if (job.page, job.state) != (page, "done"):
            raise Refusal(messages.text("no_job"))
        return job.result

    def stop(self) -> None:
        """Cancel them all, and give each a moment to close its worker processes."""
        jobs = list(self._jobs.values())
        for job in jobs:
            job.cancelled = True
        for job in jobs:
            job.thread.join(5)
