"""The head of a definition: which game it is, and whose plugins it uses."""

from typing import Annotated

from pydantic import Field

from .._content.model import Many, Model
from .._diagnostics.text import Text
from .._load.manifest import ID_PATTERN, MAX_ID_LENGTH

FORMAT = 1


class Translated(Model):
    """One text in each language. Either stands in for the other."""

    en: str | None = None
    zh_cn: str | None = Field(None, alias="zh-CN")


Wording = str | Translated


def as_text(wording: Wording) -> Text:
    if isinstance(wording, str):
        return Text(lambda lang: wording, None)
    english, chinese = wording.en or "", wording.zh_cn or ""
    return Text(lambda lang: (chinese or english) if lang == "zh-CN" else (english or chinese), None)


class GameHeader(Model):
    """All that there is to the definition of a game whose words come from plugins."""

    id: Annotated[str, Field(pattern=f"^{ID_PATTERN}$", max_length=MAX_ID_LENGTH)]
    """What mods write as their `game`."""
    name: Wording | None = None
    format: Annotated[int, Field(ge=1)] = FORMAT
    """The version of this file's format."""
    plugins: Many[str] = ()
    """The plugins whose kinds and words the game uses; "*" for all that are installed."""
