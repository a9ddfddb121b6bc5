"""Stage 6: validate data against its model, and say what is wrong in a modder's words."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from typing import Annotated, Any, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import ErrorDetails

from .._content.model import Definition, Model
from .._diagnostics.findings import MAX_FINDINGS, Finding, Fix
from .._diagnostics.messages import messages
from .._diagnostics.source import Place
from .._diagnostics.suggest import certain, nearest
from .._diagnostics.text import Text, as_toml
from .._toml.spans import KeyPath
from .shape import Shape, shape_of

M = TypeVar("M", bound=Model)
Locator = Callable[..., Place]

MERGE_KEYS = ("extends", "renamed_from", "disable")
# Each `frozenset()` would be one more object for the garbage collector to visit.
_NO_FAULTS: frozenset[str] = frozenset()
_EXPECTED = {
    **dict.fromkeys(("int_type", "int_from_float", "int_parsing"), "integer"),
    **dict.fromkeys(("tuple_type", "list_type"), "array"),
    **dict.fromkeys(("dict_type", "model_type", "model_attributes_type"), "table"),
    "string_type": "string",
    "bool_type": "boolean",
    "float_type": "number",
}
_BOUNDS = {
    "greater_than_equal": ("low", "ge", 0),
    "greater_than": ("low", "gt", 1),
    "less_than_equal": ("high", "le", 0),
    "less_than": ("high", "lt", -1),
    "too_short": ("short", "min_length", 0),
    "too_long": ("long", "max_length", 0),
    "string_too_short": ("short_text", "min_length", 0),
    "string_too_long": ("long_text", "max_length", 0),
}


def read_model(
    model: type[M], data: dict[str, Any], locate: Locator, findings: list[Finding]
) -> tuple[M, frozenset[str]]:
    """Validate a table, adding its faults to `findings`. `locate(*path)` gives a value's place.

    Returns the model and the top-level keys at fault. If there are any, the model holds only the others,
    so that further checks can still run on them.
    """
    return read_entry(model, data, locate, findings, None)


def read_entry(
    model: type[M],
    data: dict[str, Any],
    locate: Locator,
    findings: list[Finding],
    repeated: dict[str, Any] | None,
) -> tuple[M, frozenset[str]]:
    """`read_model`, with the `Repeated` tables that this load has made so far."""
    try:
        return model.__pydantic_validator__.validate_python(data, context=repeated), _NO_FAULTS
    except ValidationError as failure:
        errors = failure.errors(include_url=False)
    faults: set[str] = set()
    findings += _explain(model, data, errors[: MAX_FINDINGS + 1], locate, faults)
    faults |= {str(error["loc"][0]) for error in errors[MAX_FINDINGS + 1 :] if error["loc"]}
    sound = {}
    for name, info in model.model_fields.items():
        key = info.alias or name
        if key in data and key not in faults:
            with suppress(ValidationError):
                sound[name] = _field_adapter(model, name).validate_python(data[key])
    return model.model_construct(**sound), frozenset(faults)


def _field_adapter(model: type[Model], name: str) -> TypeAdapter[Any]:
    adapters = shape_of(model).adapters
    if name not in adapters:
        info = model.model_fields[name]
        annotation: Any = info.annotation
        adapters[name] = TypeAdapter(Annotated[annotation, *info.metadata] if info.metadata else annotation)
    return adapters[name]


def _explain(
    model: type[Model], data: dict[str, Any], errors: list[ErrorDetails], locate: Locator, faults: set[str]
) -> Iterator[Finding]:
    shape = shape_of(model)
    by_path: dict[KeyPath, list[ErrorDetails]] = {}
    for error in errors:
        by_path.setdefault(_data_path(data, error), []).append(error)
    # Of a union's branches, the one that got furthest is the one that was meant.
    entered = {path[:depth] for path in by_path for depth in range(len(path))}
    meant: set[KeyPath] = set()
    for path in [path for path, found in by_path.items() if found[0]["type"] == "extra_forbidden"]:
        del by_path[path]
        place, name = locate(*path).key(), str(path[-1])
        valid = [
            *shape.at(path[:-1]).fields,
            *(MERGE_KEYS if issubclass(model, Definition) and len(path) == 1 else ()),
        ]
        guess = nearest(name, valid)
        refusal = model.refuse_key(path, place) if issubclass(model, Definition) else None
        if guess and not refusal:
            meant.add((*path[:-1], guess))
        yield refusal or _misplaced_or_unknown(shape, path, place, valid)
        faults.add(guess if len(path) == 1 and guess and not refusal else str(path[0]))
    for path, found in by_path.items():
        faults.add(str(path[0]) if path else "")
        # A list whose elements were refused looks short, too.
        if path not in meant and (path not in entered or found[0]["type"] not in (*_EXPECTED, "too_short")):
            yield _finding(path, found, locate, shape.at(path))


def _misplaced_or_unknown(shape: Shape, path: KeyPath, place: Place, valid: list[str]) -> Finding:
    name = str(path[-1])
    if len(path) > 1 and name in shape.fields and not nearest(name, valid):
        return messages.finding("unknown-key.below_header", place, name=name)
    return unknown_key(place, name, valid)


def unknown_key(place: Place, name: str, valid: list[str]) -> Finding:
    sure = certain(name, valid)
    fix = Fix(sure) if sure else None
    return messages.finding("unknown-key", place, name=name, valid=valid, near=valid, fix=fix)


def _data_path(data: Any, error: ErrorDetails) -> KeyPath:
    """An error's location without the labels that pydantic gives to the branches of a union."""
    path: list[str | int] = []
    for step in error["loc"]:
        in_list = isinstance(data, list) and isinstance(step, int) and step < len(data)
        if in_list or (isinstance(data, dict) and step in data):
            data = data[step]
            path.append(step)
    return (*path, error["loc"][-1]) if error["type"] == "missing" else tuple(path)


