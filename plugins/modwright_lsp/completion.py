"""What to offer at the cursor."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from lsprotocol import types

from modwright import allowance

from .locating import BASE
from .mentions import is_patch_path, path_start
from .modfile import ModFile
from .outline import Outline, Token, table_at
from .slots import key_slot, scenario, value_slot
from .slots.content import known_tags
from .spots import Spot, spot_at
from .symbols import Scope, Slot, Symbol, typed_slot

MOST_ITEMS = 200
# It stands in at the cursor, so that even an empty place has a token. No real name holds it.
_CURSOR = "\uffff"
_REST_OF_NAME = re.compile(r"[\w:-]*")
_OPEN_QUOTE = re.compile(r"""(?:[^'"]++|'[^']*+'|"[^"]*+")*+['"]""")
_COMPARED = re.compile(r"""([^\W\d][\w.]*+)\s*+(?:[=!]=|(?:not\s++)?in\s*+\[[^\]]*+)\s*+$""")
_ENDS_WITH_VALUE = re.compile(r"""(?:[)\]'"]|(?<![\w.])(?!(?:and|or|not|in|if|else)\b)[\w.]++)\s*+$""")
_LONGEST_EXPRESSION = 500
_ICONS = {
    "entry": types.CompletionItemKind.Reference,
    "kind": types.CompletionItemKind.Class,
    "events": types.CompletionItemKind.Event,
    "effects": types.CompletionItemKind.Function,
    "facts": types.CompletionItemKind.Variable,
    "counter": types.CompletionItemKind.Variable,
    "setting": types.CompletionItemKind.Variable,
    "key": types.CompletionItemKind.Property,
    "field": types.CompletionItemKind.Property,
    "argument": types.CompletionItemKind.Property,
    "mod": types.CompletionItemKind.Module,
    "keyword": types.CompletionItemKind.Keyword,
}


class Choice(NamedTuple):
    label: str
    symbol: Symbol
    detail: str = ""
    insert: str = ""
    """If it differs from the label."""


def complete(file: ModFile, offset: int) -> types.CompletionList:
    text = file.document.text
    focus = offset if file.role == "content" else None
    marked = Outline(text[:offset] + _CURSOR + text[offset:], file.outline.is_valid, focus)
    token = next((each for each in marked.tokens if each.start <= offset < each.end), None)
    if token is None:
        return types.CompletionList(is_incomplete=False, items=[])
    file = replace(file, outline=marked)
    before = token.text[: token.index(offset)]
    typed, choices = _choices(file, token, before)
    # The editor narrows a short list by itself. A long one is cut, and asked for again as the word grows.
    real = [choice for choice in choices if _CURSOR not in choice.label]
    is_long = len(real) > MOST_ITEMS
    fitting = (choice for choice in real if not is_long or typed.casefold() in choice.label.casefold())
    rest = _REST_OF_NAME.match(text, offset)
    assert rest
    replaced = file.document.range(token.offset(len(before) - len(typed)), rest.end())
    items = [_item(file, choice, index, replaced) for index, choice in enumerate(islice(fitting, MOST_ITEMS))]
    return types.CompletionList(is_incomplete=is_long, items=items)


def _item(file: ModFile, choice: Choice, index: int, replaced: types.Range) -> types.CompletionItem:
    symbol, detail = choice.symbol, choice.detail
    if symbol.table == "entry" and symbol.name in file.content.entries(symbol.owner):
        detail = file.content.text(symbol.owner, symbol.name, "name", file.lang)
    return types.CompletionItem(
        label=choice.label,
        kind=_ICONS.get(symbol.table, types.CompletionItemKind.EnumMember),
        detail=" ".join(detail.split()) or None,
        sort_text=f"{index:03}",
        text_edit=types.TextEdit(replaced, choice.insert or choice.label),
        data=[file.document.uri, *symbol],
    )


def _choices(file: ModFile, token: Token, before: str) -> tuple[str, Iterable[Choice]]:
    """The part of `before` that a choice replaces, and the choices."""
    if is_patch_path(file, token):
        return before, _as_written(token, _patch_paths(file, token))
    if token.is_key:
        return before, _keys(file, token)
    spot = spot_at(file, token.path)
    slot = value_slot(file, spot)
    if slot.scope:
        return _in_expression(file, slot.scope, token, before)
    if file.role == "scenario" and scenario.is_action(spot):
        _, space, word = before.rpartition(" ")
        return word, _of_slot(file, scenario.carried(file)) if space else []
    # An entry cannot extend itself.
    others = (each for each in _of_slot(file, slot) if each.symbol != ("entry", spot.entry_id, spot.kind))
    choices = _as_written(token, others if spot.path == ("extends",) else _of_slot(file, slot))
    bools = _keywords("true", "false") if slot.takes_bool and not token.quote else []
    return before, [*choices, *bools]


def _of_slot(file: ModFile, slot: Slot) -> Iterator[Choice]:
    if slot.declares:
        return
    for kind in slot.kinds:
        for full_id, written in file.nameable(kind, slot.with_disabled):
            yield Choice(written, Symbol("entry", full_id, kind))
    for name in slot.names:
        yield Choice(name, Symbol(slot.table, name, slot.owner), slot.notes.get(name, ""))


def _keys(file: ModFile, token: Token) -> Iterator[Choice]:
    table = spot_at(file, token.path[:-1])
    slot = key_slot(file, table)
    if slot.declares and slot.kinds and token.in_header:
        # A header may go on with an entry of this file, as `[[relic.NAME.rules]]` does.
        kind = slot.kinds[0]
        yield from (
            Choice(each.partition(":")[2], Symbol("entry", each, kind)) for each in file.defined_here(kind)
        )
    written = table_at(file.outline.tree, *token.path[:-1])
    for choice in _as_written(token, _of_slot(file, slot)):
        shape = table.shape.child(choice.label)
        holds_tables = "object" in shape.types or "object" in shape.child(0).types
        if token.in_header and not holds_tables:
            continue
        if choice.label in written and not (token.in_header or "object" in shape.types):
            continue
        description = (shape.first("description") or "").partition("\n")[0].replace("`", "")
        yield choice._replace(detail=choice.detail or ("" if slot.table == "effects" else description))


def _as_written(token: Token, choices: Iterable[Choice]) -> Iterator[Choice]:
    """Add the quotes that a choice needs here."""
    for choice in choices:
        if token.quote:
            yield choice if token.is_closed else choice._replace(insert=choice.label + token.quote)
        elif token.is_key and re.fullmatch(r"[A-Za-z0-9_-]+", choice.label):
            yield choice
        else:
            yield choice._replace(insert=f'"{choice.label}"')


def _patch_paths(file: ModFile, token: Token) -> Iterator[Choice]:
    start, operation = path_start(file, token), token.path[2]
    if not start.kind:
        return
    is_locked = start.entry_id.startswith(f"{BASE}:") and file.mod_id != BASE
    locked = allowance(file.content, start.kind).locked if is_locked else frozenset()
    for spot, value in _places_below(file, start):
        if spot.path[0] in (*locked, "extends", "renamed_from", "disable"):
            continue
        if operation in ("add", "multiply"):
            fits = type(spot.shape.first("default") if value is None else value) is int
            # A patch with `where` has no one entry to go by.
            fits |= not start.entry_id and spot.shape.types == {"integer"}
        elif operation in ("append", "remove"):
            is_array = "array" in spot.shape.types and not isinstance(value, str)
            fits = is_array and (operation == "append" or bool(value) or not start.entry_id)
        else:
            fits = operation == "set" or value is not None or not start.entry_id
        if fits:
            label = ".".join(map(str, spot.path[len(start.path) :]))
            yield Choice(label, Symbol("key", label), "" if isinstance(value, dict | None) else str(value))


def _places_below(file: ModFile, table: Spot) -> Iterator[tuple[Spot, object]]:
    """Those that hold a value, and the keys that their tables could take besides."""
    slot = key_slot(file, table)
    for step in dict.fromkeys([*table.table, *slot.names]):
        value = table.table.get(step)
        yield table.inside(step), value
        if isinstance(value, dict):
            yield from _places_below(file, table.inside(step))


def _in_expression(file: ModFile, scope: Scope, token: Token, before: str) -> tuple[str, Iterable[Choice]]:
    if len(before) > _LONGEST_EXPRESSION:
        return "", []
    opened = _OPEN_QUOTE.match(before)
    if opened:
        return before[opened.end() :], _quoted_words(file, scope, before[: opened.end() - 1]) or []
    name = re.search(r"[\w.]*$", before)
    assert name
    earlier = before[: name.start()]
    words = _quoted_words(file, scope, earlier)
    if words:
        quote = '"' if token.quote.startswith("'") else "'"
        return name[0], [word._replace(insert=f"{quote}{word.label}{quote}") for word in words]
    if _ENDS_WITH_VALUE.search(earlier):
        return name[0], _keywords("and", "or", "in", "not in", "if", "else")
    choices = [Choice(written, variable.symbol) for written, variable in scope.variables.items()]
    if not token.quote:
        return before, [] if before[:1].isdigit() else _as_written(token, choices)
    functions = ["min", "max", "abs", *(["count"] if scope.counts_tags else [])]
    return name[0], [*choices, *_keywords(*functions, "not", "true", "false")]


def _quoted_words(file: ModFile, scope: Scope, earlier: str) -> list[Choice]:
    """The words or ids that may follow, if what came earlier asks for one."""
    if scope.counts_tags and re.search(r"\bcount\(\s*$", earlier):
        return list(_of_slot(file, Slot("word", known_tags(file))))
    compared = _COMPARED.search(earlier)
    variable = scope.variables.get(compared[1]) if compared else None
    return list(_of_slot(file, typed_slot(variable.type, file.lang))) if variable else []


def _keywords(*words: str) -> list[Choice]:
    return [Choice(word, Symbol("keyword", word)) for word in words]
