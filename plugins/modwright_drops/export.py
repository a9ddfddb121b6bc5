"""Making mods of a game's drop files: one that imports the table, and one that holds edits to it."""

import re
from pathlib import Path

from modwright import Imported, Refusal
from modwright.files import TomlFile

from .comparison import pairings
from .dnf.files import DropFiles
from .dnf.loader import LOADER
from .dnf.three_way import with_edit
from .editor import Editor
from .patching import patches
from .wording import messages

ModFiles = dict[str, bytes]
"""By path in the mod. The manifest comes last, so that an interrupted export is no mod."""


def table_mod(mod_id: str, editor: Editor) -> ModFiles:
    files = {f"export/{path}": data for path, data in editor.exported().items()}
    return files | _manifest(mod_id, ("import", 0), {"loader": LOADER, "path": "export"})


def edits_mod(mod_id: str, importer: str, old: DropFiles, new: DropFiles) -> ModFiles:
    """`importer` is the mod that imports `old`."""
    content = patches(list(pairings(old, new)), importer)
    if not content:
        raise Refusal(messages.text("no_difference"))
    return {"drops.toml": content.encode()} | _manifest(mod_id, ("depends",), {importer: "*"})


def draft_mods(mod_id: str, editor: Editor, saved: Editor, imported: Imported | None) -> dict[str, ModFiles]:
    """A mod of a draft's unsaved changes and, if no mod imports the table yet, one that does; by id."""
    new = editor._files
    if imported is None:
        importer = f"{mod_id}_table"
        edits = edits_mod(mod_id, importer, saved._files, new)
        return {importer: table_mod(importer, saved), mod_id: edits}
    # Where the saved files differ from the import, as after an `apply`, that is no part of the draft.
    before, after = editor.unsaved()
    table: DropFiles = imported.data.files
    edited, conflicts = with_edit(table, before, after, new.layout)
    if conflicts:
        entries = [conflict.id or conflict.path for conflict in conflicts]
        raise Refusal(messages.text("differs_from_import", mod=imported.mod, entries=entries))
    return {mod_id: edits_mod(mod_id, imported.mod, table, edited)}


def is_mod_id(text: str) -> bool:
    return bool(re.fullmatch(r"[a-z][a-z0-9_]*", text)) and text != "base"


def _manifest(mod_id: str, at: tuple[str | int, ...], value: object) -> ModFiles:
    file = TomlFile(Path("mod.toml"), None, "").with_value(("id",), mod_id).with_value(("version",), "1.0.0")
    return {"mod.toml": file.with_value(at, value).to_bytes()}
