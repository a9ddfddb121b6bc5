"""The files of a new mod or plugin, from templates."""

from __future__ import annotations

import json
import re
import tempfile
from collections.abc import Iterator, Mapping
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import importlib_resources

from modwright import Content, Refusal, load, schemas
from modwright.files import guard_inside, recover_saves, replace_files

from ..scenarios.schema import scenario_schema
from ..wording import messages
from .template import Template

# No public account on GitHub may have an underscore in its name, so this can run nobody's code.
UNKNOWN_ACTION = "OWNER_NAME/modwright@main"
_EDITOR_SCHEMAS = ("mod", "content", "locale", "scenario")
_MANIFESTS = ("mod.toml", "pyproject.toml", "base/mod.toml")


def id_for(name: str) -> str | None:
    """The id that a folder's name suggests, if it suggests one."""
    words = re.sub(r"[^a-z0-9]+", "_", name.lower()).strip("_")
    return words if is_free_id(words) else None


def is_free_id(word: str) -> bool:
    return word != "base" and re.fullmatch(r"[a-z][a-z0-9_]{0,79}", word) is not None


def installed_action() -> str | None:
    """The GitHub Action of the very commit that pip installed, if that came from GitHub."""
    # By a variable: for a literal, PyInstaller would put this very file, and its path, into frozen games.
    name = "modwright"
    origin = json.loads(distribution(name).read_text("direct_url.json") or "{}")
    found = re.search(r"github\.com[/:]([\w.-]+/[\w.-]+?)(\.git)?/?$", origin.get("url", ""))
    commit = origin.get("vcs_info", {}).get("commit_id")
    return f"{found[1]}@{commit}" if found and commit else None


def own_template(name: str) -> Template:
    return Template(name, "modwright_author", messages)


def render_template(template: Template, values: Mapping[str, str], lang: str) -> dict[str, str]:
    """A template's files, by their path in the new folder."""

    def fill(match: re.Match[str]) -> str:
        indent, comment, name = match.groups()
        if name:
            return values[name]
        lines = template.messages.text(f"template.{comment}", **values).render(lang).strip().split("\n")
        return "\n".join(f"{indent}# {line}".rstrip() for line in lines)

    root = importlib_resources.files(template.package) / "templates" / template.name
    return {
        path.removesuffix(".in").replace("dot-", ".").replace("NAME", values["id"]): re.sub(
            r"(?m)^( *)#<<(\w+)>>|<<(\w+)>>", fill, text
        )
        for path, text in _files(root, "")
    }


def _files(folder: Any, prefix: str) -> Iterator[tuple[str, str]]:
    for child in sorted(folder.iterdir(), key=lambda child: child.name):
        if child.is_dir():
            yield from _files(child, f"{prefix}{child.name}/")
        elif child.name.endswith(".in"):
            yield prefix + child.name, child.read_text("utf-8")


def game_schemas(files: Mapping[str, str]) -> dict[str, str]:
    """The editor schemas of a game that is not on disk yet."""
    with tempfile.TemporaryDirectory() as scratch:
        for name in ("mod.toml", "game.toml"):
            Path(scratch, name).write_text(files[f"base/{name}"], "utf-8")
        return editor_schemas(load(base=scratch), "game")


def editor_schemas(content: Content, *more: str) -> dict[str, str]:
    made = schemas(content)
    if "scenario" not in made:  # `--plugin` has left this plugin out, and its hook with it.
        made = {**made, "scenario": scenario_schema(content)}
    return {
        f".schemas/{name}.schema.json": json.dumps(made[name], indent=2, ensure_ascii=False) + "\n"
        for name in (*_EDITOR_SCHEMAS, *more)
    }


def create(folder: Path, files: Mapping[str, str]) -> tuple[list[str], list[str]]:
    """Write all the files or none, replacing none. Returns the new ones, and the user's that were kept.

    The manifest comes last. Until it is there, a file with the right content is from a run that was killed.
    """
    if folder.exists() and not folder.is_dir():
        raise Refusal(messages.text("new_exists", path=folder.as_posix()))
    recover_saves(folder)
    present = [name for name in files if _is_taken(folder, name)]
    kept = [name for name in present if name in _MANIFESTS or not _holds(folder / name, files[name])]
    # A fresh clone often has dot-files already.
    if needed := [name for name in kept if not name.startswith(".")]:
        raise Refusal(*(messages.text("new_exists", path=(folder / name).as_posix()) for name in needed))
    new = sorted(files.keys() - present, key=lambda name: (name in _MANIFESTS, name))
    for name in new:
        guard_inside(folder / name, folder)
    replace_files({folder / name: files[name] for name in new})
    return [name for name in files if name not in kept], kept


def _holds(path: Path, text: str) -> bool:
    return path.is_file() and path.read_bytes() == text.encode()


def _is_taken(folder: Path, name: str) -> bool:
    """Letter case is ignored, as it is on most players' disks."""
    first, _, rest = name.partition("/")
    found = (
        [child for child in folder.iterdir() if child.name.lower() == first.lower()]
        if folder.is_dir()
        else []
    )
    return any(not rest or not child.is_dir() or _is_taken(child, rest) for child in found)
