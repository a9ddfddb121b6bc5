"""Saving the draft as a mod of patches, beside the opened mods or as a download."""

from __future__ import annotations

import io
import zipfile
from pathlib import Path

from modwright import Imported, Refusal
from modwright_studio import Studio

from ..content import only_import
from ..dnf.disk import save_files
from ..dnf.loader import LOADER
from ..export import draft_mods, is_mod_id
from .session import Session, messages


def folders(studio: Studio) -> list[str]:
    """The opened folders of mods, each of which can take another."""
    paths = (Path(path) for path in studio.request.mods)
    holders = [path for path in paths if path.is_dir() and not (path / "mod.toml").exists()]
    return [str(path) for path in holders if studio.can_write(path)]


def importer(studio: Studio) -> Imported | None:
    """The import that the new mod is to patch."""
    content = studio.content()
    return only_import(content) if content.imports(LOADER) else None


def save_into(studio: Studio, session: Session, mod_id: str, folder: str) -> list[str]:
    """Returns the ids of the mods written."""
    if folder not in folders(studio):
        raise Refusal(messages.text("as_mod.no_folder", path=folder))
    mods = _mods(studio, session, mod_id)
    files: dict[Path, bytes] = {}
    for id, contents in mods.items():
        root = studio.writable(Path(folder, id))
        if root.exists() or root.is_symlink():
            raise Refusal(messages.text("as_mod.exists", path=root))
        files |= {root / name: data for name, data in contents.items()}
    save_files(files)
    return list(mods)


def zipped(studio: Studio, session: Session, mod_id: str) -> bytes:
    """A folder for each mod."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for id, contents in _mods(studio, session, mod_id).items():
            for name, data in contents.items():
                archive.writestr(f"{id}/{name}", data)
    return buffer.getvalue()


def _mods(studio: Studio, session: Session, mod_id: str) -> dict[str, dict[str, bytes]]:
    if not is_mod_id(mod_id):
        raise Refusal(messages.text("as_mod.bad_id"))
    mods = draft_mods(mod_id, session.editor, session.saved(), importer(studio))
    content = studio.content()
    for id in mods:
        if id in content.mods or id in content.skipped:
            raise Refusal(messages.text("as_mod.taken", id=id))
    return mods
