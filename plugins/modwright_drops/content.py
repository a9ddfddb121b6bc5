"""The drop table of loaded mods."""

from typing import Any

from modwright import Content, Entry, Imported, Place, Refusal

from .dnf.loader import LOADER
from .modes import MILLION, Item, gather_modes
from .rolling import Counts, DropTable
from .wording import messages


def drop_table(content: Content, *, counts: Counts = "party", shared_scale: int = MILLION) -> DropTable:
    """Every drop rule that is in play, written or imported, with all patches applied.

    The options are the points on which servers read one table differently. `counts="difficulty"` takes the
    four attempts and the cap as five attempt counts by difficulty, with no cap. `shared_scale` is what the
    rates of rules with shared lists are out of.
    """
    imports = _imports_in_play(content)

    def name(kind: str, id: Item) -> str:
        if isinstance(id, int):
            return next(filter(None, (imported.data.names.get(kind, id) for imported in imports)), "")
        return content.text(kind, id) if id in content.entries(kind) else ""

    rules, balance = in_play(content, "drop_rule"), in_play(content, "drop_balance")
    modes = gather_modes(content.plugins)
    return DropTable(rules, content.all("drop_list"), balance.values(), modes, name, counts, shared_scale)


def _imports_in_play(content: Content) -> list[Imported]:
    """The imported tables that no other lies over."""
    imports = content.imports(LOADER)
    covered = {mod for imported in imports for mod in imported.data.covers}
    return [imported for imported in imports if imported.mod not in covered]


def only_import(content: Content) -> Imported:
    imports = _imports_in_play(content)
    if not imports:
        raise Refusal(messages.text("no_import"))
    if len(imports) > 1:
        raise Refusal(messages.text("several_imports", mods=[imported.mod for imported in imports]))
    return imports[0]


def covered_ids(content: Content, kind: str) -> dict[str, str]:
    """The entries of tables that another mod's import lies over, each with that mod."""
    imports = content.imports(LOADER)
    covering = {mod: imported.mod for imported in imports for mod in imported.data.covers}
    return {
        f"{imported.mod}:{entry.id}": covering[imported.mod]
        for imported in imports
        if imported.mod in covering
        for entry in imported.entries
        if entry.kind == kind
    }


def in_play(content: Content, kind: str) -> dict[str, Any]:
    covered = covered_ids(content, kind)
    return {id: value for id, value in content.all(kind).items() if id not in covered}


def imported_data(content: Content, kind: str) -> dict[str, dict[str, Any]]:
    """The imported entries of a kind as their files have them, before any patch."""
    return {
        f"{imported.mod}:{entry.id}": entry.data
        for imported in content.imports(LOADER)
        for entry in imported.entries
        if entry.kind == kind
    }


def last_write(entry: Entry[Any]) -> Place:
    """Where any of an entry's keys was last written."""
    return entry.blame(*((key,) for key in type(entry.value).model_fields))
