"""What the packages and the command line offer, one promise a line."""

import ast
import dataclasses
import enum
import inspect
import textwrap

import click
from pydantic import BaseModel

SIMPLE = (bool, int, float, str, type(None))


def of_object(name, thing, *, constructed=True):
    yield name
    if inspect.isclass(thing) and ours(thing):
        yield from of_class(name, thing, constructed)
    elif inspect.isfunction(thing):
        yield from of_call(name, inspect.signature(thing).parameters.values())


def ours(thing):
    return thing.__module__.startswith("modwright")


def of_call(name, parameters):
    parameters = [each for each in parameters if each.name not in ("self", "cls") and each.name[0] != "_"]
    required = [p.name for p in parameters if p.default is p.empty and "VAR" not in p.kind.name]
    # A new required argument changes this line; a new optional one only adds its own.
    yield f"{name}({', '.join(required)})"
    for position, each in enumerate(parameters):
        where = {"KEYWORD_ONLY": "by name", "VAR_KEYWORD": "**", "VAR_POSITIONAL": "*"}.get(each.kind.name)
        default = f" = {each.default!r}" if type(each.default) in SIMPLE else ""
        yield f"{name}(… {each.name}{default}) {where or f'at {position}'}"


def of_class(name, kind, constructed):
    yield from (f"{name} is a {base.__name__}" for base in kind.__mro__[1:] if base in (Exception, tuple))
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{member.name} = {member.value!r}" for member in kind)
        return
    if issubclass(kind, tuple):
        yield f"{name} unpacks to {', '.join(kind._fields)}"
    is_model, is_protocol = issubclass(kind, BaseModel), getattr(kind, "_is_protocol", False)
    has_own = dataclasses.is_dataclass(kind) or issubclass(kind, tuple) or inspect.isfunction(kind.__init__)
    if constructed and has_own and not is_model and not is_protocol:
        yield from of_call(name, inspect.signature(kind).parameters.values())
    for owner in filter(ours, kind.__mro__):
        members = {*vars(owner), *inspect.get_annotations(owner), *assigned(owner)} - {"model_config"}
        for member in sorted(each for each in members if each[0] != "_"):
            value = inspect.getattr_static(kind, member, None)
            yield f"{name}.{member}"
            if inspect.isfunction(function := getattr(value, "__func__", value)):
                yield from of_call(f"{name}.{member}", inspect.signature(function).parameters.values())


def assigned(kind):
    tree = ast.parse(textwrap.dedent(inspect.getsource(kind)))
    stores = (n for n in ast.walk(tree) if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store))
    return {node.attr for node in stores if getattr(node.value, "id", "") == "self"}


def commands(command, path=()):
    """Every command and group, with the words that lead to it."""
    yield " ".join(path) or "modwright", command
    if isinstance(command, click.Group):
        with click.Context(command) as context:
            inner = {name: command.get_command(context, name) for name in command.list_commands(context)}
        for name, each in inner.items():
            yield from commands(each, (*path, name))


def of_command(name, command):
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    yield f"{name}: needs {sum(each.required for each in arguments)} arguments"
    for each in command.params:
        is_flag = getattr(each, "is_flag", False)
        labels = [f"argument {arguments.index(each) + 1}"] if each in arguments else each.opts
        shape = "" if is_flag else " VALUE..." if each.multiple or each.nargs == -1 else " VALUE"
        needed = " required" if each.required and each not in arguments else ""
        yield from (f"{name}: {label}{shape}{needed}" for label in (*labels, *each.secondary_opts))
        yield from (f"{name}: {labels[-1]} takes {choice}" for choice in getattr(each.type, "choices", ()))
        if not is_flag and type(each.default) in SIMPLE and each.default is not None:
            yield f"{name}: {labels[-1]} defaults to {each.default}"


def of_schema(node, path):
    """The keys and the words that a JSON Schema allows."""
    if isinstance(node, list):
        for branch in node:
            yield from of_schema(branch, path)
    elif isinstance(node, dict):
        yield from (f"{path} takes {word}" for word in node.get("enum", ()))
        if required := node.get("required"):
            yield f"{path} needs {', '.join(sorted(required))}"
        for key, inner in (*node.get("properties", {}).items(), *node.get("definitions", {}).items()):
            yield f"{path}.{key}"
            yield from of_schema(inner, f"{path}.{key}")
        for key in ("items", "additionalProperties", "anyOf", "oneOf", "allOf", "else"):
            yield from of_schema(node.get(key), path)
