"""What a check reports (Finding), and what its reader gets (Diagnostic)."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count
from typing import Any, Literal, NamedTuple

from .source import Place
from .suggest import nearest
from .text import Text, render

Severity = Literal["error", "warning"]
MAX_FINDINGS = 10_000
_MOST_SUGGESTIONS = 50
_FEW_CANDIDATES = 100


class Note(NamedTuple):
    """A second place that explains a finding."""

    text: Text
    place: Place | None = None


class Fix(NamedTuple):
    """A fix that is certain: the new value, or the new name if the finding points at a key."""

    value: object


@dataclass(frozen=True, slots=True)
class Finding:
    """A fault, not yet in any language. Made by `Messages.finding`."""

    code: str
    severity: Severity
    message: Text
    help: Text
    place: Place | None
    notes: tuple[Note, ...] = ()
    _fix: Fix | None = None
    _near: Collection[str] = ()
    variant: str = ""

    @property
    def mod(self) -> str | None:
        """The mod that must change."""
        return self.place.file.mod if self.place else None

    def _cause(self) -> object:
        for_any_entry = Text(self.message._template, {**(self.message.values or {}), "id": ""})
        return self.variant, self.place, for_any_entry.render()


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """A fault as its reader sees it. Lines and columns count characters from 1."""

    code: str
    severity: Severity | Literal["note"]
    mod: str | None
    file: str | None
    line: int | None
    column: int | None
    message: str
    help: str = ""
    end_column: int | None = None
    """One past the last character."""
    source_line: str | None = None
    notes: tuple[Diagnostic, ...] = ()
    allowed: str | None = None
    """The mod's reason, if it allows this warning."""
    place: Place | None = field(default=None, repr=False, compare=False)
    _fix: Fix | None = field(default=None, repr=False, compare=False)

    @property
    def _may_be_fixable(self) -> bool:
        """Whether a syntax error is only mistyped punctuation shows when that is retyped."""
        return self._fix is not None or self.code == "syntax-error"

    def to_json(self) -> dict[str, Any]:
        """The form that `--format json` prints."""
        where = ("mod", "file", "line", "column", "end_column", "message")
        data = {key: getattr(self, key) for key in ("code", "severity", *where, "help")}
        data["notes"] = [{key: getattr(note, key) for key in where} for note in self.notes]
        return data if self.allowed is None else {**data, "allowed": self.allowed}

    def __str__(self) -> str:
        where = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        return f"{where}{': ' if where else ''}{self.severity}[{self.code}]: {self.message}"


class ModwrightError(Exception):
    """The base of every exception that Modwright and its plugins raise on purpose."""


class LoadError(ModwrightError):
    """The mods cannot be loaded. `diagnostics` holds every error and warning."""

    def __init__(self, diagnostics: Sequence[Diagnostic], allowed: Sequence[Diagnostic] = ()) -> None:
        super().__init__(diagnostics)
        self.diagnostics = tuple(diagnostics)
        self.allowed = tuple(allowed)

    def __str__(self) -> str:
        return "\n".join(str(d) for d in self.diagnostics if d.severity == "error")

    @cached_property
    def __notes__(self) -> list[str]:  # type: ignore[override]
        return _first_help(self.diagnostics)


class Refusal(ModwrightError):
    """A request that cannot be met, for a reason its user can fix. The command line exits with 1."""

    def __init__(self, *reasons: Finding | Text | str) -> None:
        super().__init__(*reasons)
        self.reasons = reasons

    @property
    def findings(self) -> list[Finding]:
        """The reasons that have a code and a place."""
        return [reason for reason in self.reasons if isinstance(reason, Finding)]

    @property
    def reason(self) -> str:
        """The first reason's `code.variant`, for programs that tell refusals apart."""
        return self.findings[0].variant if self.findings else "refused"

    def diagnostics(self, lang: str = "en") -> list[Diagnostic]:
        """Every reason; plain text gets the code `refused`."""
        texts = [render(reason, lang) for reason in self.reasons if not isinstance(reason, Finding)]
        plain = [Diagnostic("refused", "error", None, None, None, None, text) for text in texts]
        return plain + diagnose(self.findings, lang)

    def render(self, lang: str = "en") -> str:
        """The reasons, one on a line."""
        return "\n".join(str(d) if d.file else d.message for d in self.diagnostics(lang))

    def __str__(self) -> str:
        return self.render()

    @cached_property
    def __notes__(self) -> list[str]:  # type: ignore[override]
        return _first_help(self.diagnostics())


def _first_help(diagnostics: Iterable[Diagnostic]) -> list[str]:
    """Python prints an exception's notes below its traceback, where a game's developer reads them."""
    return [found.help for found in diagnostics if found.severity == "error" and found.help][:1]


def errors_among(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == "error"]


def diagnose(findings: Iterable[Finding], lang: str = "en") -> list[Diagnostic]:
    """Put findings into words and lines, one for each root cause, in file order."""
    from .messages import messages

    causes: dict[object, Finding] = {}
    kept: Counter[tuple[str | None, Severity]] = Counter()
    for finding in findings:
        group = finding.mod, finding.severity
        if kept[group] > MAX_FINDINGS:
            continue
        cause = finding._cause()
        if cause not in causes:
            kept[group] += 1
            if kept[group] > MAX_FINDINGS:
                last = messages.finding("limit-exceeded.findings", finding.place, limit=MAX_FINDINGS)
                finding = replace(last, severity=finding.severity)
            causes[cause] = finding
    diagnostics = []
    searches = count()
    for finding in sorted(causes.values(), key=lambda finding: finding.severity != "error"):
        advice = finding.help.render(lang)
        # Comparing each of thousands of misspellings with thousands of ids would take minutes.
        if finding._near and (len(finding._near) < _FEW_CANDIDATES or next(searches) < _MOST_SUGGESTIONS):
            name = str((finding.message.values or {})["name"])
            guess = nearest(name, finding._near)
            if guess and guess != name:
                advice = messages.text("did_you_mean", name=guess, advice=finding.help).render(lang).strip()
        notes = tuple(_at(n.place, finding.code, "note", n.text.render(lang)) for n in finding.notes)
        message = finding.message.render(lang)
        extra = {"help": advice, "notes": notes, "_fix": finding._fix}
        diagnostics.append(_at(finding.place, finding.code, finding.severity, message, **extra))
    return sorted(diagnostics, key=lambda d: (d.file or "", d.line or 0, d.column or 0, d.code, d.message))


def _at(
    place: Place | None, code: str, severity: Severity | Literal["note"], message: str, **extra: Any
) -> Diagnostic:
    if place is None:
        return Diagnostic(code, severity, None, None, None, None, message, **extra)
    file = place.file
    line = column = None
    position = place.locate()
    if position:
        line, column, length = position
        extra |= {"end_column": column + length, "source_line": file.line(line) or None}
    return Diagnostic(code, severity, file.mod, file.path, line, column, message, place=place, **extra)
