"""A talent, as a mod writes it."""

from collections.abc import Mapping
from operator import not_
from typing import Annotated, Any, ClassVar, Literal, get_args

from pydantic import Field

from modwright import (
    Asset,
    Content,
    Definition,
    Entry,
    Finding,
    Many,
    Model,
    Place,
    Ref,
    Table,
    Vocabulary,
    empty_table,
)
from modwright.rules import completes
from modwright_treasures import suspected, tier_name

from .lines import judge, tree_line
from .wording import messages

Vein = Literal["spine", "forge", "keystone", "attune"]
VEINS: tuple[Vein, ...] = get_args(Vein)
"""The tree's branches, in the order in which they are shown."""
SPINE_GATE = 4
MAX_LEVELS = 100


class ForkGroup(Definition):
    """The name under which a fork's chosen side is saved. It has exactly one node."""


class Side(Model):
    """One of a fork's two states."""

    behaviour_keys: ClassVar[frozenset[str]] = frozenset({"effects"})

    name: str | None = None
    desc: str | None = None
    effects: Annotated[Table[Any], completes("fork")] = empty_table
    """Rule keys that hold while this side is chosen."""

    def describe(self, entry: Entry[Any], content: Content, lang: str) -> list[str]:
        """What its rule keys do."""
        from modwright_treasures import keyed_sentences

        return keyed_sentences(self.effects, content, lang)


class Talent(Definition):
    """A node of the tree, bought with keystones."""

    behaviour_keys: ClassVar[frozenset[str]] = frozenset({"effects", "tier", "opens"})

    vein: Vein
    """Level N of a `spine` node needs 4×(N−1) levels in the whole tree."""
    kind: Literal["stat", "rule", "unlock", "socket", "fork", "easter"]
    cost: Annotated[Many[int], Field(max_length=MAX_LEVELS)] = ()
    """Keystones for each level; its length is the level cap. An `easter` node has none."""
    currency: Literal["keystones"] = "keystones"
    effects: Annotated[Table[Any], completes("stat rule")] = empty_table
    """What each level gives."""
    requires: Many[Annotated[str, Ref("talent")]] = ()
    """Nodes that must be lit first."""
    requires_level: Annotated[Table[Annotated[int, Field(ge=1)]], Ref("talent")] = empty_table
    """Nodes that must have reached a level first."""
    tier: Literal["common", "fine", "rare"] | None = None
    """For a `socket`: the best treasure that its slot takes."""
    opens: str | None = None
    """For an `unlock`: the workshop that it opens."""
    fork_group: Annotated[str, Ref("fork_group")] | None = None
    """For a `fork`."""
    a: Side | None = None
    """For a `fork`: the side that it starts on."""
    b: Side | None = None
    icon: Annotated[str | None, Asset("picture"), Field(exclude_if=not_)] = None
    """Its picture: the path of a file in the mod."""

    @property
    def cap(self) -> int:
        """The highest level."""
        return 1 if self.kind == "easter" else len(self.cost)

    @property
    def prerequisites(self) -> dict[str, int]:
        """The level that each other node must have."""
        return dict.fromkeys(self.requires, 1) | self.requires_level

    def describe(self, entry: Entry[Any], content: Content, lang: str) -> list[str]:
        """What it gives. A fork's sides speak for it."""
        from modwright_treasures import keyed_sentences

        sentences = keyed_sentences(self.effects, content, lang)
        if self.tier:
            sentences.append(messages.text("card.socket", tier=tier_name(self.tier)).render(lang))
        if self.opens:
            known = self.opens in ("casket", "forge")
            sentences.append(
                messages.text(f"card.{self.opens if known else 'opens'}", name=self.opens).render(lang)
            )
        if sentences and self.cap > 1:
            sentences.insert(0, messages.text("card.each_level").render(lang))
        return sentences

    @classmethod
    def may_use(cls, term: str, key: str, written: Mapping[str, Any], vocabulary: Vocabulary) -> bool:
        kind = written.get("kind")
        use = "fork" if key in ("a", "b") else "stat" if kind == "easter" else kind
        if use and use not in vocabulary.effects[term].used_in:
            return False
        may_give_stats = kind == "easter" or (
            use in ("stat", None) and written.get("vein") in ("spine", None)
        )
        writes: Any = vocabulary.categories[term]
        return judge(vocabulary, None if may_give_stats else "stat-off-spine")(term, writes) is None

    @classmethod
    def refuse_key(cls, path: tuple[str | int, ...], place: Place) -> Finding | None:
        refuse = tree_line(str(path[-1]), suspected(str(path[-1])))
        return refuse(place) if refuse else None


def gate(node: Talent, level: int) -> int:
    """The levels that the whole tree must hold before this level can be bought."""
    return SPINE_GATE * (level - 1) if node.vein == "spine" else 0
