"""A table or an index cut into its entries, and the same entries found again in another version."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..aligning import differing
from ..matching import Versions, match_rules
from ..modes import Modes
from .entries import rule_data
from .script import Script
from .table import FIELDS, RATES, Table, read_index

_REST_OF_LINE = re.compile(r"[ \t]*+(?:(?://|#)[^\r\n]*+)?(?:\r\n?|\n)")


class Piece(NamedTuple):
    """An entry's text. Joined in order, its parts give back every character."""

    id: str
    before: str
    """Its indentation, and the comments above it."""
    fields: tuple[str, ...]
    """The parts that can change one by one: a record's numbers, then the sections after them."""
    after: str
    """The rest of its last line."""
    tokens: tuple[str, ...]

    @property
    def text(self) -> str:
        return "".join([self.before, *self.fields, self.after])


@dataclass
class Cut:
    """A file as its entries, and the text before and after them."""

    head: str
    pieces: list[Piece]
    tail: str


def cut_table(table: Table) -> Cut:
    script = table.script
    start = _end_of_line(script, table.table_tags[0])
    head, pieces = script.text[:start], []
    for record, span in zip(table.records, table.spans, strict=True):
        field_ends = [*range(span.first, span.first + FIELDS), span.last]
        pieces.append(_piece(script, record.id, start, span.first, field_ends))
        start = _end_of_line(script, span.last)
    return Cut(head, pieces, script.text[start:])


def cut_index(script: Script) -> Cut:
    entries = list(read_index(script))
    start = script.starts[0] if entries else len(script.text)
    head, pieces = script.text[:start], []
    for number, _, token in entries:
        pieces.append(_piece(script, str(number), start, token, [token + 1]))
        start = _end_of_line(script, token + 1)
    return Cut(head, pieces, script.text[start:])


def _piece(script: Script, id: str, start: int, first: int, field_ends: Sequence[int]) -> Piece:
    text, last = script.text, field_ends[-1]
    fields, at = [], script.starts[first]
    for token in field_ends:
        fields.append(text[at : script.end(token)])
        at = script.end(token)
    before, after = text[start : script.starts[first]], text[at : _end_of_line(script, last)]
    return Piece(id, before, tuple(fields), after, tuple(script.texts[first : last + 1]))


def _end_of_line(script: Script, token: int) -> int:
    """Past a token, and past its line end too unless another token shares the line."""
    rest = _REST_OF_LINE.match(script.text, script.end(token))
    return rest.end() if rest else script.end(token)


def joined(parts: Iterable[str]) -> str:
    """Pieces of different versions as one text, with no two tokens run together."""
    texts: list[str] = []
    for part in filter(None, parts):
        if texts and not texts[-1][-1].isspace() and not part[0].isspace():
            texts.append("\t")
        texts.append(part)
    return "".join(texts)


def match_ids(old: Cut, new: Cut) -> dict[int, int]:
    """For each entry of `old`, where the one with its id stands in `new`."""
    places: dict[str, list[int]] = {}
    for at, piece in enumerate(new.pieces):
        places.setdefault(piece.id, []).append(at)
    return {at: places[piece.id].pop(0) for at, piece in enumerate(old.pieces) if places.get(piece.id)}


def match_records(old: Table, new: Table, modes: Modes, *, follow_moves: bool) -> dict[int, int]:
    """For each record of `old`, its index in `new`. Unless followed, one that moved is gone and new."""
    old_tokens, new_tokens = _tokens(old), _tokens(new)
    stretches = list(differing(old_tokens, new_tokens))
    gone = [index for indexes, _ in stretches for index in indexes]
    come = [index for _, indexes in stretches for index in indexes]
    unchanged_old = sorted(set(range(len(old_tokens))) - set(gone))
    unchanged_new = sorted(set(range(len(new_tokens))) - set(come))
    matches = dict(zip(unchanged_old, unchanged_new, strict=True))
    for old_indexes, new_indexes in [(gone, come)] if follow_moves else stretches:
        matches |= _match_changed(old, old_indexes, new, new_indexes, modes)
    # A record that was given another source or item has another id, but keeps its place and its numbers.
    taken = set(matches.values())
    for old_indexes, new_indexes in stretches:
        for was, now in zip(old_indexes, new_indexes, strict=False):
            if was not in matches and now not in taken and old_tokens[was][RATES:] == new_tokens[now][RATES:]:
                matches[was] = now
    return matches


def _tokens(table: Table) -> list[tuple[str, ...]]:
    return [tuple(table.script.texts[span.first : span.last + 1]) for span in table.spans]


def _match_changed(
    old: Table, old_indexes: Sequence[int], new: Table, new_indexes: Sequence[int], modes: Modes
) -> dict[int, int]:
    were = {old.records[index].id: index for index in old_indexes}
    are = {new.records[index].id: index for index in new_indexes}
    rules = []
    for id, index in were.items():
        data = rule_data(old.records[index], modes)
        rules.append(Versions(id, data, data))
    target = {id: rule_data(new.records[index], modes) for id, index in are.items()}
    return {were[was]: are[now] for was, now in match_rules(rules, target).items()}