def _finding(path: KeyPath, errors: list[ErrorDetails], locate: Locator, shape: Shape) -> Finding:
    error = next((error for error in errors if error["type"] not in _EXPECTED), errors[0])
    kind, value, context = error["type"], error["input"], error.get("ctx", {})
    name = next((step for step in reversed(path) if isinstance(step, str)), "")
    name += f".{path[-1]}" if path and isinstance(path[-1], int) else ""
    place = locate(*path)
    if kind == "missing":
        if shape.fields:
            return messages.finding("missing-key.table", place, name=name, valid=list(shape.fields))
        key = "missing-key.choice" if shape.choices else "missing-key"
        return messages.finding(key, place, name=name, valid=shape.choices)
    if kind in _EXPECTED:
        wanted = list(dict.fromkeys(_EXPECTED[error["type"]] for error in errors))
        keys = list((shape.element or shape).fields) if wanted == ["array"] else list(shape.fields)
        # One who wrote a table knows its keys, and has only the brackets wrong.
        has_tables = isinstance(value, dict) or (isinstance(value, list) and dict in map(type, value))
        if keys and not has_tables:
            example = "[{ key = value }]" if wanted == ["array"] else "{ key = value }"
            return needs_keys(place, name, "array" if wanted == ["array"] else "table", value, example, keys)
        if shape.example is not None:
            return _mistyped("wrong-type", place, name, wanted, value, example=as_toml(shape.example))
        return wrong_type(place, name, wanted, value)
    if kind in _BOUNDS:
        variant, bound, offset = _BOUNDS[kind]
        limit = context[bound] + offset
        return messages.finding(
            f"out-of-range.{variant}", place, name=name, value=as_toml(value), limit=limit
        )
    choices = re.findall(r"'([^']*)'", context["expected"]) if kind in ("literal_error", "enum") else []
    if choices:
        if error["loc"][-1] == "[key]":
            place = place.key()
        elif not isinstance(value, str):
            return wrong_type(place, name, "string", value)
        return unknown_word(place, value, choices, "choice")
    if kind == "string_pattern_mismatch" and name in ("id", "if_mod"):
        return invalid_id(place, value)
    cause = context["error"].args[0] if kind == "value_error" and context["error"].args else None
    if isinstance(cause, Text | str):
        return messages.finding("invalid-value.because", place, name=name, cause=cause)
    return messages.finding("invalid-value", place, name=name, value=as_toml(value))


