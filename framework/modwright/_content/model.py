"""The building blocks of content models."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, NoReturn, TypeVar

from pydantic import AfterValidator, BaseModel, ConfigDict, Strict, ValidationInfo, model_validator

from .._diagnostics.findings import Finding
from .._diagnostics.source import Place
from .._toml.spans import KeyPath

if TYPE_CHECKING:
    from .._load.link import EntryLinker
    from .._vocabulary.terms import Vocabulary
    from .content import Content
    from .entry import Entry

T = TypeVar("T")


class FrozenDict(dict[str, T]):
    """A table of loaded content, which nothing may change."""

    def _refuse(self, *args: Any, **kwargs: Any) -> NoReturn:
        raise TypeError("loaded content is read-only")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)


def freeze(value: Any) -> Any:
    """A read-only copy of parsed TOML."""
    if type(value) is dict:
        return FrozenDict({key: freeze(item) for key, item in value.items()})
    return tuple(map(freeze, value)) if type(value) is list else value


def _freeze_table(table: dict[str, Any]) -> dict[str, Any]:
    return FrozenDict({key: freeze(table[key]) for key in sorted(table)})


Many = Annotated[tuple[T, ...], Strict(False)]
"""A TOML array, kept as a tuple."""

Table = Annotated[dict[str, T], AfterValidator(_freeze_table)]
"""A TOML table with free keys, kept read-only and sorted."""


empty_table: dict[str, Any] = FrozenDict()
"""The default of a `Table` field."""


@dataclass(frozen=True)
class Ref:
    """Marks a reference to an entry: `Annotated[str, Ref("talent")]`, or on a `Table` for its keys.

    The kernel turns it into a full id, resolved in the mod that wrote it. One that is not `required`
    stays as written when nothing has that id.
    """

    kind: str
    required: bool = True

    def __get_pydantic_json_schema__(self, core_schema: Any, handler: Any) -> Any:
        schema = handler(core_schema)
        return {**schema, "x-ref": [*schema.get("x-ref", ()), self.kind]}


@dataclass(frozen=True)
class Asset:
    """Marks the path of a file in a mod: `Annotated[str, Asset("picture")]`.

    The kernel checks the file, and turns the path into the `MOD:PATH` that `Content.asset` takes.
    """

    media: Literal["picture", "sound", "font"] | None = None
    """None allows all three."""


class Model(BaseModel):
    """A table in content: frozen, strictly typed, and with no unknown keys."""

    model_config = ConfigDict(frozen=True, strict=True, extra="forbid", defer_build=True)

    behaviour_keys: ClassVar[frozenset[str]] = frozenset()
    """The keys that `describe` tells of. A patch or `extends` that changes one outdates `desc`."""

    def describe(self, entry: Entry[Any], content: Content, lang: str) -> list[str]:
        """Whole sentences that say what it does. Players get them where `desc` is missing or outdated."""
        return []


class Repeated(Model):
    """A small table that many entries write alike. A load makes one object for all that are equal.

    That spares the garbage collector a fifth of a large set's objects.
    """

    @model_validator(mode="wrap")
    @classmethod
    def _one_of_each(cls, data: Any, validate: Callable[[Any], Any], info: ValidationInfo) -> Any:
        if info.context is None or type(data) is not dict:
            return validate(data)
        # Unlike `==`, this tells 1 from true.
        key = f"{id(cls)}{data!r}"
        model = info.context.get(key)
        if model is None:
            model = info.context[key] = validate(data)
        return model


class Definition(Model):
    """The model of a content kind."""

    replaced_whole: ClassVar[frozenset[str]] = frozenset()
    """Tables that `extends` replaces rather than merges."""

    name: str | None = None
    """What players see; the id if left out."""
    desc: str | None = None
    """The text on its card; if left out, made from its rules, or else the id."""

    @classmethod
    def refuse_key(cls, path: KeyPath, place: Place) -> Finding | None:
        """A better finding than `unknown-key` for a key that the model lacks, such as a red line."""
        return None

    @classmethod
    def may_use(cls, term: str, key: str, written: Mapping[str, Any], vocabulary: Vocabulary) -> bool:
        """Whether editors should offer an effect or stat, below the top-level `key` of an unfinished entry.

        Return False for those that your red lines refuse.
        """
        return True

    @classmethod
    def _linker(cls, vocabulary: Vocabulary, has_settings: bool) -> EntryLinker | None:
        """How to rewrite an entry's data before validation, where a `Ref` cannot mark its references."""
        return None
