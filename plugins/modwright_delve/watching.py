"""`play --watch`: taking in edits to the mods while the game waits for a key."""

from __future__ import annotations

from collections.abc import Sequence

from rich.text import Text

from modwright import Content, Diagnostic, Refusal, Reloader
from modwright.cli import language

from .settings import settings_of
from .terminal import plain, words

_MOST_FINDINGS = 3


class Reloaded(Exception):
    """There is new content. It unwinds the screens, which hold the old."""

    def __init__(self, content: Content) -> None:
        super().__init__()
        self.content = content


class Watcher:
    def __init__(self, reloader: Reloader) -> None:
        self._reloader = reloader
        self.lines = [words("watch.watching", "dim")]
        """What stands below every screen."""

    def look(self) -> bool:
        """Whether `lines` changed. Raises Reloaded."""
        snapshot = self._reloader.poll()
        if snapshot is None:
            return False
        if not snapshot.ok:
            return self._refuse(snapshot.diagnostics)
        try:
            settings_of(self._reloader.content)
        except Refusal as refusal:
            return self._refuse(refusal.diagnostics(language()))
        self.lines = [words("watch.reloaded", "green"), *_findings(snapshot.diagnostics, "yellow")]
        raise Reloaded(self._reloader.content)

    def _refuse(self, diagnostics: Sequence[Diagnostic]) -> bool:
        errors = [found for found in diagnostics if found.severity == "error"]
        self.lines = [words("watch.kept", "bold red"), *_findings(errors, "red")]
        return True


def _findings(diagnostics: Sequence[Diagnostic], style: str) -> list[Text]:
    lines = [plain(found, style) for found in diagnostics[:_MOST_FINDINGS]]
    if len(diagnostics) > _MOST_FINDINGS:
        lines.append(words("watch.more", style, count=len(diagnostics) - _MOST_FINDINGS))
    return lines
