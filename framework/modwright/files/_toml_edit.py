"""Changing a TOML text by splicing it, so that every other character stays as its author wrote it.

tomlkit's documents cannot do this job: they give a comment to the table above it, so that removing one
table takes the comment of the next, and they cannot rename a key where it stands.
"""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from .._toml.spans import KeyPath, Range
from ._toml_layout import Layout, Statement
from ._toml_values import match_elements, same_value, spell, spell_key, spell_table, value_at

_COMMA = re.compile(r"(?:\s|#[^\n]*+)*+(,[ \t]*)")
_BLANK_LINES = re.compile(r"(?:[ \t]*\r?\n)*")
# Comments right under a table are its own, unless a header follows them directly.
_CLOSING_COMMENTS = re.compile(r"(?:[ \t]*#.*\n)*+(?=[ \t]*\r?\n|\Z)")


def spliced(text: str, edits: Mapping[Range, str]) -> str:
    pieces, done = [], 0
    for (start, end), new in sorted(edits.items()):
        pieces += [text[done:start], new]
        done = end
    return "".join([*pieces, text[done:]])


class Editor:
    """Edits a valid text that ends in a newline, or is empty. A new table at `focus` gets a header."""

    def __init__(self, text: str, focus: KeyPath) -> None:
        self.text, self._focus = text, focus
        self._scanned: Layout | None = None

    @property
    def layout(self) -> Layout:
        if self._scanned is None:
            self._scanned = Layout(self.text)
        return self._scanned

    def change(self, old: dict[str, Any], new: dict[str, Any]) -> None:
        """Make the text, which reads as `old`, read as `new`."""
        # Plain replacements move no other path, so one scan serves them all.
        replacements: dict[Range, str] = {}
        self._find_replacements((), old, new, replacements)
        self._splice(replacements)
        self._reshape((), old, new)

    def remove(self, path: KeyPath) -> None:
        statements = self.layout.under(path)
        if statements and statements[0].inline:
            for _ in statements:
                self._remove_member(self.layout.under(path)[-1])
        else:
            for _ in self.layout.blocks(path):
                self._remove_lines(*self.layout.blocks(path)[-1])

    def _splice(self, edits: Mapping[Range, str]) -> None:
        if edits:
            self.text, self._scanned = spliced(self.text, edits), None

    def _find_replacements(self, path: KeyPath, old: Any, new: Any, found: dict[Range, str]) -> None:
        if same_value(old, new):
            return
        if isinstance(old, dict) and isinstance(new, dict):
            for key in old.keys() & new.keys():
                self._find_replacements((*path, key), old[key], new[key], found)
        elif isinstance(old, list) and isinstance(new, list):
            for new_index, index in match_elements(old, new).items():
                self._find_replacements((*path, index), old[index], new[new_index], found)
        elif span := self.layout.value_span(path):
            found[span] = spell(new, like=self.text[slice(*span)])

    def _reshape(self, path: KeyPath, old: Any, new: Any) -> None:
        if same_value(old, new) or not isinstance(old, dict | list):
            return
        if isinstance(old, dict) and isinstance(new, dict):
            self._reshape_table(path, old, new)
        elif isinstance(old, list) and isinstance(new, list) and self._can_hold(path, new):
            self._reshape_array(path, old, new)
        elif not self.layout.value_span(path):
            self.remove(path)
            self._add_key(path, new)

    def _can_hold(self, path: KeyPath, elements: list[Any]) -> bool:
        return bool(self.layout.value_span(path)) or all(isinstance(each, dict) for each in elements)

    def _reshape_table(self, path: KeyPath, old: dict[str, Any], new: dict[str, Any]) -> None:
        # Additions come first, because a table made of dotted keys goes with its last key.
        for key, value in new.items():
            if key in old:
                self._reshape((*path, key), old[key], value)
            else:
                self._add_key((*path, key), value)
        for key in old:
            if key not in new:
                self.remove((*path, key))

    def _reshape_array(self, path: KeyPath, old: list[Any], new: list[Any]) -> None:
        matches = match_elements(old, new)
        for new_index, index in matches.items():
            self._reshape((*path, index), old[index], new[new_index])
        # For each element in the text: its index in `new`, or None if it is to go.
        places = {index: new_index for new_index, index in matches.items()}
        order = [places.get(index) for index in range(len(old))]
        for slot, wanted in zip(sorted(places), sorted(matches), strict=True):
            if order[slot] != wanted:
                other = order.index(wanted)
                self._swap((*path, slot), (*path, other))
                order[slot], order[other] = wanted, order[slot]
        for new_index, value in enumerate(new):
            if new_index not in matches:
                slot = order.index(new_index - 1) + 1 if new_index else 0
                self._add_element(path, slot, value, is_last=slot == len(order))
                order.insert(slot, new_index)
        for slot in reversed(range(len(order))):
            if order[slot] is None:
                self.remove((*path, slot))

    def _swap(self, one: KeyPath, other: KeyPath) -> None:
        """Let two elements change places, each with its comments."""
        layout = self.layout
        if not layout.value_span(one):
            pairs = [(layout.blocks(one)[0], layout.blocks(other)[0])]
        else:
            a, b = layout.under(one)[0], layout.under(other)[0]
            pairs = [((a.start, a.end), (b.start, b.end))]
            if layout.has_own_lines(a) and layout.has_own_lines(b):
                pairs = [((layout.comment_start(a), a.end), (layout.comment_start(b), b.end))]
                pairs.append((layout.comment_after(a), layout.comment_after(b)))
        edits = {}
        for first, second in pairs:
            edits[first], edits[second] = self.text[slice(*second)], self.text[slice(*first)]
        self._splice(edits)

    def _remove_lines(self, start: int, end: int) -> None:
        """Of the blank lines above and below, only one lot stays."""
        above = self.text[:start]
        blanks_start = self.layout.line_end(len(above.rstrip())) if above.strip() else 0
        blanks_end = _match_end(_BLANK_LINES, self.text, end)
        if blanks_end == len(self.text):
            start, end = blanks_start, blanks_end
        elif blanks_start < start or start == 0:
            end = blanks_end
        self._splice({(start, end): ""})

    def _remove_member(self, member: Statement) -> None:
        layout, container = self.layout, member.container or ()
        whole = layout.value_span(container)
        assert whole is not None
        if len(layout.members(container)) == 1 and layout.line_start(whole[1]) <= whole[0]:
            self._splice({whole: self.text[whole[0]] + self.text[whole[1] - 1]})
            return
        start, end = member.start, member.end
        if layout.has_own_lines(member):
            start, end = layout.comment_start(member), layout.line_end(end)
        edits = {(start, end): ""}
        comma = _COMMA.match(self.text, member.end)
        if comma and comma.start(1) >= end:
            edits[comma.span(1)] = ""
        elif not comma and not layout.has_own_lines(member):
            before = _COMMA.match(self.text, member.floor)
            edits |= {before.span(1): ""} if before else {}
        self._splice(edits)

    def _add_element(self, array: KeyPath, index: int, value: Any, *, is_last: bool) -> None:
        layout = self.layout
        if layout.value_span(array):
            self._add_member(array, index, spell(value))
        elif is_last and len(array) == 1:
            self._add_table(len(self.text), spell_table((*array, index), value))
        elif index:
            end = _match_end(_CLOSING_COMMENTS, self.text, layout.blocks((*array, index - 1))[-1][1])
            self._add_table(end, spell_table((*array, index), value))
        else:
            self._add_table(layout.blocks((*array, 0))[0][0], spell_table((*array, index), value))

    def _add_key(self, path: KeyPath, value: Any) -> None:
        layout, parent = self.layout, path[:-1]
        if layout.value_span(parent):
            pair = f"{spell_key(path[-1])} = {spell(value)}"
            self._add_member(parent, len(layout.members(parent)), pair)
            return
        inside = layout.under(parent)
        # The parent's header, its keys, and the dotted keys that lead into it.
        own = [each for each in inside if len(_table_of(each)) <= len(parent)]
        tables = self._tables_for(path, value)
        if own and own[-1].inline:
            table = _table_of(own[-1])
            pair = f"{spell_key(*path[len(table) :])} = {spell(value)}"
            self._add_member(table, layout.members(table).index(own[-1]) + 1, pair)
        elif tables and (not own or (len(path) <= 2 and _table_of(own[-1]) == parent)):
            self._add_table(len(self.text), tables)
        elif own:
            key, end = spell_key(*path[len(_table_of(own[-1])) :]), layout.line_end(own[-1].end)
            self._splice({(end, end): f"{layout.indent(own[-1])}{key} = {spell(value, wrap=True)}\n"})
        else:
            start = layout.comment_start(inside[0]) if inside else len(self.text)
            pair = f"{spell_key(path[-1])} = {spell(value, wrap=True)}\n"
            self._add_table(start, f"[{spell_key(*parent)}]\n{pair}" if parent else pair)

    def _tables_for(self, path: KeyPath, value: Any) -> str | None:
        """A new value as tables with headers, if it is what the edit is about."""
        if self._focus[: len(path)] != path or any(isinstance(step, int) for step in path):
            return None
        for step in self._focus[len(path) :]:
            inner = value_at(value, (step,))
            if isinstance(step, int) or not (isinstance(inner, dict) or _is_tables(inner)):
                break
            path, value = (*path, step), inner
        if _is_tables(value):
            return "\n".join(spell_table((*path, index), each) for index, each in enumerate(value))
        return spell_table(path, value) if isinstance(value, dict) else None

    def _add_table(self, offset: int, table: str) -> None:
        """Insert lines with a blank one on either side."""
        above, below = self.text[:offset], self.text[offset:]
        needs_gap = above.strip() and above[len(above.rstrip()) :].count("\n") < 2
        gap_below = "\n" if below.partition("\n")[0].strip() else ""
        self._splice({(offset, offset): ("\n" if needs_gap else "") + table + gap_below})

    def _add_member(self, container: KeyPath, index: int, member: str) -> None:
        layout = self.layout
        members, whole = layout.members(container), layout.value_span(container)
        assert whole is not None
        if not members:
            opener, inside = self.text[whole[0]], self.text[whole[0] + 1 : whole[1] - 1]
            if inside.strip():
                self._splice({(whole[1] - 1, whole[1] - 1): f"  {member},\n"})
            else:
                self._splice({whole: f"[{member}]" if opener == "[" else f"{{ {member} }}"})
        elif index < len(members):
            after = members[index]
            if layout.has_own_lines(after):
                start = layout.comment_start(after)
                self._splice({(start, start): f"{layout.indent(after)}{member},\n"})
            else:
                self._splice({(after.start, after.start): f"{member}, "})
        elif layout.has_own_lines(members[-1]):
            last = members[-1]
            comma = _COMMA.match(self.text, last.end)
            end = layout.line_end(last.end)
            if comma and comma.start(1) < end:
                self._splice({(end, end): f"{layout.indent(last)}{member},\n"})
            else:
                self._splice({(last.end, last.end): ",", (end, end): f"{layout.indent(last)}{member}\n"})
        else:
            self._splice({(members[-1].end, members[-1].end): f", {member}"})


def _table_of(statement: Statement) -> KeyPath:
    return statement.path if statement.container is None else statement.container


def _is_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(each, dict) for each in value)


def _match_end(pattern: re.Pattern[str], text: str, offset: int) -> int:
    match = pattern.match(text, offset)
    return match.end() if match else offset
