"""The camp in a terminal: the tree, the casket and the loadout."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from modwright import Refusal
from modwright.cli import language
from modwright.rules import made_text
from modwright_talents import VEINS, Camp
from modwright_treasures import TIERS, tier_name

from .outfit import from_camp
from .terminal import Quit, Terminal, page, plain, refused, words
from .wording import messages

_TABS = ("tree", "casket", "loadout")
_GAINS = ("max_hp", "hit")
_ROWS_SHOWN = 13


class Row(NamedTuple):
    cells: tuple[object, ...]
    detail: object
    refusal: Refusal | None
    choose: Callable[[], object]
    owned: bool = False


LazyRow = Callable[[], Row]
"""Only the rows on screen are worked out, as there may be thousands."""


class CampScreen:
    def __init__(self, terminal: Terminal, camp: Camp, save: Callable[[], None]) -> None:
        self.terminal, self.camp, self.content, self.save = terminal, camp, camp.content, save
        self.tab = self.at = 0
        self.notice = Text()

    def run(self) -> str:
        """Until the player chooses to `go` or to `abandon` the adventure in progress. Raises Quit."""
        while True:
            rows = list((self._tree, self._casket, self._loadout)[self.tab]())
            self.at = min(self.at, max(len(rows) - 1, 0))
            key = self.terminal.ask(self._draw(rows))
            self.notice = Text()
            if key == "q":
                raise Quit
            if key == "g":
                return "go"
            if key == "?":
                self.terminal.ask(page("camp_help"))
            elif key == "x" and self.camp.profile.adventure is not None:
                if self.terminal.ask([words("confirm_abandon")]) == "y":
                    return "abandon"
            elif key in ("left", "right", "tab"):
                self.tab, self.at = (self.tab + (-1 if key == "left" else 1)) % len(_TABS), 0
            elif key in ("up", "down") and rows:
                self.at = (self.at + (-1 if key == "up" else 1)) % len(rows)
            elif key == "enter" and rows:
                self._choose(rows[self.at]())

    def _choose(self, row: Row) -> None:
        try:
            woken = row.choose()
        except Refusal as refusal:
            self.notice = refused(refusal)
            return
        self.save()
        if isinstance(woken, list) and woken:
            self.notice = words("awakened", "bold green", name=self.content.text("talent", woken[0]))

    def _draw(self, rows: list[LazyRow]) -> Iterator[RenderableType]:
        stats = from_camp(self.camp).stats
        yield words("camp_status", "bold", keystones=self.camp.profile.keystones, **stats)
        yield Text("  ").join(
            words(f"tabs.{tab}", "reverse" if i == self.tab else "") for i, tab in enumerate(_TABS)
        )
        yield Text()
        table = Table.grid(padding=(0, 2))
        first = max(min(self.at - _ROWS_SHOWN // 2, len(rows) - _ROWS_SHOWN), 0)
        for index, make in enumerate(rows[first : first + _ROWS_SHOWN], first):
            row = make()
            style = "green" if row.owned else "dim" if row.refusal else ""
            locked = row.refusal and row.refusal.reason.startswith(("cannot-buy.requires", "cannot-buy.gate"))
            table.add_row(
                ">" if index == self.at else " ",
                *map(plain, row.cells),
                words("locked") if locked else "",
                style=f"{style} {'reverse' * (index == self.at)}",
            )
        if rows:
            row = rows[self.at]()
            why_not = refused(row.refusal, "yellow") if row.refusal else Text()
            yield from (table, Text(), plain(row.detail), self.notice or why_not)
        else:
            why_none = words("no_slots" if self.camp.is_open("casket") else "casket_locked", "yellow")
            yield from (why_none, Text(), self.notice)
        yield words("keys_camp" if self.camp.profile.adventure is None else "keys_camp_away", "dim")

    def _tree(self) -> Iterator[LazyRow]:
        nodes = self.content.all("talent")
        needed = {other for node in nodes.values() if node.kind != "easter" for other in node.prerequisites}

        def place(name: str) -> tuple[int, ...]:
            node = nodes[name]
            return VEINS.index(node.vein), node.kind == "fork", len(node.prerequisites), name not in needed

        for name in sorted(nodes, key=place):
            # An easter node is a surprise until it wakes.
            if nodes[name].kind != "easter" or self.camp.level(name):
                yield partial(self._talent_row, name)

    def _talent_row(self, name: str) -> Row:
        camp, text = self.camp, partial(self.content.text, "talent", name)
        node, price = self.content.get("talent", name), camp.price(name)
        cells = (messages.text(f"veins.{node.vein}"), text(), f"{camp.level(name)}/{node.cap}")
        gains = (
            messages.text(f"gains.{key}", amount=node.effects[key]) for key in _GAINS if key in node.effects
        )
        detail = text("desc")
        # Made text has the numbers already.
        if detail != made_text(self.content, "talent", name):
            detail = " ".join([detail, *(gain.render(language()) for gain in gains)])
        if node.kind == "fork":
            detail = " | ".join(f"{text(f'{side}.name')}: {text(f'{side}.desc')}" for side in "ab")
        if side := camp.side(name):
            chosen = messages.text("side", name=text(f"{side}.name"))
            return Row(
                (*cells, chosen), detail, None, partial(camp.switch, name, "b" if side == "a" else "a"), True
            )
        if price is None:
            return Row((*cells, ""), detail, None, partial(camp.buy, name), True)
        cost = messages.text("keystones" if price else "free", price=price)
        return Row((*cells, cost), detail, camp.why_not_buy(name), partial(camp.buy, name))

    def _casket(self) -> Iterator[LazyRow]:
        if self.camp.is_open("casket"):
            items = self.content.all("treasure")
            for name in sorted(items, key=lambda name: TIERS.index(items[name].tier)):
                yield partial(self._treasure_row, name)
            # The refresh upgrade is a node of the tree, and this is a second way to it.
            nodes = self.content.all("talent").items()
            if upgrade := next((name for name, node in nodes if "refresh_stock_grant" in node.effects), None):
                yield partial(self._upgrade_row, upgrade)

    def _treasure_row(self, name: str) -> Row:
        camp, text = self.camp, partial(self.content.text, "treasure", name)
        item, owned = self.content.get("treasure", name), camp.is_unlocked(name)
        price = item.unlock.keystones
        cost = messages.text("owned" if owned else "earned" if price is None else "keystones", price=price)
        refusal = None if owned else camp.why_not_unlock(name)
        return Row(
            (tier_name(item.tier), text(), cost), text("desc"), refusal, partial(camp.unlock, name), owned
        )

    def _upgrade_row(self, name: str) -> Row:
        row = self._talent_row(name)
        return row._replace(cells=("", row.cells[1], row.cells[-1] or messages.text("owned")))

    def _loadout(self) -> Iterator[LazyRow]:
        if self.camp.is_open("casket"):
            yield from (partial(self._slot_row, slot) for slot in range(len(self.camp.slots)))

    def _slot_row(self, slot: int) -> Row:
        camp, held = self.camp, self.camp.loadout[slot]
        name = self.content.text("treasure", held) if held else messages.text("empty")
        detail = self.content.text("treasure", held, "desc") if held else messages.text("slot_hint")
        cells = (slot + 1, tier_name(camp.slots[slot]), name)
        return Row(cells, detail, camp.why_not_equip(slot, None), partial(self._next_item, slot))

    def _next_item(self, slot: int) -> None:
        camp, loadout = self.camp, self.camp.loadout
        held = loadout[slot]
        spare = (name for name in self.content.all("treasure") if name == held or name not in loadout)
        choices = [
            None,
            *(name for name in spare if camp.is_unlocked(name) and not camp.why_not_equip(slot, name)),
        ]
        camp.equip(slot, choices[(choices.index(held) + 1) % len(choices)] if held in choices else None)
