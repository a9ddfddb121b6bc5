"""Printing. What a mod wrote is shown as text, never obeyed by the terminal or by a CI runner."""

from __future__ import annotations

import codecs
import errno
import logging
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TextIO

import click

from .._diagnostics.text import Text, render
from ..files._csv import Row, csv_text, tabulated
from ._options import language

_CONTROLS = "[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]"
_UNDECODED = re.compile("[\udc80-\udcff]+")
_NUMBER = r"[-+±]?[\d.,]+(e[-+]?\d+)?[%‰×]?|-"
_WITH_CHINESE = ("utf-8", "gbk", "gb18030")


def inert(text: object) -> str:
    """One line in the user's language, with control characters spelled out."""
    line = text.render(language()) if isinstance(text, Text) else str(text)
    if not line.isprintable():
        line = _UNDECODED.sub(_spelled, line)
        line = re.sub(_CONTROLS, lambda match: match[0].encode("unicode_escape").decode(), line)
    # CI runners obey `##[` anywhere in a line.
    return line.replace("##[", "##\\[").replace("##vso[", "##vso\\[")


def _spelled(match: re.Match[str]) -> str:
    """A file name that the locale could not decode is nearly always UTF-8."""
    return match[0].encode(errors="surrogateescape").decode(errors="backslashreplace")


def echo(text: str, *, err: bool = False) -> None:
    """Print text that is already inert."""
    # GitHub's runner obeys a line that starts with `::`.
    text = re.sub(r"(?m)^(\s*)::", r"\1\\::", text) if "::" in text else text
    stream = sys.stderr if err else sys.stdout
    if stream.isatty() or _encoding(stream) in _WITH_CHINESE:
        _write(text, err=err)
    else:
        # Windows gives a file or a pipe the system's code page, and a Western one would lose the text.
        _write(click.unstyle(text).encode(errors="backslashreplace"), err=err)


def _write(data: str | bytes, *, err: bool = False, nl: bool = True) -> None:
    try:
        click.echo(data, err=err, nl=nl)
    except OSError as error:
        # Windows says "invalid argument" when the reader has gone, as `more` does on Q.
        if sys.platform == "win32" and error.errno == errno.EINVAL:
            # Python would fail again as it exits, on what it has not yet written.
            os.dup2(os.open(os.devnull, os.O_WRONLY), (sys.stderr if err else sys.stdout).fileno())
            raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from None
        raise


def _encoding(stream: TextIO) -> str:
    return codecs.lookup(stream.encoding or "utf-8").name


def styled(text: str, **style: Any) -> str:
    return text if os.environ.get("NO_COLOR") or not style else click.style(text, **style)


def say(text: object = "", *, err: bool = False, **style: Any) -> None:
    """Print a Text or a string, of one line or several. `style` is as for `click.style`."""
    echo(styled("\n".join(map(inert, render(text, language()).split("\n"))), **style), err=err)


class _Notices(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        say(record.msg, err=True)


@contextmanager
def saying_notices() -> Iterator[None]:
    """Print what `modwright.files` logs, in the user's language."""
    logger, handler = logging.getLogger("modwright.files"), _Notices()
    logger.addHandler(handler)
    try:
        yield
    finally:
        logger.removeHandler(handler)


def print_json(data: object) -> None:
    """Print JSON that reads the same whatever the console's encoding."""
    from ._json import json_text

    utf8 = _encoding(sys.stdout) == "utf-8"
    text = json_text(data, ensure_ascii=not utf8, default=lambda value: render(value, language()))
    text = re.sub("[\x7f-\x9f]", lambda match: f"\\u{ord(match[0]):04x}", text)
    # CI runners obey `##[` anywhere in a line.
    _write(text.replace("##[", "\\u0023#[").replace("##vso[", "\\u0023#vso["))


def print_csv(header: Sequence[object], rows: Iterable[Row]) -> None:
    """Print CSV in which no cell can become a formula. Rows that are mappings bring their own header."""
    header, rows = tabulated(header, rows)
    cells = ([cell if isinstance(cell, int | float | None) else inert(cell) for cell in row] for row in rows)
    text = csv_text(list(map(inert, header)), cells)
    if text.isascii() or sys.stdout.isatty() or _encoding(sys.stdout) == "utf-8":
        _write(text, nl=False)
    else:
        # Where the system's code page is another, a spreadsheet knows UTF-8 only by its byte order mark.
        _write(text.encode("utf-8-sig", errors="backslashreplace"), nl=False)


def width(text: str) -> int:
    """The columns that text takes in a terminal, where a Chinese character takes two."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def print_table(
    header: Sequence[object], rows: Iterable[Sequence[object]], *, right: Iterable[int] = ()
) -> None:
    """Print aligned columns. Those that hold numbers, or are listed in `right`, align right."""
    body = [["" if cell is None else inert(cell) for cell in row] for row in rows]
    table = [list(map(inert, header)), *body] if header else body
    widths = [max(map(width, column)) for column in zip(*table, strict=True)]
    numeric = [
        all(not cell or re.fullmatch(_NUMBER, cell) for cell in column) for column in zip(*body, strict=True)
    ]
    flush_right = {*right, *(index for index, is_number in enumerate(numeric) if is_number)}
    lines = []
    for row in table:
        gaps = [" " * (size - width(cell)) for cell, size in zip(row, widths, strict=True)]
        cells = (gaps[i] + cell if i in flush_right else cell + gaps[i] for i, cell in enumerate(row))
        lines.append("  ".join(cells).rstrip())
    if header:
        lines[0] = styled(lines[0], bold=True)
    if lines:
        echo("\n".join(lines))


@contextmanager
def progress(label: object, total: int | None) -> Iterator[Callable[[int], None]]:
    """A progress bar on stderr, if that is a terminal. Call what it yields with the work just done."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(escape(inert(label)), total=total)
        yield lambda done: bar.advance(task, done)
