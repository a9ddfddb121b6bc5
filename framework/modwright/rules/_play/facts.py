"""The facts that a game passes, refused at once if their type would fail later or silently."""

from __future__ import annotations

from ..._vocabulary.terms import Vocabulary
from ..._vocabulary.values import ValueType
from .._host import Facts


def check_facts(facts: Facts, vocabulary: Vocabulary) -> None:
    """Raises TypeError for a fact of the wrong type. Those that the vocabulary lacks are ignored."""
    for name, value in facts.items():
        fact = vocabulary.facts.get(name)
        if fact is None:
            continue
        if fact.is_list and not isinstance(value, list | tuple | set | frozenset):
            raise TypeError(f"the fact {name!r} must be a list, not {value!r}")
        for element in value if fact.is_list else [value]:
            wanted = _lacking(element, fact.value_type)
            if wanted:
                raise TypeError(f"the fact {name!r} must be {wanted}, not {element!r}")


def _lacking(value: object, wanted: ValueType) -> str | None:
    if wanted.kind == "number":
        return None if hasattr(value, "__index__") else "an int"
    if wanted.kind == "bool":
        return None if value in (True, False) else "a bool"
    if not isinstance(value, str):
        return "a str"
    if wanted.kind == "words" and value not in wanted.words:
        return f"one of {', '.join(map(repr, wanted.words))}"
    return "a full id, such as 'base:name'" if wanted.kind == "ref" and ":" not in value else None
