"""The public modules, and the page that gives their signatures."""

import ast
import enum
import importlib
import inspect
import re
import sys
import textwrap
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import modwright

MODULES = {
    "modwright": "The rest of the main package, mostly for [plugins](plugins.md).",
    "modwright.rules": "The rule language: for a content kind that has rules, and for tools.",
    "modwright.files": "For a plugin that reads or writes files of its own.",
    "modwright.cli": "For a plugin's commands.",
    "modwright_odds": "For commands that print drop odds.",
    "modwright_treasures": "See [Treasures and talents in your game](hosting.md).",
    "modwright_talents": "See [Treasures and talents in your game](hosting.md).",
    "modwright_loot": "See [Treasure classes](loot.md).",
    "modwright_odds.studio": "For a plugin that adds a kind of table to the [Loot page](studio.md#loot).",
    "modwright_diablo2": "See [Diablo II](diablo2.md).",
    "modwright_diablo2.items": "See [Diablo II items](diablo2-items.md).",
    "modwright_drops": "See [Drops from Python](drop-api.md).",
    "modwright_balance": "See [Games and bots](balance-games.md).",
    "modwright_delve": "See [Delve](delve.md).",
    "modwright_author": "See [Plugins](plugins.md).",
    "modwright_studio": "See [Adding a studio page](studio-pages.md).",
}

# Classes that users are handed, and never construct.
MADE_BY_US = {
    "modwright": (
        *("Content", "Diagnostic", "EffectError", "Entry", "Finding", "Mod", "ModPath", "Params", "Place"),
        *(
            "Text",
            "TraceLine",
            "Vocabulary",
            "Write",
            "ImportRequest",
            "Game",
            "Setting",
            "ListedMod",
            "ModChange",
            "ModListing",
            "Budget",
            "RuntimeCommand",
        ),
    ),
    "modwright.rules": ("Bound", "ExpressionError"),
    "modwright.cli": ("Checked",),
    "modwright_studio": ("Job",),
    "modwright_talents": ("ProfileFile",),
    "modwright_loot": ("Spread",),
    "modwright_diablo2": ("Game", "Kill", "Run"),
    "modwright_diablo2.items": ("Items",),
    "modwright_drops": ("Drop", "DropTable", "LockedRecords", "Odds", "Record", "Saved", "SharedList"),
}


# What a game calls, by heading. These get types and docstrings; all other names get their arguments only.
HOST = {
    "load": ("load",),
    "Content": ("Content",),
    "Runtime": ("Runtime", "RuntimeCommand"),
    "Errors": ("ModwrightError", "LoadError", "Refusal", "Diagnostic"),
    "Workspace": ("Workspace", "Snapshot", "Reloader"),
    "ModList": ("ModList", "ModListing", "ListedMod", "ModChange", "Setting"),
}
# The same for a game that uses a plugin, shown under that plugin's module.
PLUGIN_HOST = {"modwright_treasures": ("Kit",), "modwright_talents": ("Camp",)}
LINE_WIDTH = 76


def sections() -> str:
    parts = []
    for heading, names in HOST.items():
        parts.append(f"## {heading}\n\n{_code(_stubs('modwright', names))}")
    parts.append(f"## Hooks\n\nSee [Plugins](plugins.md#hooks) for how to implement these.\n\n{_hooks()}")
    shown = {"modwright": sum(HOST.values(), ()), **PLUGIN_HOST}
    for module, about in MODULES.items():
        names = sorted(importlib.import_module(module).__all__, key=str.lower)
        calls = "\n".join(_call(module, name) for name in names if name not in shown.get(module, ()))
        code = _code([*_stubs(module, PLUGIN_HOST.get(module, ())), calls])
        parts.append(f"## `{module}`\n\n{about}\n\n{code}")
    return "\n\n".join(parts)


def _code(blocks: list[str]) -> str:
    return "```py\n" + "\n\n".join(blocks) + "\n```"


def _stubs(module: str, names: tuple[str, ...]) -> list[str]:
    return ["\n".join(_stub(_node(getattr(importlib.import_module(module), name)))) for name in names]


def _node(thing: Any) -> Any:
    return ast.parse(textwrap.dedent(inspect.getsource(thing))).body[0]


def _hooks() -> str:
    lines = []
    for module in [modwright.hookspecs, *modwright.Plugins().gather("register_hookspecs")]:
        lines.append(f"\nFrom `{module.__name__}`:\n")
        for hook in vars(module).values():
            if hasattr(hook, "modwright_spec"):
                arguments = ", ".join(inspect.signature(hook).parameters)
                lines.append(f"- `{hook.__name__}({arguments})`: {_summary(hook.__doc__)}")
    return "\n".join(lines).strip()


def _summary(docstring: str) -> str:
    return " ".join(docstring.split("\n\n")[0].split())


