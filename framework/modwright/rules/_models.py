"""Rules, counters and modifiers, as a mod writes them."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from operator import not_
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import AfterValidator, ConfigDict, Field

from .._content.content import Content
from .._content.entry import Entry
from .._content.model import Definition, Many, Model, Repeated, Table, empty_table, freeze
from .._vocabulary.terms import Vocabulary
from .._vocabulary.values import LARGEST_NUMBER

if TYPE_CHECKING:
    from .._load.link import EntryLinker
    from ._expressions.ranges import Region

MAX_RULE_PARTS = 32

Period = str
"""The name of one of the game's periods."""

# Left out of a dump while it is not used, so that it changes no fingerprint or bundle that lacks it.
_IF_USED = Field(exclude_if=not_)


def completes(vocabulary: str) -> Any:
    """Make editors complete a field from `events`, `facts`, `operators`, `periods`, `stats`, or a use."""
    return Field(json_schema_extra={"x-vocabulary": vocabulary})


class Condition(Repeated):
    """A test of one fact."""

    fact: Annotated[str, completes("facts")]
    op: Annotated[str, completes("operators")]
    value: Annotated[Any, AfterValidator(freeze)]
    """What to compare with; an array for `in`."""

    @classmethod
    def _kind_named(cls, table: Mapping[str, Any], key: str, vocabulary: Vocabulary) -> str:
        name = str(table.get("fact"))
        fact = vocabulary.facts.get(vocabulary.renames.get(("facts", name), name))
        return fact.ref if fact and key == "value" else ""


When = str | Annotated[Many[Condition], Field(max_length=MAX_RULE_PARTS)]


class Effect(Repeated):
    """An effect kind and its arguments, such as `amount`."""

    model_config = ConfigDict(extra="allow")

    effect: Annotated[str, completes("do")]

    @property
    def args(self) -> dict[str, Any]:
        """The arguments by name."""
        return dict(self.__pydantic_extra__ or ())

    @property
    def amount(self) -> Any:
        """Its `amount`, a number or an expression; 1 for an effect that takes none."""
        return (self.__pydantic_extra__ or {}).get("amount", 1)

    @classmethod
    def _kind_named(cls, table: Mapping[str, Any], key: str, vocabulary: Vocabulary) -> str:
        name = str(table.get("effect"))
        effect = vocabulary.effects.get(vocabulary.renames.get(("effects", name), name))
        return effect.arg_types[key].ref if effect and key in effect.arg_types else ""


class Limit(Repeated):
    """How often a rule may fire."""

    count: Annotated[int, Field(ge=1, le=LARGEST_NUMBER)]
    per: Annotated[Period, completes("periods")]


class Rule(Model):
    """On an event, when the condition holds, do the effects."""

    on: Annotated[str, completes("events")]
    """The event that sets it off."""
    when: When = ()
    """An expression such as "hp < 20 and not is_boss", or a list of conditions that must all hold."""
    every: int = 1
    """Fire on every Nth event that passes `when`."""
    limit: Annotated[Limit | None, _IF_USED] = None
    """The most firings in a period."""
    priority: Annotated[int, Field(ge=-LARGEST_NUMBER, le=LARGEST_NUMBER), _IF_USED] = 0
    """Rules with a higher one fire first."""
    do: Annotated[Many[Effect], Field(min_length=1, max_length=MAX_RULE_PARTS)]


class Counter(Repeated):
    """A number that an entry keeps. Expressions read it as `self.NAME`."""

    start: Annotated[int, Field(ge=0, le=LARGEST_NUMBER)] = 0
    max: Annotated[int, Field(ge=1, le=LARGEST_NUMBER)] = LARGEST_NUMBER
    """It stays within 0 and this."""
    resets: Annotated[Period | None, completes("periods")] = None
    """It goes back to `start` when this period begins."""
    decays: Annotated[Period | None, completes("periods")] = None
    """It loses 1 when this period begins."""
    text: Annotated[str | Table[str], _IF_USED] = ""
    """What card text calls it: a word, or one for each of `en` and `zh-CN`."""


