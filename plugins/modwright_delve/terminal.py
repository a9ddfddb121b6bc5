"""The screen and the keyboard."""

from __future__ import annotations

import os
import select
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING

import click
from rich.console import Console, Group, RenderableType
from rich.text import Text

from modwright import Refusal
from modwright.cli import inert, language

from .wording import messages

if TYPE_CHECKING:
    from .watching import Watcher

_WATCH_SECONDS = 0.3
_ARROWS = {"up": "AH", "down": "BP", "right": "CM", "left": "DK"}
_KEYS = {
    **{f"\x1b{lead}{codes[0]}": name for name, codes in _ARROWS.items() for lead in "[O"},
    **{f"{lead}{codes[1]}": name for name, codes in _ARROWS.items() for lead in "\x00\xe0"},
    "k": "up",
    "j": "down",
    "l": "right",
    "h": "left",
    "\r": "enter",
    "\n": "enter",
    " ": "enter",
    "\t": "tab",
}


class Quit(Exception):
    """The player has left, or the input has ended."""


def words(key: str, style: str = "", /, **values: object) -> Text:
    """A line of the catalogue. Rich reads no markup in a Text, so a mod's words stay words."""
    return plain(messages.text(key, **values), style)


def page(key: str, /, **values: object) -> list[Text]:
    """Several lines of the catalogue."""
    return [plain(line) for line in messages.text(key, **values).render(language()).split("\n")]


def plain(text: object, style: str = "") -> Text:
    return Text(inert(text), style)


def refused(refusal: Refusal, style: str = "bold yellow") -> Text:
    reason = refusal.render(language())
    # A tile's name, such as c4, stays as it is on the board.
    return plain(reason if reason[1:2].isdigit() else reason[:1].upper() + reason[1:], style)


class Terminal:
    """Shows a screen and reads a key. Keys may also be piped in, one character each."""

    def __init__(self, watcher: Watcher | None = None) -> None:
        self._watcher = watcher
        self.console = Console(highlight=False, markup=False, emoji=False)
        self._typed: list[str] = []

    @contextmanager
    def opened(self) -> Iterator[None]:
        with self.console.screen() if self.console.is_terminal else nullcontext(), _keys_as_typed():
            yield

    def ask(self, parts: Iterable[RenderableType]) -> str:
        """Draw, then wait for a key: a lower-case character, or up, down, left, right, enter or tab."""
        if not self._typed:
            parts = list(parts)
            self._draw(parts)
            try:
                while self._watcher and not _key_is_waiting(_WATCH_SECONDS):
                    self._look(parts)
                self._read()
            except (KeyboardInterrupt, EOFError):
                raise Quit from None
            self._look(parts)
        key = self._typed.pop(0)
        return _KEYS.get(key) or _KEYS.get(key.lower(), key.lower())

    def _draw(self, parts: list[RenderableType]) -> None:
        with self.console:
            if self.console.is_terminal:
                self.console.clear()
            self.console.print(Group(*parts, *(self._watcher.lines if self._watcher else ())))

    def _look(self, parts: list[RenderableType]) -> None:
        if self._watcher and self._watcher.look():
            self._draw(parts)

    def _read(self) -> None:
        text = _typed_text()
        if not text:
            raise Quit
        # Fast typing arrives several keys at a time.
        while text:
            key = next((text[:n] for n in (3, 2) if text[:n] in _KEYS), text[0])
            self._typed.append(key)
            text = text[len(key) :]


@contextmanager
def _keys_as_typed() -> Iterator[None]:
    """click switches the terminal's mode for each key, which loses what is typed during a redraw."""
    if sys.platform == "win32" or not sys.stdin.isatty():
        yield
    else:
        import termios
        import tty

        before = termios.tcgetattr(sys.stdin)
        tty.setcbreak(sys.stdin)
        try:
            yield
        except KeyboardInterrupt:
            raise Quit from None
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)


def _key_is_waiting(seconds: float) -> bool:
    """Piped keys count as waiting, so there the files are looked at after each key."""
    if not sys.stdin.isatty():
        return True
    if sys.platform != "win32":
        return bool(select.select([sys.stdin], [], [], seconds)[0])
    import msvcrt

    deadline = time.monotonic() + seconds
    while not msvcrt.kbhit() and time.monotonic() < deadline:
        time.sleep(0.01)
    return msvcrt.kbhit()


def _typed_text() -> str:
    if not sys.stdin.isatty():
        return sys.stdin.buffer.read(1).decode("ascii", "replace")
    if sys.platform == "win32":
        return click.getchar()
    return os.read(sys.stdin.fileno(), 4096).decode(errors="ignore")
