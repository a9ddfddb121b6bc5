"""From what the loader found to what each file's margin shows."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

from lsprotocol import types

from modwright import Diagnostic, Finding, Refusal
from modwright.files import diagnose, read_model, read_toml
from modwright_author import scenario_model

from .document import Document
from .modfile import ModFile
from .project import Project
from .session import Session, file_of

_MOST_IN_A_FILE = 1000
_SEVERITIES = {"error": types.DiagnosticSeverity.Error, "warning": types.DiagnosticSeverity.Warning}


class Report:
    """The diagnostics of every file, as they are now."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.by_uri: dict[str, list[types.Diagnostic]] = {}
        self.homeless: list[str] = []
        """The messages that no file could take."""
        self._document = cache(session.document)

    def gather(self) -> None:
        session = self.session
        session.refresh()
        opened = [file for each in session.documents.values() for file in [session.file(each.uri)] if file]
        seen: set[Diagnostic] = set()
        for project, found in self._all(opened):
            if found in seen:
                continue
            seen.add(found)
            document = self._home_of(found)
            if document:
                self._add(document, self.translated(found))
                continue
            # A fault in a zip or a plugin stops these files from loading too.
            hosts = [file.document for file in opened if file.project is project]
            for host in hosts:
                self._add(host, self.translated(found))
            self.homeless += [] if hosts else [str(found)]

    def _all(self, opened: list[ModFile]) -> Iterator[tuple[Project | None, Diagnostic]]:
        yield from ((None, found) for found in self.session.refusals)
        for project in self.session.projects.values():
            yield from ((project, found) for found in project.diagnostics)
        for file in opened:
            yield from ((file.project, found) for found in scenario_faults(file))

    def _add(self, document: Document, diagnostic: types.Diagnostic) -> None:
        listed = self.by_uri.setdefault(document.uri, [])
        if len(listed) < _MOST_IN_A_FILE:
            listed.append(diagnostic)

    def _home_of(self, found: Diagnostic) -> Document | None:
        path = file_of(found.place) if found.place else None
        return self._document(path) if path else None

    def translated(self, found: Diagnostic) -> types.Diagnostic:
        document = self._home_of(found)
        lines = [found.message if document else _with_place(found), found.help]
        related = []
        for note in found.notes:
            other = self._home_of(note)
            if other:
                location = types.Location(other.uri, range_of(note, other))
                related.append(types.DiagnosticRelatedInformation(location, note.message))
            else:
                lines.append(_with_place(note))
        return types.Diagnostic(
            range=range_of(found, document),
            message="\n".join(filter(None, lines)),
            severity=_SEVERITIES[found.severity],
            code=found.code,
            source="modwright",
            related_information=related or None,
        )


def range_of(found: Diagnostic, document: Document | None) -> types.Range:
    if document and found.line and found.column:
        return document.columns(found.line, found.column, found.end_column or found.column)
    return types.Range(types.Position(0, 0), types.Position(0, 0))


def scenario_faults(file: ModFile) -> list[Diagnostic]:
    """Of its syntax, keys and types. Playing it is for `modwright test`."""
    if file.role != "scenario" or not file.project.is_loaded:
        return []
    findings: list[Finding] = []
    try:
        data = file.document.text.encode(errors="surrogatepass")
        source, table = read_toml(data, file.document.path.as_posix(), file.mod_id)
        source.disk = file.document.path
        read_model(scenario_model(file.content), table, source.toml, findings)
    except Refusal as refusal:
        findings = refusal.findings
    return diagnose(findings, file.lang)


def _with_place(found: Diagnostic) -> str:
    where = ":".join(str(part) for part in (found.file, found.line) if part)
    return f"{where}: {found.message}" if where else found.message
