"""Comparing names whatever their letter case, and whether their Chinese is Simplified or Traditional."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import Any

_HAN = re.compile("[\u3400-\u9fff\U00020000-\U000323af]")


@lru_cache(maxsize=65_536)
def folded(text: str) -> str:
    """One spelling for all the ways to write a name."""
    plain = unicodedata.normalize("NFKC", text).casefold()
    return _HAN.sub(lambda match: _simplified(match[0]), plain)


def spellings(name: str) -> str:
    """A Chinese name in each script, for a search that runs in a browser; empty for any other name."""
    if not _HAN.search(name):
        return ""
    simplified = _converter("tw2s").convert(name)
    traditional = [_converter(script).convert(simplified) for script in ("s2tw", "s2hk", "s2t")]
    return " ".join(dict.fromkeys([folded(name), simplified, *traditional]))


@cache
def _simplified(character: str) -> str:
    # One character at a time: in a phrase OpenCC may choose another, and a part would not match.
    return str(_converter("hk2s").convert(_converter("tw2s").convert(character)))


@cache
def _converter(conversion: str) -> Any:
    # Imported late, so that names without Chinese never pay for the dictionaries.
    import opencc

    return opencc.OpenCC(conversion)
