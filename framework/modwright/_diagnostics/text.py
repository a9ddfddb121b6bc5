"""Text that waits for its reader's language."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass

LANGUAGES = ("en", "zh-CN")
_LONGEST_VALUE = 400


@dataclass(frozen=True, slots=True)
class Text:
    """A template and its values. Lists among the values are shown as `a`, `b`, `c`."""

    _template: Callable[[str], str]
    values: Mapping[str, object] | None

    def render(self, lang: str = "en") -> str:
        """The text in a language, or in English where it has no translation."""
        lang = message_language(lang)
        if self.values is None:
            return self._template(lang)
        return self._template(lang).format_map({k: _shown(v, lang) for k, v in self.values.items()})

    def __str__(self) -> str:
        return self.render()


def render(text: object, lang: str = "en") -> str:
    """Any value as a string; a Text in the given language."""
    return text.render(lang) if isinstance(text, Text) else str(text)


def _shown(value: object, lang: str) -> object:
    if isinstance(value, Text):
        return value.render(lang)
    if isinstance(value, list | tuple):
        parts = (v.render(lang) if isinstance(v, Text) else f"`{_shown(v, lang)}`" for v in value)
        return ("、" if lang == "zh-CN" else ", ").join(parts)
    if isinstance(value, str) and len(value) > _LONGEST_VALUE:
        return value[:_LONGEST_VALUE] + "…"
    return value


def as_toml(value: object) -> str:
    """A value on one line, the way a modder would write it."""
    if isinstance(value, Mapping):
        pairs = (
            f"{k if k.isascii() and k.isidentifier() else as_toml(k)} = {as_toml(v)}"
            for k, v in value.items()
        )
        return "{ " + ", ".join(pairs) + " }" if value else "{}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    if not isinstance(value, str | bool):
        return str(value)
    import json

    return json.dumps(value, ensure_ascii=False)


def message_language(tag: str) -> str:
    """The language of ours that serves a tag such as `zh_CN.UTF-8`."""
    return "zh-CN" if tag.lower().startswith(("zh", "chinese")) else "en"
