"""Every source of drops: monsters and chests."""

from collections.abc import Sequence

from modwright import Refusal

from .chests import CHEST
from .source import CHEST_KINDS, DIFFICULTIES, KINDS, Killer, Source, as_kind, require_among
from .strings import folded
from .wording import messages
from .world import World


def is_chest(world: World, name: str) -> bool:
    """Whether a name means the chests. A monster with that id comes first."""
    return folded(name) in (CHEST, folded(world.chests.name)) and not world.monsters.has(name)


def one_source(
    world: World, name: str | None, kind: str | None, difficulty: str, area: str | None, killer: Killer
) -> Source:
    """The one source that these words describe. Raises Refusal if there is none, or if several differ."""
    require_among(difficulty, DIFFICULTIES)
    kind = kind and as_kind(kind)
    given = world.areas.find(area) if area else []
    if not name and kind not in CHEST_KINDS:
        raise Refusal(messages.text("needs_monster"))
    if name and kind not in CHEST_KINDS and not is_chest(world, name):
        return world.monsters.source(name, kind, difficulty, given, killer)
    kind = kind or "chest"
    if kind not in CHEST_KINDS or (name and name != CHEST and not is_chest(world, name)):
        raise Refusal(messages.text("chest_is_no_monster"))
    if not given:
        raise Refusal(messages.text("chest_needs_area"))
    sources = [world.chests.source(each, kind, difficulty, killer) for each in given]
    if len({(each.treasure_class, each.level) for each in sources}) > 1:
        choices = [f"{each.area} ({each.area_name}, {each.level})" for each in sources]
        raise Refusal(messages.text("which_area", name=world.chests.name, areas=choices))
    return sources[0]


def every_source(
    world: World,
    killer: Killer,
    difficulties: Sequence[str],
    kinds: Sequence[str] = (),
    keys: set[str] | None = None,
) -> list[Source]:
    """Those that are `uncertain` too. `keys` keeps only those monsters."""
    wanted = [as_kind(kind) for kind in kinds] or KINDS
    sources = []
    for difficulty in dict.fromkeys(difficulties):
        require_among(difficulty, DIFFICULTIES)
        sources += world.monsters.sources(difficulty, wanted, killer)
        for kind in CHEST_KINDS:
            if kind in wanted:
                sources += world.chests.sources(kind, difficulty, killer)
    return sources if keys is None else [source for source in sources if source.monster in keys]


def keys_of(world: World, name: str | None) -> set[str] | None:
    """The ids that a typed name stands for; None for no name."""
    if not name:
        return None
    return {CHEST} if is_chest(world, name) else {monster.key for monster in world.monsters.find(name)}
