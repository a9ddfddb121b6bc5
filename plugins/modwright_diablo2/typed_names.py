"""Names as players type them."""

from collections.abc import Iterator

from .bases import Base, Bases
from .strings import Strings
from .tables import Tables


def folded(name: str) -> str:
    return name.strip().replace("’", "'").casefold()


def rune_letters(tables: Tables, bases: Bases, strings: Strings) -> Iterator[tuple[str, Base]]:
    """The runes' short names, such as `Ber`: from Gems, and as a runeword's tooltip spells them."""
    for gem in tables.optional("Gems"):
        if gem.text("letter") and (base := bases.get(gem.code("code"))):
            yield gem.text("letter"), base
    for base in bases:
        if base.is_a("rune") and strings.get(key := f"{base.code}L"):
            yield strings.name(key), base
