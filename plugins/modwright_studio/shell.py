"""What the frame round every page asks of the server."""

from __future__ import annotations

from typing import Any

from modwright import Text

from .api import Api
from .pictures import data_url
from .replies import explain
from .workspace import Workspace

api = Api()

_LONGEST_WAIT = 0.25


@api.read
def revision(studio: Workspace) -> str:
    return studio.revision()


@api.read
def explanation(studio: Workspace, code: str) -> Text | str:
    catalogue = studio.plugins.codes.get(code)
    return catalogue.explanation(code) if catalogue else ""


@api.read
def watch(studio: Workspace, job: str) -> dict[str, Any]:
    """It waits a moment for the end, so that a short job shows no progress bar and a page need not pause."""
    found = studio.jobs.find(job)
    found.thread.join(_LONGEST_WAIT)
    # The state is read first: it is set last.
    status = {"state": found.state, "done": found.done, "total": found.total}
    return status | {"diagnostics": found.error and explain(found.error, studio.lang)[1]}


@api.write
def cancel(studio: Workspace, job: str) -> None:
    studio.jobs.find(job).cancelled = True


@api.read
def picture(studio: Workspace, name: str) -> str | None:
    return data_url(studio.content(), name)
