"""Language tags, and which translation suits a reader best."""

from __future__ import annotations

import re
from collections.abc import Iterable


def language_tag(text: str) -> str:
    """`zh_cn` as `zh-CN`."""
    first, *rest = re.split(r"[-_]", text)
    return "-".join([first.lower(), *(part.title() if len(part) == 4 else part.upper() for part in rest)])


def in_order_of_fit(tags: Iterable[str], lang: str) -> list[str]:
    """The tags of a reader's language: that very one, then the plain one, then other regions'."""
    wanted = language_tag(lang)
    family = sorted(tag for tag in tags if tag.partition("-")[0] == wanted.partition("-")[0])
    return sorted(family, key=lambda tag: (tag != wanted, "-" in tag))
