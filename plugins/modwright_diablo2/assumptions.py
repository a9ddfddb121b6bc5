"""What some odds take for granted, in sentences that go with the figures."""

from collections.abc import Iterable, Iterator, Sequence

from modwright import Text
from modwright_loot import ClassNode

from .checks.cells import unmodelled_columns
from .classes import NAMED_TABLES, ItemEntry
from .gates import Condition, View
from .source import Killer, Source
from .table import Row
from .wording import messages, some_of
from .world import CLASS_TABLES, World


def assumptions(world: World, sources: Sequence[Source], killer: Killer) -> list[Text]:
    """Conditions that bear on these sources and cannot be evaluated, and columns without a known rule."""
    return [
        *_conditions(world, sources),
        *_columns(world),
        *_options(world, sources),
        *_terror(world, sources, killer),
    ]


def _conditions(world: World, sources: Sequence[Source]) -> Iterator[Text]:
    roots: dict[View, set[ClassNode]] = {}
    for source in sources:
        if source.view.unknown:
            roots.setdefault(source.view, set()).add(source.treasure_class)
    met: dict[Condition, dict[Row, None]] = {}
    for view, own in roots.items():
        reached = _rows_reached(world, own)
        for condition, rows in view.unknown.items():
            for row in filter(reached.__contains__, rows):
                met.setdefault(condition, {})[row] = None
    for condition, met_rows in met.items():
        key = "assumed_quest" if condition.column == "QuestFlagEx" else "assumed_condition"
        names = some_of([row.text("code") if _is_base(row) else row.cells[0] for row in met_rows])
        yield messages.text(key, column=condition.column, text=condition.text, names=names)


def _is_base(row: Row) -> bool:
    return row.table.name not in ("TreasureClassEx", *NAMED_TABLES)


def _rows_reached(world: World, roots: Iterable[ClassNode]) -> set[Row]:
    """The rows of the classes below the roots, of the bases that those drop, and of these bases' items."""
    nodes = set(roots)
    waiting = list(nodes)
    rows: set[Row] = set()
    while waiting:
        node = waiting.pop()
        if row := world.classes.row_of(node):
            rows.add(row)
        for target, _ in node.entries:
            if isinstance(target, ItemEntry):
                rows.add(target.base.row)
            elif isinstance(target, ClassNode) and target not in nodes:
                nodes.add(target)
                waiting.append(target)
    return rows | {each.row for each in world.named_items if each.row and each.base.row in rows}


def _columns(world: World) -> Iterator[Text]:
    names = [
        f"{name}.{(finding.message.values or {})['column']}"
        for name in (*CLASS_TABLES, "ItemRatio")
        for finding in unmodelled_columns(world.tables[name])
    ]
    if names:
        yield messages.text("assumed_blank", names=names)


def _options(world: World, sources: Sequence[Source]) -> Iterator[Text]:
    """Such as `cu=1024` after an entry's name."""
    written = [
        (world.classes.rows[node], f"{slot.name},{option}")
        for node, slots in world.classes.slots.items()
        for slot in slots
        if slot.options
        for option in slot.unmodelled
    ]
    reached = _rows_reached(world, {source.treasure_class for source in sources}) if written else set()
    if names := list(dict.fromkeys(text for row, text in written if row in reached)):
        yield messages.text("assumed_no_options", names=some_of(names))


def _terror(world: World, sources: Sequence[Source], killer: Killer) -> Iterator[Text]:
    if killer.terror_level is None:
        return
    terrorized = [source for source in sources if source.terrorized]
    if terrorized and not world.has_terror_classes:
        yield messages.text("assumed_no_terror_classes")
    if terrorized and not world.zones.file:
        yield messages.text("assumed_usual_zones")
    if any(source.kind == "quest" for source in terrorized):
        yield messages.text("assumed_terror_quest")
    if any(source.stats_row is None for source in sources):
        yield messages.text("assumed_terror_chest")
    scale = 1
    for area, difficulty in {(source.area, source.difficulty) for source in terrorized}:
        if zone := world.zones.zone(world.areas.table.find("Name", area or ""), difficulty):
            scale = max(scale, zone.difficulty_scale)
    if scale > killer.players:
        yield messages.text("assumed_difficulty_scale", scale=scale)
