"""The fixes of `check --fix`, as edits."""

from __future__ import annotations

from collections.abc import Iterator

from lsprotocol import types

from modwright import Diagnostic
from modwright.cli import apply_fixes
from modwright.files import TomlFile

from .diagnostics import range_of, scenario_faults
from .document import identity
from .modfile import ModFile
from .wording import messages

_MOST_PASSES = 10
_MOST_OFFERS = 20


def quick_fixes(file: ModFile, within: types.Range) -> Iterator[tuple[str, Diagnostic, str]]:
    """For each fixable fault on these lines: a title, the fault, and the file's text without it."""
    document = file.document
    near = [
        found
        for found in _faults(file)
        if within.start.line <= range_of(found, document).start.line <= within.end.line
    ]
    for found in near[:_MOST_OFFERS]:
        text = _fixed(file, document.text, [found])
        if text != document.text:
            yield _title(file, found, text), found, text


def count_fixable(file: ModFile) -> int:
    """Of the lines that one pass changes."""
    return len(file.document.edits_to(_fixed(file, file.document.text, _faults(file))))


def fix_all(file: ModFile) -> str:
    """The text once nothing certain is left. One fix often uncovers the next."""
    document, project = file.document, file.project
    text = _fixed(file, document.text, _faults(file))
    if text == document.text or file.role == "scenario":
        return text
    try:
        for _ in range(_MOST_PASSES):
            project.set_text(document.path, text)
            project.refresh()
            before, text = text, _fixed(file, text, _faults(file))
            if text == before:
                break
    finally:
        project.set_text(document.path, document.source)
        project.refresh()
    return text


def _faults(file: ModFile) -> list[Diagnostic]:
    here, name = identity(file.document.path), file.document.path.name.casefold()
    faults = scenario_faults(file)
    for found in file.project.diagnostics:
        disk = found.place.file.disk if found.place else None
        if disk and disk.name.casefold() == name and identity(disk) == here:
            faults.append(found)
    return faults


def _fixed(file: ModFile, text: str, faults: list[Diagnostic]) -> str:
    if not file.outline.is_valid and text == file.document.text:
        faults = [found for found in faults if found.code == "syntax-error"]
    return apply_fixes(TomlFile(file.document.path, None, text), faults).text


def _title(file: ModFile, found: Diagnostic, text: str) -> str:
    """It shows the word that takes the place of the marked one."""
    number = (found.line or 1) - 1
    old_line, new_line = file.document.text.split("\n")[number], text.split("\n")[number]
    start, end = (found.column or 1) - 1, (found.end_column or 1) - 1
    before, after = old_line[:start], old_line[end:]
    is_within = new_line.startswith(before) and new_line.endswith(after) and new_line != old_line
    new = new_line[start : len(new_line) - len(after)] if is_within else new_line.strip()
    return messages.text("fix.one", new=new).render(file.lang)
