"""The treasures of one adventure."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from modwright import (
    Board,
    Category,
    Command,
    Content,
    Engine,
    EngineState,
    Facts,
    Host,
    Refusal,
    RuleSet,
    Tile,
)

from .model import Treasure, categories, window
from .refreshes import Refreshes
from .vision import TILE_LIMIT
from .wording import messages

_OWN_EVENTS = frozenset({"board_installed", "reward_offered", "shop_entered"})
_STOPS = {"reward_offered": "reward", "shop_entered": "shop", "level_start": None, "battle_start": None}


@dataclass
class Overlay:
    """What items have shown of the board in play. It names tiles only: the truth stays in the board."""

    vision: frozenset[Tile] = frozenset()
    """Tiles to show as hazard or safe."""
    previews: frozenset[Tile] = frozenset()
    """Tiles whose reward to show."""
    hazard_count: int | None = None


@dataclass
class KitState:
    """All that a kit remembers, as plain data for a save."""

    engine: EngineState = field(default_factory=EngineState)
    overlay: Overlay = field(default_factory=Overlay)
    refreshes: Refreshes = field(default_factory=Refreshes)
    tiles_shown: dict[str, int] = field(default_factory=dict)
    vision_used: int = 0


class Kit:
    """A frozen loadout at work: its rules, charges, overlay and refreshes.

    Send it every event. It keeps the commands that are its own, and has the host apply the rest.
    `others` are further rule sets, such as fork sides; they fire after the items. An item whose mod is
    absent does nothing, and keeps its state.
    """

    def __init__(
        self,
        content: Content,
        loadout: Iterable[str],
        host: Host,
        *,
        others: Iterable[RuleSet] = (),
        state: KitState | None = None,
        trace: bool = False,
    ) -> None:
        self._content, self._host = content, host
        self._loadout = tuple(dict.fromkeys(self._current(item) for item in loadout))
        self._items: dict[str, Treasure] = {i: t for i in self._loadout if (t := content.get("treasure", i))}
        own = [RuleSet(name, item.rules, item.charges, item.params) for name, item in self._items.items()]
        saved = state.engine.renamed(self._current) if state else None
        self.engine = Engine(content, [*own, *others], state=saved, trace=trace)
        self.params = self.engine.params
        self.heard: frozenset[str] = self.engine.heard | _OWN_EVENTS
        """The events that matter. A game need not emit the others."""
        self.overlay = replace(state.overlay) if state else Overlay()
        self.refreshes = (
            replace(state.refreshes) if state else Refreshes(self.params.bonus("refresh_stock_grant"))
        )
        self.vision_used = state.vision_used if state else 0
        """Uses in this adventure that count towards the career counter."""
        self._shown = {self._current(item): n for item, n in state.tiles_shown.items()} if state else {}
        self._relay = _Relay(self)
        self._starting = False

    @property
    def loadout(self) -> tuple[str, ...]:
        """The equipped ids in slot order. Nothing changes it."""
        return self._loadout

    @property
    def active(self) -> tuple[str, ...]:
        """The equipped items that a player can use."""
        return tuple(
            name for name, item in self._items.items() if any(r.on == "item_used" for r in item.rules)
        )

    def emit(self, event: str, facts: Facts) -> None:
        """Announce an event, and apply what follows."""
        # The first board comes with its battle, so what `battle_start` showed of it stays.
        first_board, self._starting = self._starting, event == "battle_start"
        if event == "battle_end" or (event == "board_installed" and not first_board):
            self.overlay = Overlay()
        elif event in _STOPS:
            self.refreshes.arrive(
                _STOPS[event], self.params.bonus("shop_refresh_bonus") if event == "shop_entered" else 0
            )
            if event == "battle_start":
                self.overlay, self._shown = Overlay(), {}
        self.engine.dispatch(event, facts, self._relay)

    def needs_target(self, item: str) -> bool:
        """Whether the player must choose a tile for it."""
        return window(self._items[item], self._content.vocabulary) is not None

    def tiles(self, item: str, centre: Tile) -> tuple[Tile, ...]:
        """An item's window round a tile, cut off at the board's edge."""
        board = self._board()
        width, height = window(self._items[item], self._content.vocabulary) or (0, 0)
        left, top = centre[0] - (width - 1) // 2, centre[1] - (height - 1) // 2
        columns = range(max(left, 0), min(left + width, board.width))
        return tuple((x, y) for y in range(max(top, 0), min(top + height, board.height)) for x in columns)

    def unusable(self, item: str, facts: Facts) -> Refusal | None:
        """Why an item cannot be used on any target now, if so: the reason to grey it out."""
        if item not in self.active:
            return self._refusal("passive" if item in self._items else "not_equipped", item)
        if not self.engine.in_round or self._host.board is None:
            return self._refusal("phase", item)
        if self.engine.charges(item) == 0:
            return self._refusal("charges", item)
        if not self.engine.can_use(item, facts):
            return self._refusal("conditions", item)
        # Vision always has something to say: "no hazard here" is information too.
        if not self._sees(item) and not self._try(item, facts, None):
            return self._refusal("nothing_anywhere", item)
        return None

    def use(self, item: str, target: Tile | None, facts: Facts) -> None:
        """Use an item: check the phase, check the target, apply the effects, spend a charge. It costs no AP.

        Raises Refusal, and then nothing has changed.
        """
        item = self._current(item)
        if refusal := self.unusable(item, facts):
            raise refusal
        board, tiles = self._board(), None
        if self.needs_target(item):
            if target is None:
                raise self._refusal("no_target", item)
            if not (0 <= target[0] < board.width and 0 <= target[1] < board.height):
                raise self._refusal("off_board", item)
            if board.is_open(target):
                raise self._refusal("opened", item)
            tiles = self.tiles(item, target)
        shown = self._shown.get(item, 0) + len(tiles or ())
        # The load counted on a usual battle; in a very long one the limit still holds.
        if self._sees(item) and shown > self._content.limits.get(TILE_LIMIT, shown):
            raise self._refusal("limit", item)
        if not self._try(item, facts, tiles):
            raise self._refusal("nothing_here", item)
        commands = self.engine.use(item, facts, board, tiles) or []
        if self._sees(item):
            self._shown[item] = shown
            self.vision_used += 1
        self.engine.deliver(commands, self._relay.apply)

    def state(self) -> KitState:
        """A snapshot to pass back as `state`."""
        parts = (replace(self.overlay), replace(self.refreshes), dict(self._shown))
        return KitState(self.engine.state(), *parts, self.vision_used)

    def _try(self, item: str, facts: Facts, tiles: tuple[Tile, ...] | None) -> bool:
        """Whether a use would give anything new. Handlers are pure, so trying is safe."""
        engine = self.engine
        before, trace, engine.trace = engine.state(), engine.trace, None
        try:
            commands = engine.use(item, facts, self._board(), tiles)
        finally:
            engine.restore(before)
            engine.trace = trace
        if commands is None:
            return False
        stale = (
            c.resource == "reward_preview" and self.overlay.previews.issuperset(c.tiles) for c in commands
        )
        return not (commands and all(stale))

    def _sees(self, item: str) -> bool:
        return Category.VISION in categories(self._items[item], self._content.vocabulary)

    def _board(self) -> Board:
        board = self._host.board
        assert board is not None
        return board

    def _current(self, item: str) -> str:
        return self._content.current_id("treasure", item)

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
        kit = self.kit
        match command.resource:
            case "vision":
                kit.overlay.vision |= frozenset(command.tiles)
            case "reward_preview":
                kit.overlay.previews |= frozenset(command.tiles)
            case "hazard_count":
                kit.overlay.hazard_count = command.amount
            case "refresh":
                kit.refreshes.grant(command.amount, kit._content.range("grant_refresh")[1])
            case _:
                kit._host.apply(command)
