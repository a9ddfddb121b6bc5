"""The game that a set of mods makes."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from modwright import Content, Refusal

from .game import Folder, Game
from .importer import LOADER
from .patches import apply_patches
from .wording import messages


def load_game(
    content: Content, strings: Iterable[Folder] = (), homes: Mapping[str, str] | None = None
) -> Game:
    """The tables that the mods import, with every patch written into them.

    To lay them over the game's own, load with `options={"d2-tables": [folder]}`.
    Raises Refusal if a patch asks for what no table can hold.
    """
    if not content.imports(LOADER):
        raise Refusal(messages.text("no_imports"))
    patched = apply_patches(content)
    fatal = [
        replace(finding, severity="error")
        for finding in patched.findings
        if finding.code == "d2-cannot-export" and finding.variant != "d2-cannot-export.replaced"
    ]
    if fatal:
        raise Refusal(*fatal)
    return Game(patched.tables, strings, content.lang, homes=homes, upgrades=patched.upgrades)
