"""An entry as its form holds it."""

from __future__ import annotations

from contextlib import suppress
from typing import Any

from pydantic import BaseModel

from modwright import Content, Definition, Entry, Mod, Refusal
from modwright.files import same_value

from ..wording import messages
from .patches import Data


class Draft(BaseModel):
    """An entry form's state, as its script sends it."""

    item: str | None = None
    """The full id of the item being edited; None for a new one."""
    new_id: str = ""
    into: str
    """The mod that takes the change."""
    opened: Data = {}
    """The item as the form found it. Only what differs from this is written."""
    value: Data = {}
    delete: bool = False

    @property
    def entry_id(self) -> str:
        return self.item or f"{self.into}:{self.new_id}"


def written(entry: Entry[Any], mod: Mod) -> dict[str, Any]:
    """The item as its TOML says it, without a name or description that only fell back to the id.

    Loading fills settings in. Those that `mod` wrote are given back, since only that mod can name them.
    """
    said = (
        {key: writes[-1].value for key, writes in entry.history().items()}
        if entry.patched
        else entry.declared
    )
    unsaid = [key for key in ("name", "desc") if said.get(key) is None]
    data = {key: value for key, value in entry.as_written().items() if key not in unsaid}
    for path, writes in entry.history().items() if mod.settings else ():
        text = writes[-1].value
        if writes[-1].mod == mod.id and isinstance(text, str) and "setting" in text:
            _replace(data, path.split("."), text)
    return {key: _with_bare_assets(value, mod) for key, value in data.items()}


def _with_bare_assets(value: Any, mod: Mod) -> Any:
    """A mod names its own files by their path alone."""
    if isinstance(value, dict):
        return {key: _with_bare_assets(inner, mod) for key, inner in value.items()}
    if isinstance(value, list):
        return [_with_bare_assets(inner, mod) for inner in value]
    if isinstance(value, str) and value.startswith(f"{mod.id}:") and "." in value:
        path = value.partition(":")[2]
        return path if (mod.root / path).is_file() else value
    return value


def _replace(data: Any, steps: list[str], text: str) -> None:
    with suppress(LookupError, ValueError, TypeError):
        step = int(steps[0]) if isinstance(data, list) else steps[0]
        if len(steps) > 1:
            _replace(data[step], steps[1:], text)
        elif data[step] is not None:
            data[step] = text


def model_of(content: Content, kind: str) -> type[Definition]:
    model = content.plugins.model(kind) if kind in content.kinds else None
    if model is None:
        raise Refusal(messages.text("edit.no_kind", name=kind))
    return model


def keys_of(model: type[Definition]) -> list[str]:
    """As a mod writes them, with the long parts last."""
    keys = [info.alias or name for name, info in model.model_fields.items()]
    return sorted(keys, key=lambda key: key in ("counters", "modifiers", "rules"))


def changed_keys(old: Data, new: Data) -> list[str]:
    return [key for key in {**new, **old} if not same_value(old.get(key), new.get(key))]
