"""`--format sarif`: a SARIF 2.1.0 log."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import quote

from .._diagnostics.findings import Diagnostic
from .._diagnostics.messages import Messages
from .._load.discover import MANIFEST
from .._plugins.manager import KERNEL
from ._ci_paths import Workspace
from ._options import LoadRequest, language, shared_state
from ._output import inert

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"


def sarif_log(diagnostics: Sequence[Diagnostic]) -> dict[str, Any]:
    workspace = Workspace()
    codes = sorted({diagnostic.code for diagnostic in diagnostics})
    catalogues = shared_state().get("request", LoadRequest())._game_plugins().codes
    rules = [_rule(code, catalogues.get(code)) for code in codes]
    driver = {"name": "Modwright", "version": version(KERNEL), "rules": rules}
    results = [_result(diagnostic, codes.index(diagnostic.code), workspace) for diagnostic in diagnostics]
    run = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(code: str, catalogue: Messages | None) -> dict[str, Any]:
    if not catalogue:
        return {"id": code}
    explanation = catalogue.explanation(code).render(language())
    severity = catalogue.severity(code)
    summary = _message(explanation.partition("\n\n")[0].replace("\n", " "))
    return {
        "id": code,
        "shortDescription": summary,
        "fullDescription": summary,
        "help": _message(explanation),
        "defaultConfiguration": {"level": "warning" if severity == "warning" else "error"},
        "properties": {"tags": [severity]},
    }


def _result(diagnostic: Diagnostic, rule_index: int, workspace: Workspace) -> dict[str, Any]:
    lines = [diagnostic.message, *(note.message for note in diagnostic.notes if not note.file)]
    if diagnostic.file and (located := workspace.locate(diagnostic.file)).member:
        lines.append(f"--> {located.label(diagnostic)}")
    result = {
        "ruleId": diagnostic.code,
        "ruleIndex": rule_index,
        "level": diagnostic.severity,
        "message": _message("\n".join(inert(line) for line in (*lines, diagnostic.help) if line)),
        "locations": [_location(_placed(diagnostic), workspace)],
        "relatedLocations": [
            {"id": number, "message": _message(inert(note.message)), **_location(note, workspace)}
            for number, note in enumerate(diagnostic.notes, 1)
            if note.file
        ],
        "properties": {"mod": diagnostic.mod} if diagnostic.mod else {},
    }
    return {key: value for key, value in result.items() if value not in ([], {})}


def _placed(diagnostic: Diagnostic) -> Diagnostic:
    """GitHub refuses a whole log if one result has no location, so such a one goes on the mod under test."""
    for part in (diagnostic, *diagnostic.notes):
        if part.file:
            return part
    subject = shared_state().get("subject", Path())
    manifest = subject / MANIFEST
    return replace(diagnostic, file=str(manifest if manifest.is_file() else subject))


def _location(diagnostic: Diagnostic, workspace: Workspace) -> dict[str, Any]:
    path, member = workspace.locate(diagnostic.file or "")
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix(), errors="surrogateescape")
    # GitHub needs a line, also for a whole file.
    region = {"startLine": 1}
    if diagnostic.line and not member:
        given = {
            "startLine": diagnostic.line,
            "startColumn": diagnostic.column,
            "endColumn": diagnostic.end_column,
        }
        region = {key: value for key, value in given.items() if value}
    return {"physicalLocation": {"artifactLocation": {"uri": uri}, "region": region}}


def _message(text: str) -> dict[str, str]:
    """In SARIF, `{0}` is a placeholder and `[text](target)` a link."""
    if "](" in text:
        text = re.sub(r"[\\\[\]]", r"\\\g<0>", text)
    return {"text": text.replace("{", "{{").replace("}", "}}")}