def _stub(node: ast.ClassDef | ast.FunctionDef) -> Iterator[str]:
    """A function or class as it is declared, with its docstrings and without its code."""
    docstring = ast.get_docstring(node) or ""
    if isinstance(node, ast.FunctionDef):
        yield from _signature(node)
        yield from _comment(docstring if node.name == "load" else _summary(docstring))
        return
    bases = ", ".join(name for name in map(ast.unparse, node.bases) if name.endswith(("Error", "Exception")))
    yield f"class {node.name}({bases}):" if bases else f"class {node.name}:"
    yield from _comment(_summary(docstring))
    yield from ("    " + line for line in _members(node))


def _members(owner: ast.ClassDef) -> Iterator[str]:
    is_constructed = owner.name not in (*MADE_BY_US["modwright"], "LoadError", "Refusal")
    yield from _attributes(owner.body)
    for node in owner.body:
        match node:
            case ast.FunctionDef(name="__init__"):
                yield from _attributes(node.body)
                yield from _signature(node) if is_constructed else ()
            case ast.FunctionDef(name=name) if not name.startswith("_"):
                # Overloads have no docstring, and a game has no use for what red lines call.
                docstring = ast.get_docstring(node)
                if docstring and not docstring.startswith("For `check_content`"):
                    yield from _stub(node)


def _attributes(body: list[ast.stmt]) -> Iterator[str]:
    """The public attributes that a class declares, or that its `__init__` sets with a type or a docstring."""
    for node, after in pairwise([*body, ast.Pass()]):
        match node:
            case ast.AnnAssign(target=ast.Name(id=name) | ast.Attribute(attr=name)):
                line = f"{name}: {ast.unparse(node.annotation)}"
            case ast.Assign(targets=[ast.Attribute(attr=name)]) if _text(after):
                line = name
            case _:
                continue
        if not name.startswith("_"):
            yield line
            yield from _comment(_summary(_text(after)))


def _signature(node: ast.FunctionDef) -> list[str]:
    returns = ast.unparse(node.returns) if node.returns else "None"
    if any(ast.unparse(each).endswith("property") for each in node.decorator_list):
        return [f"{node.name}: {returns}"]
    # A comma within brackets is part of one argument's type or default.
    arguments = re.split(r", (?![^\[(]*[\])])", ast.unparse(node.args))
    arguments = [each.replace("=", " = ", 1) for each in arguments if each != "self"]
    start, end = f"def {node.name}(", ")" if node.name == "__init__" else f") -> {returns}"
    line = start + ", ".join(arguments) + end
    return [line] if len(line) <= LINE_WIDTH else [start, *(f"    {each}," for each in arguments), end]


def _comment(text: str) -> list[str]:
    paragraphs = [textwrap.fill(" ".join(each.split()), LINE_WIDTH - 8) for each in text.split("\n\n")]
    return textwrap.indent('"""' + "\n\n".join(paragraphs) + '"""', "    ").splitlines() if text else []


def _text(node: ast.stmt) -> str:
    match node:
        case ast.Expr(value=ast.Constant(value=str(text))):
            return text
    return ""


def _call(module: str, name: str) -> str:
    """A name with its arguments, if users call it. One with no docstring is refused: `help` needs it."""
    thing = inspect.unwrap(getattr(importlib.import_module(module), name))
    is_defined = inspect.isclass(thing) or inspect.isfunction(thing)
    is_ours = is_defined and thing.__module__.startswith("modwright")
    docstring = thing.__doc__ if is_ours else _below(module, name)
    if not docstring or docstring.startswith(f"{name}("):
        raise LookupError(f"{module}.{name} has no docstring")
    if not is_ours or name in MADE_BY_US.get(module, ()) or not _takes_arguments(thing):
        return name
    arguments = []
    for parameter in inspect.signature(thing).parameters.values():
        if parameter.kind is parameter.KEYWORD_ONLY and not any(each.startswith("*") for each in arguments):
            arguments.append("*")
        stars = {parameter.VAR_POSITIONAL: "*", parameter.VAR_KEYWORD: "**"}.get(parameter.kind, "")
        if not parameter.name.startswith("_"):
            arguments.append(
                stars + parameter.name + ("" if parameter.default is parameter.empty else "=...")
            )
    return textwrap.fill(f"{name}({', '.join(arguments)})", LINE_WIDTH, subsequent_indent="    ")


def _takes_arguments(thing: Any) -> bool:
    """False for the classes that users catch, read from TOML or use as plain values."""
    if inspect.isfunction(thing):
        return True
    is_called = not issubclass(thing, (modwright.Model, Exception, enum.Enum, dict))
    return is_called and not getattr(thing, "_is_protocol", False)


def _below(module: str, name: str) -> str | None:
    """The docstring of a constant or an alias, which stands below its assignment."""
    package = module.partition(".")[0]
    for each in [each for key, each in sorted(sys.modules.items()) if key.partition(".")[0] == package]:
        for node, after in pairwise(ast.parse(inspect.getsource(each)).body if name in vars(each) else ()):
            match node:
                case ast.Assign(targets=[ast.Name(id=found)]) | ast.AnnAssign(target=ast.Name(id=found)):
                    if found == name and _text(after):
                        return _text(after)
    return None
