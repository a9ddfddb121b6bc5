"""Versions are PEP 440's. Ranges are PEP 440's too, or written as npm's, which most modders know."""

from __future__ import annotations

import re

from packaging.version import Version

_WILDCARDS = ("*", "x", "X")
# An operator and a version, either of which may be missing. Commas and spaces both mean "and".
_TERM = re.compile(r"\s*([\^~<>=!]*)\s*([^\s,\^~<>=]*)")


def parse_version(text: str) -> Version | None:
    try:
        return Version(text)
    except ValueError:
        return None


def fits(version: str, wanted: str) -> bool | None:
    """None if the range is malformed. An unreadable version is reported elsewhere, and fits."""
    if wanted.strip() in ("", "*"):
        return True
    # Imported late: most mods name no range.
    from packaging.specifiers import SpecifierSet

    try:
        choices = [SpecifierSet(_as_pep_440(choice)) for choice in wanted.split("||")]
    except ValueError:
        return None
    found = parse_version(version)
    return found is None or any(choice.contains(found, prereleases=True) for choice in choices)


def ambiguous_version(text: str) -> Version | None:
    """The first in a version or range that comes before its release in SemVer, but after it in PEP 440."""
    for _, written in _TERM.findall(text.replace("||", " ")):
        version = parse_version(written)
        has_hyphen = "-" in written.partition("+")[0]
        if version and has_hyphen and version.is_postrelease and version.pre is None:
            return version
    return None


def _as_pep_440(text: str) -> str:
    """Raises ValueError."""
    terms = [term for term in _TERM.findall(text) if any(term)]
    if not text.strip():
        raise ValueError(text)
    return ",".join(_term(operator, written) for operator, written in terms)


def _term(operator: str, written: str) -> str:
    if operator not in ("", "=", "^", "~"):
        return operator + written
    parts = written.split(".")
    wildcard = parts[-1] in _WILDCARDS
    while parts and parts[-1] in _WILDCARDS:
        parts.pop()
    if not parts:
        return ""
    version = Version(".".join(parts))
    numbers = version.release
    if operator in ("", "="):
        is_partial = len(numbers) < 3 and str(version) == version.base_version
        return f"=={version}.*" if wildcard or is_partial else f"=={version}"
    if operator == "~":
        kept = numbers[:2]
    else:
        # Up to the first number that is not 0: before 1.0, a minor version may break things.
        first = next((index for index, number in enumerate(numbers) if number), len(numbers))
        kept = numbers[: first + 1]
    return f">={version.public},=={version.epoch}!{'.'.join(map(str, kept))}.*"
