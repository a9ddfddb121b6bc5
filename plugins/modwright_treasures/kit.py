"""The treasures of one adventure."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic import NonNegativeInt, TypeAdapter

from modwright import (
    Board,
    Category,
    Command,
    Content,
    Engine,
    EngineState,
    Facts,
    Host,
    Params,
    Refusal,
    RuleSet,
    Tile,
    TraceLine,
)
from modwright.rules import check_facts

from .arguments import as_tile
from .model import STAT_PARAMS, Treasure, categories, window
from .refreshes import Refreshes, Stop
from .vision import TILE_LIMIT
from .vision_budget import TILE_BUDGET
from .wording import messages

_OWN_EVENTS = frozenset({"board_installed", "reward_offered", "shop_entered"})
_STOPS: dict[str, Stop | None] = {
    "reward_offered": "reward",
    "shop_entered": "shop",
    "level_start": None,
    "battle_start": None,
}


@dataclass(frozen=True)
class Overlay:
    """What items have shown of the board in play. It names tiles only: the truth stays in the board."""

    vision: frozenset[Tile] = frozenset()
    """Tiles to show as hazard or safe."""
    previews: frozenset[Tile] = frozenset()
    """Tiles whose reward to show."""
    hazard_count: int | None = None
    """How many hazards the board holds, once an item has told."""


@dataclass
class _Saved:
    """Players' saves hold this, so a field may only be added, with a default."""

    engine: EngineState
    overlay: Overlay
    refreshes: Refreshes
    tiles_shown: dict[str, NonNegativeInt] = field(default_factory=dict)
    vision_used: NonNegativeInt = 0


_SAVED = TypeAdapter(_Saved)


