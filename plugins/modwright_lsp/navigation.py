"""Definitions, references and lists of symbols."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from itertools import islice

from lsprotocol import types

from modwright import Place

from .document import Document
from .mentions import Mention, mentions_in
from .modfile import ModFile
from .outline import KeyPath, Token, table_at, text_at
from .session import Session, file_of
from .symbols import TERM_TABLES, Symbol

_MOST_SYMBOLS = 100


def definition(session: Session, file: ModFile, mention: Mention) -> types.Location | None:
    symbol = mention.symbol
    if not file.outline.is_valid:
        # The loader has not read this text.
        for other in _mentions_of(file, symbol):
            if other.declares:
                return types.Location(file.document.uri, file.document.range(*other.span))
    place = _declared_at(file, symbol)
    spot = mention.spot
    if (
        spot
        and spot.path
        and symbol.table in ("key", "field", "argument")
        and mention.token.path[0] == "patch"
    ):
        entry = file.entry(spot.kind, spot.entry_id)
        writes = entry.history().get(".".join(map(str, spot.path))) if entry else None
        place = writes[0].place.key() if writes else place
    path = file_of(place) if place else None
    return _location(session.document(path), place) if place and path else None


def _declared_at(file: ModFile, symbol: Symbol) -> Place | None:
    content = file.content
    table, name, owner = symbol
    if table == "entry":
        entry = file.entry(owner, name)
        return entry.place().key() if entry else None
    if table == "counter":
        kind, _, full_id = owner.partition(" ")
        entry = file.entry(kind, full_id)
        return entry.place("counters", name).key() if entry else None
    if table == "mod" and name in content.mods:
        return content.mods[name].place.inside("id")
    if table == "setting" and owner in content.mods:
        return content.mods[owner].place.inside("setting", name).key()
    tables = {
        "field": ("kind", owner, "fields"),
        "argument": ("effect", owner, "args"),
        "code": ("red_line",),
    }
    path = tables.get(table, (TERM_TABLES.get(table, table),))
    if content.game and table not in ("key", "word") and name in table_at(dict(content.game.data), *path):
        return content.game.file.toml(*path, name).key()
    return None


def references(session: Session, file: ModFile, symbol: Symbol) -> Iterator[tuple[ModFile, Mention]]:
    """Every mention of a symbol in the project's folders, its declaration too."""
    if symbol.table in ("key", "word"):
        return
    for other in session.files_with(file.project, _spellings(file, symbol)):
        yield from ((other, mention) for mention in _mentions_of(other, symbol))


def _mentions_of(file: ModFile, symbol: Symbol) -> Iterator[Mention]:
    words = _spellings(file, symbol)
    for token in file.outline.tokens:
        if any(word in token.text for word in words):
            yield from (mention for mention in mentions_in(file, token) if mention.symbol == symbol)


def _spellings(file: ModFile, symbol: Symbol) -> list[str]:
    """Some text that each mention holds, by an earlier name or by today's."""
    if symbol.table == "entry":
        earlier = [old for old, new in file.content.renames(symbol.owner).items() if new == symbol.name]
    else:
        renames = file.content.vocabulary.renames
        earlier = [old for (table, old), new in renames.items() if (table, new) == symbol[:2]]
    return [name.rpartition(":")[2] for name in (symbol.name, *earlier)]


def document_symbols(file: ModFile) -> list[types.DocumentSymbol]:
    """A file's entries and patches, or whatever else it has two keys deep."""
    parts: dict[KeyPath, list[Token]] = {}
    previous: Token | None = None
    for token in file.outline.tokens:
        if token.in_header and token.path == ("patch",):
            previous = token
        if len(token.path) >= 2:
            tokens = parts.setdefault(token.path[:2], [])
            tokens += [previous, token] if previous and not tokens and token.path[0] == "patch" else [token]
    symbols = []
    for (table, name), tokens in parts.items():
        data = table_at(file.outline.tree, table, name)
        is_patch = table == "patch" and isinstance(name, int)
        label = (text_at(data, "id") or text_at(data, "where")) if is_patch else name
        if not isinstance(label, str) or not label.strip():
            continue
        first = tokens[0]
        symbols.append(
            types.DocumentSymbol(
                name=label,
                detail=f"{table} {text_at(data, 'kind' if is_patch else 'name')}".strip(),
                kind=types.SymbolKind.Operator if is_patch else types.SymbolKind.Object,
                range=file.document.range(first.start, tokens[-1].end),
                selection_range=file.document.range(first.start, first.end),
            )
        )
    return symbols


def workspace_symbols(session: Session, query: str) -> list[types.WorkspaceSymbol]:
    """The entries whose id or name holds the query, and the terms of the game's definition."""
    document_at = cache(session.document)
    symbols = {}
    for name, container, place in islice(_search(session, query.casefold()), _MOST_SYMBOLS):
        path = file_of(place)
        if path:
            location = _location(document_at(path), place)
            symbol = types.WorkspaceSymbol(location, name, types.SymbolKind.Object, container_name=container)
            symbols[name, container, location.uri] = symbol
    return list(symbols.values())


def _search(session: Session, query: str) -> Iterator[tuple[str, str, Place]]:
    for project in session.projects.values():
        content = project.content
        for kind in content.kinds:
            for full_id, entry in content.entries(kind).items():
                shown = content.text(kind, full_id)
                name = full_id if full_id.endswith(f":{shown}") else f"{full_id} {shown}"
                if query in name.casefold():
                    yield name, kind, entry.place().key()
        for table in ("event", "fact", "effect", "stat", "kind", "red_line") if content.game else ():
            assert content.game
            for name in content.game.data.get(table, ()):
                if query in name.casefold():
                    yield name, table, content.game.file.toml(table, name).key()


def _location(document: Document, place: Place) -> types.Location:
    line, column, length = place.locate() or (1, 1, 0)
    return types.Location(document.uri, document.columns(line, column, column + length))
