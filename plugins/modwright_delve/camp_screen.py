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
from modwright_talents import VEINS, Camp
from modwright_treasures import TIERS, tier_name

from .outfit import from_camp
from .terminal import Quit, Terminal, plain, refused, words
from .wording import messages

_TABS = ("tree", "casket", "loadout")
_GAINS = ("max_hp", "hit")
_ROWS_SHOWN = 13


class Row(NamedTuple):
    cells: tuple[object, ...]
    detail: str
    refusal: Refusal | None
    choose: Callable[[], object]
    owned: bool = False


class CampScreen:
    def __init__(self, terminal: Terminal, camp: Camp, save: Callable[[], None]) -> None:
        self.terminal, self.camp, self.content, self.save = terminal, camp, camp.content, save
        self.tab = self.at = 0
        self.notice = Text()

    def run(self) -> str:
        """Until the player chooses to `go` or to `abandon` the adventure in progress. Raises Quit."""
        while True:
            rows: list[Row] = list(getattr(self, f"_{_TABS[self.tab]}")())
            self.at = min(self.at, max(len(rows) - 1, 0))
            key = self.terminal.ask(self._draw(rows))
            self.notice = Text()
            if key == "q":
                raise Quit
            if key == "g":
                return "go"
            if key == "?":
                self.terminal.ask(map(plain, messages.text("camp_help").render(language()).split("\n")))
            elif key == "x" and self.camp.profile.adventure is not None:
                if self.terminal.ask([words("confirm_abandon")]) == "y":
                    return "abandon"
            elif key in ("left", "right", "tab"):
                self.tab, self.at = (self.tab + (-1 if key == "left" else 1)) % len(_TABS), 0
            elif key in ("up", "down") and rows:
                self.at = (self.at + (-1 if key == "up" else 1)) % len(rows)
            elif key == "enter" and rows:
                self._choose(rows[self.at])

    def _choose(self, row: Row) -> None:
        try:
            woken = row.choose()
        except Refusal as refusal:
            self.notice = refused(refusal)
            return
        self.save()
        if isinstance(woken, list) and woken:
            self.notice = words("awakened", "bold green", name=self.content.text("talent", woken[0]))

    def _draw(self, rows: list[Row]) -> Iterator[RenderableType]:
        stats = from_camp(self.camp).stats
        yield words("camp_status", "bold", keystones=self.camp.profile.keystones, **stats)
        yield Text("  ").join(
            words(f"tabs.{tab}", "reverse" if i == self.tab else "") for i, tab in enumerate(_TABS)
        )
        yield Text()
        table = Table.grid(padding=(0, 2))
        first = max(min(self.at - _ROWS_SHOWN // 2, len(rows) - _ROWS_SHOWN), 0)
        for index, row in list(enumerate(rows))[first : first + _ROWS_SHOWN]:
            style = "green" if row.owned else "dim" if row.refusal else ""
            locked = row.refusal and row.refusal.reason.startswith(("cannot-buy.requires", "cannot-buy.gate"))
            table.add_row(
                ">" if index == self.at else " ",
                *map(plain, row.cells),
                words("locked") if locked else "",
                style=f"{style} {'reverse' * (index == self.at)}",
            )
        yield (
            table if rows else words("no_slots" if self.camp.is_open("casket") else "casket_locked", "yellow")
        )
        yield Text()
        if rows:
            row = rows[self.at]
            yield plain(row.detail)
            yield self.notice or (refused(row.refusal, "yellow") if row.refusal else Text())
        else:
            yield self.notice
        yield words("keys_camp" if self.camp.profile.adventure is None else "keys_camp_away", "dim")

    def _tree(self) -> Iterator[Row]:
        camp, text = self.camp, partial(self.content.text, "talent")
        nodes = self.content.all("talent")
        needed = {other for node in nodes.values() if node.kind != "easter" for other in node.prerequisites}
        order = {
            n: (VEINS.index(node.vein), node.kind == "fork", len(node.prerequisites), n not in needed)
            for n, node in nodes.items()
        }
        for name in sorted(nodes, key=order.__getitem__):
            node, level, price = nodes[name], camp.level(name), camp.price(name)
            # An easter node is a surprise until it wakes.
            if node.kind == "easter" and not level:
                continue
            cells = (messages.text(f"veins.{node.vein}"), text(name), f"{level}/{node.cap}")
            cost = "" if price is None else messages.text("keystones" if price else "free", price=price)
            gains = (
                messages.text(f"gains.{key}", amount=node.effects[key])
                for key in _GAINS
                if key in node.effects
            )
            detail = " ".join([text(name, "desc"), *(gain.render(language()) for gain in gains)])
            if node.a:
                detail = " | ".join(f"{text(name, f'{s}.name')}: {text(name, f'{s}.desc')}" for s in "ab")
            if side := camp.side(name):
                switch = partial(camp.switch, name, "b" if side == "a" else "a")
                yield Row(
                    (*cells, messages.text("side", name=text(name, f"{side}.name"))),
                    detail,
                    None,
                    switch,
                    True,
                )
            else:
                yield Row(
                    (*cells, cost),
                    detail,
                    None if price is None else camp.why_not_buy(name),
                    partial(camp.buy, name),
                    price is None,
                )

    def _casket(self) -> Iterator[Row]:
        camp = self.camp
        if not camp.is_open("casket"):
            return
        for name, item in sorted(
            self.content.all("treasure").items(), key=lambda pair: TIERS.index(pair[1].tier)
        ):
            owned, price = camp.is_unlocked(name), item.unlock.keystones
            cost = messages.text(
                "owned" if owned else "earned" if price is None else "keystones", price=price
            )
            cells = (tier_name(item.tier), self.content.text("treasure", name), cost)
            refusal = None if owned else camp.why_not_unlock(name)
            yield Row(
                cells, self.content.text("treasure", name, "desc"), refusal, partial(camp.unlock, name), owned
            )
        # The refresh upgrade is a node of the tree, and this is a second way to it.
        nodes = self.content.all("talent").items()
        if upgrade := next((name for name, node in nodes if "refresh_stock_grant" in node.effects), None):
            price = camp.price(upgrade)
            cost = messages.text("owned" if price is None else "keystones", price=price)
            name, detail = (self.content.text("talent", upgrade, field) for field in ("name", "desc"))
            yield Row(
                ("", name, cost), detail, camp.why_not_buy(upgrade), partial(camp.buy, upgrade), price is None
            )

    def _loadout(self) -> Iterator[Row]:
        camp = self.camp
        for slot, (tier, held) in enumerate(
            zip(camp.slots, camp.loadout, strict=True) if camp.is_open("casket") else ()
        ):
            name = self.content.text("treasure", held) if held else messages.text("empty")
            detail = (
                self.content.text("treasure", held, "desc")
                if held
                else messages.text("slot_hint").render(language())
            )
            yield Row(
                (slot + 1, tier_name(tier), name),
                detail,
                camp.why_not_equip(slot, None),
                partial(self._next_item, slot),
            )

    def _next_item(self, slot: int) -> None:
        camp, held = self.camp, self.camp.loadout[slot]
        spare = (name for name in self.content.all("treasure") if name == held or name not in camp.loadout)
        choices = [None, *(name for name in spare if not camp.why_not_equip(slot, name))]
        camp.equip(slot, choices[(choices.index(held) + 1) % len(choices)] if held in choices else None)
