"""An item as users hand it over: a record in hexadecimal, or JSON."""

import json
import re
from typing import Any, BinaryIO

from pydantic import ValidationError

from modwright import Refusal, Text

from ..wording import messages
from .item import Item

# What `Items.describe` and `d2 roll` add to an item's own fields.
_DERIVED_KEYS = ("kill", "item", "name", "tooltip", "totals", "record")
# Hex editors and source code put these between and before the bytes.
_HEX_DRESSING = re.compile(r"0x|\\x|[\s,:\-\ufeff]", re.IGNORECASE)
_MOST_BYTES = 1 << 20


def read_input(stream: BinaryIO) -> bytes:
    if len(data := stream.read(_MOST_BYTES + 1)) > _MOST_BYTES:
        raise Refusal(messages.text("input_too_long"))
    return data


def read_hex(text: str) -> bytes:
    try:
        record = bytes.fromhex(_HEX_DRESSING.sub("", text))
    except ValueError:
        record = b""
    if not record:
        raise Refusal(messages.text("not_hex"))
    return record


def read_json(data: bytes, path: str) -> Item:
    try:
        fields = json.loads(data, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError:
        raise Refusal(messages.text("not_unicode", path=path)) from None
    except (ValueError, RecursionError) as error:
        raise Refusal(messages.text("not_json", path=path, cause=str(error))) from None
    if not isinstance(fields, dict) or "code" not in fields:
        raise Refusal(messages.text("not_one_item", path=path))
    try:
        return Item.model_validate({key: value for key, value in fields.items() if key not in _DERIVED_KEYS})
    except ValidationError as error:
        raise Refusal(*map(_explain, error.errors())) from None


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for key, value in pairs:
        if key in fields:
            raise Refusal(messages.text("repeated_field", field=key))
        fields[key] = value
    return fields


def _explain(error: Any) -> Text:
    field = ".".join(map(str, error["loc"]))
    match error["type"]:
        case "extra_forbidden":
            return messages.text("unknown_field", field=field)
        case "missing":
            return messages.text("field_missing", field=field)
        case "value_error":
            return messages.text("field_choice", field=field, choices=str(error["ctx"]["error"]))
        case "literal_error":
            return messages.text("field_choice", field=field, choices=error["ctx"]["expected"])
        case "int_type" | "bool_type" | "string_type" | "tuple_type" | "model_type" as kind:
            return messages.text(f"needs.{kind}", field=field)
    return messages.text("bad_field", field=field, cause=error["msg"])
