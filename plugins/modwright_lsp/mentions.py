"""The names in a file, each with the thing that it means."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from modwright.files import parse_path
from modwright.rules import COUNTER_EFFECTS, ExpressionError, compared_ids, parse

from .modfile import ModFile
from .outline import Token, text_at
from .slots import key_slot, scenario, value_slot
from .spots import Spot, in_patch_operation, patch_target, spot_at, step_within
from .symbols import TERM_TABLES, Scope, Slot, Symbol

_WORD_OR_NAME = re.compile(r"""'[^']*'?|"[^"]*"?|([^\W\d][\w.]*)""")


class Mention(NamedTuple):
    symbol: Symbol
    token: Token
    first: int
    """`first` and `last` are indexes into the token's text, as in a slice."""
    last: int
    declares: bool = False
    spot: Spot | None = None
    """For a key: the place of its value."""
    note: str = ""

    @property
    def span(self) -> tuple[int, int]:
        return self.token.offset(self.first), self.token.offset(self.last)

    @property
    def text(self) -> str:
        return self.token.text[self.first : self.last]


def mention_at(file: ModFile, offset: int) -> Mention | None:
    token = file.outline.token_at(offset)
    for mention in mentions_in(file, token) if token else ():
        start, end = mention.span
        if start <= offset <= end:
            return mention
    return None


def mentions_in(file: ModFile, token: Token) -> Iterator[Mention]:
    if is_patch_path(file, token):
        yield from _in_patch_path(file, token)
        return
    if token.is_key:
        table = spot_at(file, token.path[:-1])
        yield from _named(file, key_slot(file, table), token, 0, len(token.text), table.inside(token.text))
        return
    if not token.quote:
        return
    spot = spot_at(file, token.path)
    slot = value_slot(file, spot)
    if slot.scope:
        yield from _in_expression(file, slot.scope, token)
    elif file.role == "scenario" and scenario.is_action(spot):
        for word in list(re.finditer(r"\S+", token.text))[1:]:
            yield from _named(file, scenario.carried(file), token, *word.span())
    else:
        yield from _named(file, slot, token, 0, len(token.text))


def is_patch_path(file: ModFile, token: Token) -> bool:
    if not in_patch_operation(file, token.path):
        return False
    if token.path[2] == "unset":
        return len(token.path) == 4 and not token.is_key
    return token.is_key and (len(token.path) == 4 or bool(re.search(r"[.\[]", token.text)))


def path_start(file: ModFile, token: Token) -> Spot:
    """The place from which a patch's path leads."""
    return patch_target(file, token.path[1]) if len(token.path) == 4 else spot_at(file, token.path[:-1])


def symbol_named(file: ModFile, slot: Slot, text: str) -> Symbol | None:
    if slot.table == "entry":
        for kind in slot.kinds:
            full_id = f"{file.mod_id}:{text}" if slot.declares else file.resolve(kind, text)
            if full_id:
                return Symbol("entry", full_id, kind)
        return None
    is_known = slot.declares or text in slot.names
    if slot.table in TERM_TABLES:
        vocabulary = file.content.vocabulary
        text = vocabulary.renames.get((slot.table, text), text)
        # One that is not legal here still has a meaning to look up.
        is_known |= text in getattr(vocabulary, slot.table) or text in COUNTER_EFFECTS
    return Symbol(slot.table, text, slot.owner) if is_known else None


def _named(
    file: ModFile, slot: Slot, token: Token, first: int, last: int, spot: Spot | None = None
) -> Iterator[Mention]:
    text = token.text[first:last]
    kind, _, rest = text.partition("/")
    if file.role == "scenario" and rest and kind in slot.kinds:
        # `KIND/ID` tells apart two kinds that share an id.
        slot, text, first = Slot("entry", kinds=(kind,)), rest, last - len(rest)
    symbol = symbol_named(file, slot, text)
    if symbol:
        yield Mention(symbol, token, first, last, slot.declares, spot, slot.notes.get(text, ""))


def _in_patch_path(file: ModFile, token: Token) -> Iterator[Mention]:
    spot, end = path_start(file, token), 0
    for step in parse_path(token.text) or ():
        table, spot = spot, spot.inside(step_within(spot, step))
        if isinstance(step, str):
            words = [(step, key_slot(file, table), spot)]
        else:
            tested = spot.inside(step.key)
            words = [(step.key, key_slot(file, spot), tested), (step.value, value_slot(file, tested), tested)]
        for word, slot, place in words:
            start = token.text.index(word, end)
            end = start + len(word)
            named = list(_named(file, slot, token, start, end, place))
            yield from named or _selected(file, slot, token, start, end, place)


def _selected(
    file: ModFile, slot: Slot, token: Token, first: int, last: int, spot: Spot
) -> Iterator[Mention]:
    """In a selector, a bare id may be another mod's. The element that it picks tells whose."""
    held = text_at(spot.data, *spot.path)
    is_picked = held.partition(":")[2] == token.text[first:last]
    for kind in slot.kinds:
        if is_picked and file.entry(kind, held):
            yield Mention(Symbol("entry", held, kind), token, first, last, spot=spot)


def _in_expression(file: ModFile, scope: Scope, token: Token) -> Iterator[Mention]:
    for match in _WORD_OR_NAME.finditer(token.text):
        if match[1] in scope.variables:
            yield Mention(scope.variables[match[1]].symbol, token, *match.span())
        elif match[1] and scope.counts_tags:
            fact = symbol_named(file, Slot("facts"), match[1].replace(".", ":"))
            yield from [Mention(fact, token, *match.span())] if fact else []
    try:
        tree = parse(token.text)
    except ExpressionError:
        return

    def kind_of(name: str) -> str:
        fact = symbol_named(file, Slot("facts"), name) if scope.counts_tags else None
        variable = scope.variables.get((fact.name if fact else name).replace(":", "."))
        return variable.type.ref if variable else ""

    # The middle of a chain of comparisons is in the tree twice.
    nodes = {(kind, node.start, node.end) for kind, _, node in compared_ids(tree, kind_of)}
    for kind, start, end in sorted(nodes):
        for word in _WORD_OR_NAME.finditer(token.text, start, end):
            yield from _named(file, Slot("entry", kinds=(kind,)), token, word.start() + 1, word.end() - 1)