class Modifier(Model):
    """A change to a stat, for as long as the entry is carried."""

    stat: Annotated[str, completes("stats")]
    add: int | str | None = None
    """A number or an expression; negative for less."""
    percent: int | str | None = None
    """A number or an expression; 150 is ×1.5."""
    when: When = ()
    """It applies only while this holds."""


class Charges(Repeated):
    """How often an entry can be used, or its rules fire."""

    count: int
    """The uses in each period."""
    per: Annotated[Period, completes("periods")]
    """When they refill."""


@dataclass(frozen=True)
class RuleSet:
    """What one carried entry brings to play."""

    source: str
    """Its full id."""
    rules: Sequence[Rule] = ()
    charges: Charges | None = None
    keyed: Mapping[str, Any] = field(default_factory=dict)
    """The effects that are written as a key and a value, by effect kind."""
    _: KW_ONLY
    counters: Mapping[str, Counter] = field(default_factory=dict)
    modifiers: Sequence[Modifier] = ()
    tags: Sequence[str] = ()
    every_resets: Period | None = None
    kind: str = ""

    @staticmethod
    def of(entry: Entry["Ruled"], content: Content) -> "RuleSet":
        """The rule set of an entry whose kind has rules."""
        every_resets = content.plugins.kinds[entry.kind].every_resets
        return replace(entry.value.rule_set(entry.id), kind=entry.kind, every_resets=every_resets)


class Ruled(Definition):
    """The model of a content kind whose entries a player carries, and that have rules."""

    behaviour_keys: ClassVar[frozenset[str]] = frozenset({"counters", "modifiers", "rules"})

    tags: Annotated[Many[str], Field(max_length=MAX_RULE_PARTS), _IF_USED] = ()
    """Words that `count('tag')` counts among the carried entries."""
    counters: Annotated[Table[Counter], Field(max_length=MAX_RULE_PARTS), _IF_USED] = empty_table
    """Numbers that it keeps, by name."""
    modifiers: Annotated[Many[Modifier], Field(max_length=MAX_RULE_PARTS), _IF_USED] = ()
    """Changes to stats."""
    rules: Annotated[Many[Rule], Field(max_length=MAX_RULE_PARTS)] = ()
    """What it does on events."""

    def rule_set(self, source: str) -> RuleSet:
        """Its part in play. A kind that has charges or keyed effects adds them here."""
        return RuleSet(source, self.rules, counters=self.counters, modifiers=self.modifiers, tags=self.tags)

    def describe(self, entry: Entry[Any], content: Content, lang: str) -> list[str]:
        """What its modifiers, rules and counters do, and its tags."""
        from ._text.sentences import rule_sentences

        return rule_sentences(content, RuleSet.of(entry, content), lang)

    def room(self, content: Content) -> Mapping[str, int]:
        """The groups of slots that it takes one of, with the size of each, beside its kind's `carried`.

        Of any two groups, one must hold the other or they must be apart, as with tiers.
        """
        return {}

    def implied_limit(self, rule: Rule, region: "Region") -> Limit | None:
        """For tighter bounds: a limit that follows from a rule's condition, as from `round == 1`."""
        return None

    @classmethod
    def _linker(cls, vocabulary: Vocabulary, has_settings: bool) -> "EntryLinker | None":
        words = _words_to_link(vocabulary) + (["setting"] if has_settings else [])
        if not words:
            return None
        from ._linking import rule_linker

        return rule_linker(vocabulary, words)


def _words_to_link(vocabulary: Vocabulary) -> list[str]:
    """The terms that take references, and the old names of terms."""
    words = [name for name, fact in vocabulary.facts.items() if fact.ref]
    for name, kind in vocabulary.effects.items():
        if any(wanted.kind in ("ref", "asset") for wanted in kind.arg_types.values()):
            words.append(name)
    return words + [old for _, old in vocabulary.renames]


def ruled_kinds(content: Content) -> list[str]:
    """The content kinds that have rules, and entries."""
    models = {kind: content.plugins.model(kind) for kind in content.kinds if content.has(kind)}
    return [kind for kind, model in models.items() if model and issubclass(model, Ruled)]
