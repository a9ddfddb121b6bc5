"""Load the mods, and play."""

from __future__ import annotations

import argparse
import io
import sys
from collections.abc import Sequence
from pathlib import Path
from random import Random, randrange

import modwright

from .journey import Journey
from .terminal import Terminal, show
from .wording import messages

IS_FROZEN = getattr(sys, "frozen", False)
"""Whether this is a packaged program, which keeps `base` and `mods` beside itself."""
HOME = Path(sys.executable).parent if IS_FROZEN else Path(__file__).parent.parent


def main(words: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # On Windows, a file or a pipe has the system's code page, which may lack a name's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    arguments = _parser().parse_args(words)
    mods = arguments.mods
    if IS_FROZEN and not mods and (HOME / "mods").is_dir():
        mods = [HOME / "mods"]
    try:
        content = modwright.load(
            mods, base=arguments.base, mod_list=arguments.mod_list, lang=arguments.lang, on_error="skip"
        )
    except modwright.LoadError as error:
        print(error, file=sys.stderr)
        return 1
    terminal = Terminal(content)
    for diagnostic in content.diagnostics:
        show(f"{diagnostic.mod or diagnostic.file}: {diagnostic.message}")
    for mod in content.skipped:
        terminal.say("skipped", mod=content.mod_names[mod])
    terminal.say("welcome", seed=arguments.seed)
    journey = Journey(content, terminal, lambda purpose: Random(f"{arguments.seed} {purpose}"))
    try:
        terminal.say("arrived" if journey.travel() else "perished")
    except (EOFError, KeyboardInterrupt):
        print()
        terminal.say("left")
    return 0


def _parser() -> argparse.ArgumentParser:
    lang = modwright.system_language()

    def help_for(key: str) -> str:
        return messages.text(f"help.{key}").render(lang)

    parser = argparse.ArgumentParser(prog="caravan", description=help_for("game"))
    parser.add_argument("mods", nargs="*", help=help_for("mods"))
    parser.add_argument("--base", default=HOME / "base", help=help_for("base"))
    parser.add_argument("--mod-list", default=HOME / "mod-list.toml", help=help_for("mod_list"))
    parser.add_argument("--seed", type=int, default=randrange(1_000_000), help=help_for("seed"))
    parser.add_argument("--lang", default=lang, help=help_for("lang"))
    return parser


if __name__ == "__main__":
    sys.exit(main())