class Kit:
    """A frozen loadout at work: its rules, charges, overlay and refreshes.

    Send it every event. It keeps the commands that are its own, and has the host apply the rest.
    `others` are further rule sets, such as fork sides; they fire after the items.

    A new kit raises Refusal for an unknown item. One resumed from `state` leaves out an item whose mod
    is absent, lists it in `missing`, and keeps its state; it raises ValueError if `state` is not what
    `state()` gave. The types of facts are checked the first time that each event comes, and while tracing.

    The same inputs always give the same commands. A command may make the host emit more events; that cascade
    stops at 16 deep or 2,000 events. A condition on a plugin's fact that the host leaves out does not hold.
    A plugin's handler must be pure, and raises EffectError if it writes outside its declaration.
    """

    params: Params
    """The stacked totals of what holds all the time."""
    heard: frozenset[str]
    """The events that matter. A game need not emit the others."""
    modified: frozenset[str]
    """The stats that a modifier may change. Any other stays the same for the whole adventure."""
    missing: tuple[str, ...]
    """The full ids of the items that a resumed kit left out. Tell the player."""
    overlay: Overlay
    """What to draw over the board."""
    vision_used: int
    """Uses in this adventure that count towards the career counter."""

    def __init__(
        self,
        content: Content,
        loadout: Iterable[str],
        host: Host,
        *,
        others: Iterable[RuleSet] = (),
        state: Mapping[str, Any] | None = None,
        trace: bool = False,
    ) -> None:
        def current(item: str) -> str:
            return content.current_id("treasure", item)

        if isinstance(loadout, str):
            raise TypeError(f"a loadout is a list of ids, such as [{loadout!r}]")
        self._content, self._host = content, host
        saved = None if state is None else _SAVED.validate_python(state)
        ids = [current(item) if saved else content.find("treasure", item).id for item in loadout]
        found = {name: content.get("treasure", name) for name in ids}
        self._items: dict[str, Treasure] = {name: item for name, item in found.items() if item}
        self.missing = tuple(item for item in ids if item not in self._items)
        own = [RuleSet.of(content.entries("treasure")[name], content) for name in self._items]
        rule_sets = [*own, *others]
        self.modified = frozenset(each.stat for rule_set in rule_sets for each in rule_set.modifiers)
        resumed = saved.engine.renamed(current) if saved else None
        self._engine = Engine(content, rule_sets, state=resumed, trace=trace)
        self.params, self.heard = self._engine.params, self._engine.heard | _OWN_EVENTS
        saved = saved or _Saved(EngineState(), Overlay(), Refreshes(self.params.bonus("refresh_stock_grant")))
        self.overlay, self._refreshes, self.vision_used = saved.overlay, saved.refreshes, saved.vision_used
        self._shown = {current(item): count for item, count in saved.tiles_shown.items()}
        self._relay = _Relay(self)
        self._starting = False
        self._checked: set[str] = set()

    @property
    def loadout(self) -> tuple[str, ...]:
        """The full ids of the items at work, in slot order. Nothing changes it."""
        return tuple(self._items)

    @property
    def active(self) -> tuple[str, ...]:
        """Those that a player can use."""
        return tuple(
            name for name, item in self._items.items() if any(r.on == "item_used" for r in item.rules)
        )

    @property
    def trace(self) -> list[TraceLine] | None:
        """What each rule did, if tracing is on. Clear or replace it when you like."""
        return self._engine.trace

    @trace.setter
    def trace(self, lines: list[TraceLine] | None) -> None:
        self._engine.trace = lines

    def emit(self, event: str, facts: Facts) -> None:
        """Announce an event, and apply what follows."""
        self._check_facts(event, facts)
        # The first board comes with its battle, so what `battle_start` showed of it stays.
        first_board, self._starting = self._starting, event == "battle_start"
        if event == "battle_end" or (event == "board_installed" and not first_board):
            self.overlay = Overlay()
        elif event in _STOPS:
            self._refreshes.arrive(_STOPS[event], self.stat("shop_refreshes", facts))
            if event == "battle_start":
                self.overlay, self._shown = Overlay(), {}
        self._engine.dispatch(event, facts, self._relay)

    def stat(self, name: str, facts: Facts, *, start: int | None = None) -> int:
        """A stat as it is now, with its parameter and every modifier. `start` is your game's own value.

        The parameter's range also caps what the two add together.
        """
        if name not in STAT_PARAMS:
            return self._engine.stat(name, facts, start=start)
        own = self._content.vocabulary.stats[name].start if start is None else start
        value = self._engine.stat(name, facts, start=own + self.params.bonus(STAT_PARAMS[name]))
        return min(value, own + self._content.range(STAT_PARAMS[name])[1])

    def counters(self, item: str) -> dict[str, int]:
        """An equipped item's counters, by name."""
        return self._engine.counters(self._id(item))

    def state(self) -> dict[str, Any]:
        """All that the kit remembers, as JSON data to save and to pass back as `state`."""
        saved = _Saved(self._engine.state(), self.overlay, self._refreshes, self._shown, self.vision_used)
        data: dict[str, Any] = _SAVED.dump_python(saved, mode="json")
        # So that equal states are equal as data.
        data["overlay"]["vision"].sort()
        data["overlay"]["previews"].sort()
        return data

    # Using items

    def charges(self, source: str, *, rule_key: str | None = None) -> int | None:
        """The charges left to an item, or to a rule key of a fork's full id; None if there is no limit."""
        return self._engine.charges(source if rule_key else self._id(source), rule_key)

    def needs_target(self, item: str) -> bool:
        """Whether the player must choose a tile for an item."""
        return self._window(item) is not None

    def tiles(self, item: str, centre: Tile) -> tuple[Tile, ...]:
        """An item's window round a tile, cut off at the board's edge."""
        board, size = self._host.board, self._window(item)
        if board is None or size is None:
            return ()
        (width, height), centre = size, as_tile(centre)
        left, top = centre[0] - (width - 1) // 2, centre[1] - (height - 1) // 2
        columns = range(max(left, 0), min(left + width, board.width))
        return tuple((x, y) for y in range(max(top, 0), min(top + height, board.height)) for x in columns)

    def why_not_use(self, item: str, facts: Facts) -> Refusal | None:
        """Why an item cannot be used on any target now, if so: the reason to grey it out.

        It may run the item's handlers to see whether they would give anything, and drops what they give.
        """
        item = self._id(item)
        try:
            board = self._check_ready(item, facts)
        except Refusal as refusal:
            return refusal
        return None if self._has_anything(item, facts, board) else self._refusal("nothing_anywhere", item)

    def use(self, item: str, facts: Facts, *, target: Tile | None = None) -> None:
        """Use an item: check the phase, check the target, apply the effects, spend a charge. It costs no AP.

        Raises Refusal, and then nothing has changed.
        """
        item = self._id(item)
        board, sees = self._check_ready(item, facts), self._sees(item)
        tiles = self._aim(item, target, board) if self.needs_target(item) else None
        shown = self._shown.get(item, 0) + len(tiles or ())
        # The load counted on a usual battle; in a very long one the limit still holds.
        if sees and shown > self._content.limits.get(TILE_LIMIT, shown):
            raise self._refusal("limit", item)
        # Unrelated mods can pass the budget together with only a warning.
        together = sum(self._shown.values()) + len(tiles or ())
        if sees and together > self._content.limits.get(TILE_BUDGET, together):
            raise self._refusal("budget", item)
        commands = self._fire(item, facts, board, tiles, keep=True)
        if commands is None:
            elsewhere = tiles and self._has_anything(item, facts, board)
            raise self._refusal("nothing_here" if elsewhere else "nothing_anywhere", item)
        if sees:
            self._shown[item] = shown
            self.vision_used += 1
        self._engine.deliver(commands, self._relay.apply)

    # Refreshes

    @property
    def free_refreshes(self) -> int:
        """How many refreshes cost nothing at this pick or shop."""
        return self._refreshes.free

    @property
    def refresh_price(self) -> int:
        """The GP that the next refresh costs; 0 while there are free ones. No discount ever applies."""
        return self._refreshes.price(self._content)

    def take_refresh(self) -> None:
        """Count one refresh. Charge `refresh_price` first."""
        self._refreshes.take()

    def _id(self, item: str) -> str:
        if item in self._items:
            return item
        bare = (name for name in self._items if name.partition(":")[2] == item)
        full = self._content.current_id("treasure", item)
        return full if full in self._items else next(bare, full)

    def _window(self, item: str) -> tuple[int, int] | None:
        treasure = self._items.get(self._id(item))
        return window(treasure, self._content.vocabulary) if treasure else None

    def _sees(self, item: str) -> bool:
        return Category.VISION in categories(self._items[item], self._content.vocabulary)

    def _check_facts(self, event: str, facts: Facts) -> None:
        # Checking every event would cost more than running it.
        if event not in self._checked or self._engine.trace is not None:
            check_facts(facts, self._content.vocabulary)
            self._checked.add(event)

    def _check_ready(self, item: str, facts: Facts) -> Board:
        self._check_facts("item_used", facts)
        if item not in self.active:
            raise self._refusal("passive" if item in self._items else "not_equipped", item)
        if not self._engine.in_round or (board := self._host.board) is None:
            raise self._refusal("phase", item)
        if self._engine.charges(item) == 0:
            raise self._refusal("charges", item)
        if not self._engine.can_use(item, facts):
            raise self._refusal("conditions", item)
        return board

    def _aim(self, item: str, target: Tile | None, board: Board) -> tuple[Tile, ...]:
        if target is None:
            raise self._refusal("no_target", item)
        target = as_tile(target)
        if not (0 <= target[0] < board.width and 0 <= target[1] < board.height):
            raise self._refusal("off_board", item)
        if board.is_open(target):
            raise self._refusal("opened", item)
        return self.tiles(item, target)

    def _has_anything(self, item: str, facts: Facts, board: Board) -> bool:
        # Vision always has something to say: "no hazard here" is information too.
        return self._sees(item) or self._fire(item, facts, board, None, keep=False) is not None

    def _fire(
        self, item: str, facts: Facts, board: Board, tiles: tuple[Tile, ...] | None, *, keep: bool
    ) -> list[Command] | None:
        """A use's commands, or None if they would give nothing new. Unless some are kept, it is undone."""
        before, trace = self._engine.state(), self.trace or []
        traced = len(trace)
        commands = self._engine.use(item, facts, board, tiles)
        known = self.overlay.previews
        if commands and all(c.resource == "reward_preview" and known.issuperset(c.tiles) for c in commands):
            commands = None
        if commands is None or not keep:
            self._engine.restore(before)
            del (self.trace or [])[traced:]
        return commands

    def _refusal(self, why: str, item: str) -> Refusal:
        name = self._content.text("treasure", item) if item in self._items else item
        return Refusal(messages.finding(f"cannot-use.{why}", None, name=name))


class _Relay:
    """Stands between the engine and the host, and keeps what belongs to the kit."""

    def __init__(self, kit: Kit) -> None:
        self.kit = kit

    @property
    def board(self) -> Board | None:
        return self.kit._host.board

    def apply(self, command: Command) -> None:
        kit, overlay = self.kit, self.kit.overlay
        match command.resource:
            case "vision":
                kit.overlay = replace(overlay, vision=overlay.vision.union(command.tiles))
            case "reward_preview":
                kit.overlay = replace(overlay, previews=overlay.previews.union(command.tiles))
            case "hazard_count":
                kit.overlay = replace(overlay, hazard_count=command.amount)
            case "refresh":
                kit._refreshes.grant(command.amount, kit._content.range("grant_refresh")[1])
            case _:
                kit._host.apply(command)
