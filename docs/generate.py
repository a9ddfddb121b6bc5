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


def names(rows: Iterable[dict[str, Any]], key: str = "name") -> str:
    return ", ".join(f"`{row[key]}`" for row in rows)


def vocabulary() -> str:
    terms = ask("vocab")
    categories = dict.fromkeys(row["category"] for row in terms["resources"])
    resources = "\n".join(
        f"- `{category}`: {names(row for row in terms['resources'] if row['category'] == category)}"
        for category in categories
    )
    return f"""# Delve's vocabulary

{NOTICE}

These are the terms that [treasures](treasures.md) and [talents](talents.md) can use in Delve.
`modwright vocab` prints the full list for any game.

## Events

{table(terms["events"], "Event", summary="Sent when")}

## Facts

{table(terms["facts"], "Fact", on="Available", summary="Meaning")}

A condition tests a fact with one of {names(terms["operators"])}.

## Effects

An effect goes in a rule's `do`, in a treasure's `params`, or in the `effects` of a `stat`, `rule` or `fork`
talent. Percentages are integers, so 125 means ×1.25.

{table(terms["effects"], "Effect", used_in="Used in", takes="Takes", summary="Meaning")}

## Resources

Each effect changes a resource, and [red lines](red-lines.md) allow or forbid whole categories of resources:

{resources}

## Unlock counters

{table(terms["counters"], "Counter", summary="Counts")}
"""


def diagnostics() -> str:
    codes = ask("explain")["codes"]
    others = [page for page in codes if not page["red_line"]]
    return f"""# Diagnostic codes

{NOTICE}

Every [diagnostic](commands.md#diagnostics) has a code, which is the same in every release and language. To
learn what one means and how to fix it, run `modwright explain CODE`. With no code, that command gives a
summary of each.

## Errors

An error stops a mod from loading, or a command from completing.

{names((page for page in others if page["severity"] == "error"), "code")}

## Red lines

These errors come from the built-in design constraints, most of them [Delve's](red-lines.md). A game's
[own red lines](games.md#red-lines) add their names as further codes.

{names((page for page in codes if page["red_line"]), "code")}

## Warnings

A warning fails a check only under `--strict`, and a mod can [accept it](authoring.md#accepting-a-warning).

{names((page for page in others if page["severity"] != "error"), "code")}
"""


def api() -> str:
    sections = runpy.run_path(str(Path(__file__).with_name("api.py")))["sections"]()
    return f"""# Python API

{NOTICE}

This page starts with what a game imports from `modwright`; [Using Modwright from Python](embedding.md) has
examples. The hooks and the other public modules follow in brief. Use `help(name)` for the full
documentation of any name.

These names and their public members keep working in later releases. Other modules are private, and so are
constructors that are not shown. In the signatures, `StrPath` is a string or a path, `Facts` maps fact names
to values, and `Carried` is an entry's id, or `(kind, id)` if two kinds share it.

{sections}
"""


PAGES = {"api.md": api, "vocabulary.md": vocabulary, "diagnostics.md": diagnostics}

if __name__ == "__main__":
    for page, make in PAGES.items():
        (Path(__file__).parent / page).write_text(make(), "utf-8", newline="\n")
