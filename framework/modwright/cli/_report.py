"""Diagnostics, as text, JSON, GitHub annotations or SARIF."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence

from .._diagnostics.findings import Diagnostic
from .._diagnostics.messages import messages
from ._output import echo, inert, print_json, styled, width

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan"}
_WIDEST_SOURCE = 140
_MOST_ALIKE = {"error": 50, "warning": 10, "note": 10}


def print_diagnostics(
    diagnostics: Sequence[Diagnostic],
    output_format: str = "text",
    *,
    strict: bool = False,
    err: bool = False,
    extra: dict[str, object] | None = None,
) -> bool:
    """Print diagnostics as `text`, `json`, `github` or `sarif`, and return whether they pass.

    `err` sends text to stderr. `extra` adds keys to the JSON.
    """
    failing = ("error", "warning") if strict else ("error",)
    ok = not any(diagnostic.severity in failing for diagnostic in diagnostics)
    if output_format == "json":
        print_json(
            {"ok": ok, "diagnostics": [diagnostic.to_json() for diagnostic in diagnostics], **(extra or {})}
        )
    elif output_format == "sarif":
        from ._sarif import sarif_log

        print_json(sarif_log(diagnostics))
    elif output_format == "github":
        from ._github import print_annotations

        print_annotations(diagnostics)
    elif diagnostics:
        echo("\n".join(_folded(diagnostics)), err=err)
    return ok


def _folded(diagnostics: Sequence[Diagnostic]) -> Iterator[str]:
    """So that hundreds of one kind do not bury the rest."""
    seen: Counter[tuple[str, str]] = Counter()
    for diagnostic in diagnostics:
        seen[kind := (diagnostic.severity, diagnostic.code)] += 1
        if seen[kind] <= _MOST_ALIKE[diagnostic.severity]:
            yield from _text(diagnostic)
    for (severity, code), count in seen.items():
        if count > _MOST_ALIKE[severity]:
            yield inert(messages.text("folded", count=count - _MOST_ALIKE[severity], code=code)) + "\n"


def _text(diagnostic: Diagnostic) -> Iterator[str]:
    gutter = " " * max(len(str(part.line or "")) for part in (diagnostic, *diagnostic.notes))
    for part in (diagnostic, *diagnostic.notes):
        colour = _COLOURS[part.severity]
        label = inert(messages.text(f"severity.{part.severity}"))
        if part is diagnostic and part.code != "refused":
            label += f"[{part.code}]"
        yield f"{styled(label, fg=colour, bold=True)}: {styled(inert(part.message), bold=part is diagnostic)}"
        if part.file:
            where = ":".join(str(piece) for piece in (part.file, part.line, part.column) if piece)
            yield f"{gutter}--> {inert(where)}" + (f" ({inert(part.mod)})" if part.mod else "")
        if part.source_line and part.column:
            before, marked, after = _excerpt(
                part.source_line, part.column, part.end_column or part.column + 1
            )
            yield f"{part.line:>{len(gutter)}} | {inert(before + marked + after)}"
            carets = styled("^" * max(width(marked), 1), fg=colour, bold=True)
            yield f"{gutter} | {' ' * width(before)}{carets}"
    if diagnostic.help:
        yield f"{gutter} = {styled(inert(messages.text('help')), bold=True)}: {inert(diagnostic.help)}"
    yield ""


def _excerpt(line: str, column: int, end_column: int) -> tuple[str, str, str]:
    """The text before, at and after a place, cut to fit a screen."""
    before, marked, after = line[: column - 1], line[column - 1 : end_column - 1], line[end_column - 1 :]
    if len(line) > _WIDEST_SOURCE:
        side = _WIDEST_SOURCE // 3
        before = "..." + before[-side:] if len(before) > side else before
        marked, rest = marked[:side], marked[side:] + after
        after = rest[:side] + "..." if len(rest) > side else rest
    before, marked, after = (inert(part.replace("\t", "    ")) for part in (before, marked, after))
    return before, marked, after
