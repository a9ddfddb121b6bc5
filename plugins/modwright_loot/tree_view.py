"""A class tree, drawn in a terminal."""

from collections.abc import Iterator
from typing import Any

from modwright.cli import inert, say

from .wording import messages


def print_tree(tree: dict[str, Any]) -> None:
    """Print what `Roller.tree` gave."""
    say("\n".join([_label(tree), *_branches(tree, "  ")]))


def _branches(node: dict[str, Any], indent: str) -> Iterator[str]:
    if "entries" in node and node["no_drop"]:
        yield f"{indent}{_percent(node['no_drop_share'])} {inert(messages.text('tree_no_drop'))}"
    for entry in node.get("entries", ()):
        how_often = f"{entry['turns']:>6}x" if "turns" in entry else _percent(entry["share"])
        yield f"{indent}{how_often} {_label(entry)}"
        yield from _branches(entry, indent + "    ")


def _percent(share: float) -> str:
    return f"{share:7.2%}" if share >= 0.0005 else f"{share * 100:6.1g}%"


def _label(node: dict[str, Any]) -> str:
    if "item" in node:
        name = node["name"] if node["name"] == node["item"] else f"{node['name']} [{node['item']}]"
        return inert(name + (f" mul={node['mul']}" if "mul" in node else ""))
    notes: list[object] = []
    if node["picks"] != 1:
        notes.append(
            messages.text("tree_picks" if node["picks"] > 0 else "tree_in_order", picks=abs(node["picks"]))
        )
    notes += (f"{name} {value}" for name, value in node["factors"].items())
    if node["repeated"]:
        notes.append(messages.text("tree_repeated"))
    elif node.get("entries") == []:
        notes.append(messages.text("tree_empty"))
    name = inert(node["treasure_class"]) + ("" if "entries" in node or node["repeated"] else " ...")
    return f"{name} ({', '.join(map(inert, notes))})" if notes else name
