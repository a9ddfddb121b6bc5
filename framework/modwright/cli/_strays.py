"""Content that lies beside the mods under review, where no load reads it."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path

from .._diagnostics.findings import Finding, Refusal, diagnose
from .._diagnostics.messages import messages
from .._diagnostics.source import SourceFile
from .._load.discover import is_content_name, is_hidden_txt, real_path
from .._load.files import is_clutter
from .._toml.reading import MAX_FILE_BYTES, read_toml
from ._options import language
from ._subject import Report, Subject


def with_strays(subject: Subject, report: Report) -> Report:
    """Add a warning for each such file. A folder that holds content and no mod is an error already."""
    if report.content is None:
        return report
    keys = {"patch", *report.content.kinds}
    files = (file for folder in sorted(_folders_around_mods(subject)) for file in _toml_files(folder))
    mod_list = subject.request.mod_list and real_path(subject.request.mod_list)
    found = [_finding(file) for file in files if real_path(file) != mod_list and _may_be_content(file, keys)]
    return replace(report, diagnostics=report.diagnostics + diagnose(found, language()))


def _folders_around_mods(subject: Subject) -> set[Path]:
    """From each path under review down to its mods."""
    given = [Path(path) for path in subject.paths or subject.request.mods]
    around = {folder for mod in subject.own for folder in Path(mod.path).parents}
    inside = {folder for folder in around if any(map(folder.is_relative_to, given))}
    # By real path, since two of the given paths may be one folder.
    return set({real_path(folder): folder for folder in sorted(inside) if folder.is_dir()}.values())


def _toml_files(folder: Path) -> Iterator[Path]:
    for file in sorted(folder.iterdir()):
        is_toml = is_content_name(file.name) or is_hidden_txt(file.name)
        if is_toml and not is_clutter(file.name) and file.is_file() and not file.is_symlink():
            yield file


def _may_be_content(file: Path, keys: Collection[str]) -> bool:
    """A mod list or another tool's settings has none of the game's kinds at its top."""
    try:
        with file.open("rb") as stream:
            _, table = read_toml(stream.read(MAX_FILE_BYTES + 1), file.as_posix())
    except (OSError, Refusal):
        return True
    return any(key in keys for key in table)


def _finding(file: Path) -> Finding:
    return messages.finding("ignored-file.stray", SourceFile(file.as_posix()).whole(), name=file.name)
