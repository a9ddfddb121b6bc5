"""Items by the names that players type."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from modwright import Refusal

from .appraisal import Result
from .bases import Base
from .strings import folded
from .wording import messages
from .world import World


def rune_letters(world: World) -> dict[str, Base]:
    """The runes' short names, such as `Ber`: as a runeword's tooltip spells them, and from Gems."""
    keys = ((f"{base.code}L", base) for base in world.bases if base.is_a("rune"))
    letters = {world.strings.name(key): base for key, base in keys if world.strings.get(key)}
    for gem in reversed(world.tables.optional("Gems").rows):
        if gem.text("letter") and (base := world.bases.get(gem.code("code"))):
            letters[gem.text("letter")] = base
    return letters


def runes_called(world: World, name: str) -> list[Result]:
    return [Result(base) for text, base in rune_letters(world).items() if folded(text) == folded(name)][:1]


def items_called(world: World, name: str) -> list[Result]:
    """What a code, an `index`, a rune's letter or a display name stands for: bases, or named rows."""
    if base := world.bases.get(name):
        return [Result(base)]
    wanted, everything = folded(name), _everything(world)
    found = (
        [each for each in world.named_items if each.key == name]
        # Before codes in any case, or the rune `Tal` would be the base `tal`.
        or runes_called(world, name)
        or [each for each in everything if folded(each.key) == wanted]
        or [each for each in everything if folded(world.name_of(each)) == wanted]
        or [Result(base) for base in world.bases if wanted and folded(base.row.text("name")) == wanted]
    )
    return [each for each in found if each.quality is found[0].quality]


def find_item(world: World, name: str) -> list[Result]:
    """As `items_called`, but it raises Refusal if there is none."""
    if found := items_called(world, name):
        return found
    if _of_type(world, name):
        raise Refusal(messages.text("is_a_type", name=name))
    near = [text for each in _everything(world) for text in (each.key, world.name_of(each))]
    raise world.strings.unknown("item", name, [*near, *rune_letters(world)])


def _everything(world: World) -> list[Result]:
    return [*world.named_items, *map(Result, world.bases)]


def _of_type(world: World, name: str) -> list[Result]:
    spellings = {folded(name), folded(name).removesuffix("s")} - {""}
    types = world.bases.types.items()
    codes = {code for code, row in types if spellings & {code, folded(row.text("ItemType"))}}
    return [Result(base) for base in world.bases if codes & base.types]


class Selection(NamedTuple):
    """The items that `--item` asks for. A base stands for its unique and set items too."""

    results: Sequence[Result] = ()

    @classmethod
    def of(cls, names: Iterable[str], *worlds: World) -> "Selection":
        """Each name is an item, or else an item type, in any of the worlds."""
        results = []
        for name in names:
            found = [each for world in worlds for each in items_called(world, name) or _of_type(world, name)]
            results += found or find_item(worlds[-1], name)
        return cls(results)

    def touches(self, base: Base) -> bool:
        return not self.results or any(each.base.code == base.code for each in self.results)

    def holds(self, item: object, base: object) -> bool:
        return not self.results or any(each.key == (item if each.row else base) for each in self.results)

    def qualities(self, asked: str) -> list[str]:
        """Those whose odds have the rows: `any` counts bases, and so has none for a unique or a set item."""
        if asked != "any" or not self.results:
            return [asked]
        return list(dict.fromkeys(each.quality.word if each.quality else "any" for each in self.results))
