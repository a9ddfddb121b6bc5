"""The rules, lists and balance entries that mods write in TOML. The studio's entry editor saves them."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, Literal, get_args

from modwright import Content, LoadError, Refusal
from modwright_studio import Draft, Editor, Studio

from ..content import drop_table
from ..modes import gather_modes
from ..rolling import DropTable, Kill
from ..spelling import spellings
from .review import item_odds

Kind = Literal["drop_rule", "drop_list", "drop_balance"]

_MOST_SOURCES = 20


def catalogue(studio: Studio) -> dict[str, Any]:
    """What the list shows, and what the forms offer."""
    content = studio.content()
    table = drop_table(content)
    rows = []
    for kind in get_args(Kind):
        for id, entry in content.entries(kind).items():
            if not entry.imported:
                source = str(getattr(entry.value, "source", ""))
                words = " ".join([id, source, *_item_names(table, entry.value)])
                rows.append(
                    {
                        "kind": kind,
                        "id": id,
                        "mod": entry.mod.id,
                        "source": source,
                        "parent": entry.parent,
                        "words": f"{words} {spellings(words)}".lower(),
                    }
                )
    places = Editor(studio, "drop_balance").catalogue()
    modes = gather_modes(content.plugins)
    return {
        "rows": rows,
        "writable": places["writable"],
        "scratch": places["scratch"],
        "skipped": list(content.skipped),
        "modes": {mode.name: mode.reads for mode in modes.values()},
        "mode_names": {key: mode.name for key, mode in modes.items()},
        "items": [(id, content.text("item", id)) for id in _item_ids(content)],
        "lists": list(content.entries("drop_list")),
    }


def _item_ids(content: Content) -> list[str]:
    return list(content.entries("item")) if "item" in content.kinds else []


def _item_names(table: DropTable, value: Any) -> list[str]:
    items = [getattr(value, "item", None), *(row.item for row in getattr(value, "list", ()))]
    return [f"{item} {table.name('item', item)}" for item in items if item is not None]


def save(studio: Studio, kind: Kind, draft: Draft) -> dict[str, Any]:
    return Editor(studio, kind).save(_with_own_spelling(studio.content(), kind, draft))


def _with_own_spelling(content: Content, kind: Kind, draft: Draft) -> Draft:
    """The form shows full ids. A list is written whole, and its author's bare ids should stay bare."""
    entry = content.entries(kind).get(draft.item or "")
    if entry is None or entry.mod.id != draft.into:
        return draft
    written = [*entry.declared.get("lists", ()), *(row.get("item") for row in entry.declared.get("list", ()))]
    kinds = [each for each in ("item", "drop_list") if each in content.kinds]

    def spelled(id: object) -> object:
        mod, _, name = str(id).partition(":")
        is_own = any(f"{draft.into}:{name}" in content.entries(each) for each in kinds)
        return (
            name
            if mod == (draft.into if is_own else "base") and name in written and id not in written
            else id
        )

    value = dict(draft.value)
    for key in ("list", "lists"):
        rows = value.get(key)
        if not isinstance(rows, list) or rows == draft.opened.get(key):
            continue
        value[key] = []
        for row in rows:
            is_weighted = isinstance(row, dict) and "item" in row
            value[key].append(row | {"item": spelled(row["item"])} if is_weighted else spelled(row))
    return draft.model_copy(update={"value": value})


def preview(studio: Studio, kind: Kind, draft: Draft, kill: Kill) -> dict[str, Any]:
    """The editor's preview, with the odds of the sources that the entry reaches, before and after."""
    editor, draft = Editor(studio, kind), _with_own_spelling(studio.content(), kind, draft)
    answer = editor.preview(draft)
    try:
        tables = drop_table(studio.content()), drop_table(editor.content(draft))
    except (LoadError, Refusal):
        return answer | {"sources": []}
    reached: dict[tuple[str, int | str], None] = {}
    for table in tables:
        for id, rule in table.rules.items():
            uses = {"drop_rule": (id,), "drop_list": rule.lists}
            if draft.entry_id in uses.get(kind, ()):
                reached[rule.source_type, rule.source] = None
    sources = []
    for source_type, source in list(reached)[:_MOST_SOURCES]:
        items = item_odds(tables, replace(kill, source=source, source_type=source_type))
        sources.append({"name": tables[1].name(source_type, source) or str(source), "items": items})
    return answer | {"sources": sources}
