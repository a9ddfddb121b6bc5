"""`--format github`: workflow commands that become annotations on a pull request."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path

import click

from .._diagnostics.findings import Diagnostic
from .._diagnostics.messages import messages
from ._ci_paths import Workspace
from ._job_summary import append_summary
from ._output import inert

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def print_annotations(diagnostics: Sequence[Diagnostic]) -> None:
    workspace = Workspace()
    lines = [_annotation(diagnostic, workspace) for diagnostic in diagnostics]
    if lines:
        # The runner reads UTF-8, whatever the console's code page.
        click.echo("\n".join(lines).encode(errors="backslashreplace"))
        if summary := os.environ.get("GITHUB_STEP_SUMMARY"):
            append_summary(Path(summary), diagnostics, workspace)


def _annotation(diagnostic: Diagnostic, workspace: Workspace) -> str:
    properties: dict[str, object] = {}
    lines = [diagnostic.message]
    if diagnostic.file:
        located = workspace.locate(diagnostic.file)
        properties["file"] = inert(located.path.as_posix())
        if diagnostic.line and not located.member:
            properties |= {"line": diagnostic.line, "endLine": diagnostic.line}
            properties |= {"col": diagnostic.column, "endColumn": diagnostic.end_column}
        # The log shows an annotation's message but not its place.
        lines.append(f"--> {located.label(diagnostic)}")
    for note in diagnostic.notes:
        where = f" ({workspace.locate(note.file).label(note)})" if note.file else ""
        lines.append(f"{inert(messages.text('severity.note'))}: {note.message}{where}")
    if diagnostic.help:
        lines.append(f"{inert(messages.text('help'))}: {diagnostic.help}")
    properties["title"] = diagnostic.code
    listed = ",".join(
        f"{key}={str(value).translate(_IN_PROPERTY)}" for key, value in properties.items() if value
    )
    message = "\n".join(map(inert, lines)).translate(_IN_MESSAGE)
    level = "notice" if diagnostic.severity == "note" else diagnostic.severity
    return f"::{level} {listed}::{message}"
