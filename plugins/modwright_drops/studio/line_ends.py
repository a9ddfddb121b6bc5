"""Giving typed text the line ends of the file that it came from."""

import io
from itertools import takewhile


def with_line_ends(old: str, typed: str) -> str:
    """A text box makes every line end LF. Lines round the edit get their own back; the rest, the usual."""
    written = io.StringIO(old, newline="").readlines()
    shown, lines = (io.StringIO(text, newline=None).readlines() for text in (old, typed))
    head = _alike(shown, lines)
    tail = _alike(shown[head:][::-1], lines[head:][::-1])
    usual = "\r\n" if 2 * old.count("\r\n") > len(written) - 1 and "\r\n" in old else "\n"
    edited = "".join(lines[head : len(lines) - tail]).replace("\n", usual)
    return "".join([*written[:head], edited, *written[len(written) - tail :]])


def _alike(these: list[str], those: list[str]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(these, those, strict=False))))
