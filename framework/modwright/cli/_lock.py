"""Reading the lock file that `build` writes: which mods were loaded, at what versions, with what hashes."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from .._content.content import Content
from .._content.model import Many, Model
from .._diagnostics.findings import Finding, Note, Refusal
from .._diagnostics.source import SourceFile
from .._load.validate import read_model
from .._toml.reading import MAX_FILE_BYTES, read_toml
from ._wording import wording

FORMAT = 1


class _Locked(Model):
    id: str
    version: str
    sha256: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]


class _Lock(Model):
    format: Annotated[int, Field(ge=1)]
    mod: Many[_Locked] = ()


def verify_lock(content: Content, path: Path) -> list[Finding]:
    """How the loaded mods differ from a lock file, or why it cannot be read."""
    label = path.as_posix()
    if not path.is_file():
        return [wording.finding("bad-lock", SourceFile(label).whole(), name=label)]
    try:
        with path.open("rb") as stream:
            file, data = read_toml(stream.read(MAX_FILE_BYTES + 1), label)
    except Refusal as refusal:
        return refusal.findings
    if type(data.get("format")) is int and data["format"] > FORMAT:
        return [wording.finding("bad-lock.newer", file.toml("format"), known=FORMAT)]
    findings: list[Finding] = []
    lock, faults = read_model(_Lock, data, file.toml, findings)
    if faults:
        return findings
    for index, locked in enumerate(lock.mod):
        at = file.toml("mod", index)
        if not (mod := content.mods.get(locked.id)):
            findings.append(wording.finding("lock-mismatch.absent", at.inside("id"), name=locked.id))
        elif mod.version != locked.version:
            note = Note(wording.text("loaded_here"), mod.place.inside("version"))
            versions: dict[str, Any] = {"name": mod.id, "locked": locked.version, "found": mod.version}
            findings.append(
                wording.finding("lock-mismatch.version", at.inside("version"), notes=[note], **versions)
            )
        elif mod.sha256 != locked.sha256:
            note = Note(wording.text("loaded_here"), mod.place.inside("id"))
            findings.append(wording.finding("lock-mismatch", at.inside("sha256"), notes=[note], name=mod.id))
    listed = {locked.id for locked in lock.mod}
    return findings + [
        wording.finding("lock-mismatch.extra", mod.place.inside("id"), name=mod.id, lock=label)
        for mod in content.mods.values()
        if mod.id not in listed
    ]
