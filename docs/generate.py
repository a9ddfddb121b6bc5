"""Write the reference pages that are made from the vocabularies, the catalogues and the docstrings."""

import json
import runpy
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

NOTICE = "<!-- Made by `python dev.py generate`. -->"


def ask(command: str) -> Any:
    arguments = ["-m", "modwright", command, "--format", "json", "--lang", "en"]
    return json.loads(subprocess.check_output([sys.executable, *arguments]))


def cell(value: Any) -> str:
    if isinstance(value, dict):
        return "; ".join(f"{key.replace('_', ' ')}: {cell(item)}" for key, item in value.items())
    if isinstance(value, list):
        return "{} to {}".format(*value) if isinstance(value[0], int) else ", ".join(value)
    return str(value)


def table(rows: Iterable[dict[str, Any]], name: str, **columns: str) -> str:
    lines = [f"| {name} | {' | '.join(columns.values())} |", "| --- " * (len(columns) + 1) + "|"]
    lines += [f"| `{row['name']}` | {' | '.join(cell(row[key]) for key in columns)} |" for row in rows]
    return "\n".join(lines)


def vocabulary() -> str:
    terms = ask("vocab")
    events = [{**row, "battle": "yes" if "round" in row["facts"] else "no"} for row in terms["events"]]
    return f"""# Vocabulary

{NOTICE}

Every word that a rule may use, with the bundled base's ranges. `modwright vocab` prints the same for your
plugins and your base. [Treasures](treasures.md) shows how they fit together.

## Events

{table(events, "event", battle="in a battle", summary="when")}

## Facts

{table(terms["facts"], "fact", type="type", on="carried by", summary="meaning")}

## Operators

{table(terms["operators"], "operator", summary="meaning")}

## Effect kinds

`do` is a rule's list of effects and `params` a treasure's table. `stat`, `rule` and `fork` are the `effects`
of those kinds of talent. A percent is whole: 125 is ×1.25.

{table(terms["effects"], "effect kind", used_in="in", takes="takes", writes="writes", summary="does")}

## Resources

Commands write these. [Red lines](red-lines.md) judge their categories.

{table(terms["resources"], "resource", category="category", summary="meaning")}

## Unlock counters

{table(terms["counters"], "counter", summary="counts")}
"""


def diagnostics() -> str:
    rows = [
        {
            "name": page["code"],
            "severity": "red line" if page["red_line"] else page["severity"],
            "meaning": " ".join(page["explanation"].split("\n\n")[0].split()).replace("|", "\\|"),
        }
        for page in ask("explain")["codes"]
    ]
    return f"""# Diagnostic codes

{NOTICE}

Codes are stable, and the same in every language. `modwright explain CODE` gives the reason and the mend.
[The command line](commands.md) describes how diagnostics are printed.

{table(rows, "code", severity="severity", meaning="meaning")}
"""


def api() -> str:
    sections = runpy.run_path(str(Path(__file__).with_name("api.py")))["sections"]()
    return f"""# Python API

{NOTICE}

These names, and their members that have no leading underscore, keep working in every later release. Any other
module is private. `help(name)` shows members and arguments. A class marked † is one that you are handed: its
constructor is private.

{sections}
"""


PAGES = {"api.md": api, "vocabulary.md": vocabulary, "diagnostics.md": diagnostics}

if __name__ == "__main__":
    for page, make in PAGES.items():
        (Path(__file__).parent / page).write_text(make(), "utf-8", newline="\n")
