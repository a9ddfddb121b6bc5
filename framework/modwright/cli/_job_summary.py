"""GitHub shows ten annotations of a kind for each step, so the job's summary page lists them all."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from .._diagnostics.findings import Diagnostic
from ._ci_paths import Workspace
from ._output import inert
from ._wording import wording

# GitHub drops the whole of a step's summary if it passes 1 MiB. The rest is room for closing lines.
_MOST_BYTES = 2**20 - 4096


def append_summary(path: Path, diagnostics: Sequence[Diagnostic], workspace: Workspace) -> None:
    errors = [found for found in diagnostics if found.severity == "error"]
    warnings = [found for found in diagnostics if found.severity == "warning"]
    notices = [found for found in diagnostics if found.severity == "note"]
    heading = inert(wording.text("summary", errors=len(errors), warnings=len(warnings)))
    with path.open("ab") as summary:
        # In a code block nothing is markup, and no line of an entry can end it: each starts with our text.
        summary.write(f"### {heading}\n\n```text\n".encode())
        left = len(diagnostics)
        for diagnostic in errors + notices + warnings:
            entry = _entry(diagnostic, workspace).encode(errors="backslashreplace")
            if summary.tell() + len(entry) > _MOST_BYTES:
                break
            summary.write(entry)
            left -= 1
        summary.write(b"```\n\n")
        if left:
            summary.write(f"{inert(wording.text('summary_cut', count=left))}\n\n".encode())


def _entry(diagnostic: Diagnostic, workspace: Workspace) -> str:
    lines = [f"{diagnostic.severity}[{diagnostic.code}]: {diagnostic.message}"]
    if diagnostic.file:
        lines.append(f"  --> {workspace.locate(diagnostic.file).label(diagnostic)}")
    for note in diagnostic.notes:
        where = f" ({workspace.locate(note.file).label(note)})" if note.file else ""
        lines.append(f"  - {note.message}{where}")
    if diagnostic.help:
        lines.append(f"  = {diagnostic.help}")
    return "".join(f"{inert(line)}\n" for line in lines)