def wrong_type(place: Place, name: str, expected: str | list[str], value: object) -> Finding:
    """A value is not an `integer`, `number`, `string`, `boolean`, `array` or `table`."""
    wanted = [expected] if isinstance(expected, str) else expected
    if wanted == ["array"] and isinstance(value, dict) and not place._is_inline():
        return needs_double_brackets(place, name)
    is_percent = name == "percent" or name.endswith("_mult") or name.startswith("multiply.")
    if isinstance(value, float) and is_percent:
        return _mistyped("wrong-type.percent", place, name, wanted, value)
    if name == "on" and isinstance(value, list) and wanted == ["string"]:
        return _mistyped("wrong-type.events", place, name, wanted, value)
    fix = _fix_for(wanted[0], value) if len(wanted) == 1 else None
    if fix:
        return _mistyped("wrong-type.fix", place, name, wanted, value, fixed=as_toml(fix.value), fix=fix)
    digits = re.fullmatch(r"(-?\d+) ?[%％]", value) if isinstance(value, str) else None
    if digits and wanted == ["integer"]:
        return _mistyped("wrong-type.fix", place, name, wanted, value, fixed=digits[1])
    # Not fixed for the user: the parser has already turned 1.10 into 1.1.
    if wanted == ["string"] and not isinstance(value, dict | list):
        return _mistyped("wrong-type.quotes", place, name, wanted, value)
    return _mistyped("wrong-type", place, name, wanted, value, example=messages.text(f"examples.{wanted[0]}"))


def needs_keys(
    place: Place, name: str, wanted: str, value: object, example: str, keys: Sequence[str]
) -> Finding:
    return _mistyped("wrong-type.keys", place, name, [wanted], value, example=example, valid=keys)


def needs_double_brackets(place: Place, name: str) -> Finding:
    header = ".".join(step for step in place.path or (name,) if isinstance(step, str))
    return messages.finding("wrong-type.table_array", place, name=name, header=header)


def _fix_for(wanted: str, value: object) -> Fix | None:
    match wanted, value:
        case "integer", str(text) if re.fullmatch(r"-?\d{1,18}", text.strip()):
            return Fix(int(text))
        case "integer", float(number) if number.is_integer():
            return Fix(int(number))
        case "boolean", str(text) if text.lower() in ("true", "false"):
            return Fix(text.lower() == "true")
        # Text with a comma may be several elements.
        case "array", str() | int() | dict() if not (isinstance(value, str) and re.search("[,，、]", value)):
            return Fix([value])
    return None


def _mistyped(key: str, place: Place, name: str, wanted: list[str], value: object, **more: Any) -> Finding:
    expected = [messages.text(f"types.{kind}") for kind in wanted]
    return messages.finding(key, place, name=name, expected=expected, value=as_toml(value), **more)


def unknown_word(place: Place, word: str, valid: Collection[str], what: str = "choice") -> Finding:
    """A word is outside a closed list: a `choice`, `event`, `fact`, `operator` or `effect`."""
    noun = messages.text(f"nouns.{what}")
    if (
        what != "choice"
        and ":" in word
        and not any(v.startswith(word.partition(":")[0] + ":") for v in valid)
    ):
        return messages.finding(
            "unknown-term.plugin", place, name=word, noun=noun, plugin=word.partition(":")[0]
        )
    sure = certain(word, valid)
    fix = Fix(sure) if sure else None
    return messages.finding(
        "unknown-term", place, name=word, noun=noun, valid=list(valid), near=valid, fix=fix
    )


def invalid_id(place: Place, name: str) -> Finding:
    return messages.finding("invalid-id", place, name=name)
