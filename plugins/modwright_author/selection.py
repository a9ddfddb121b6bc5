"""Which of a mod's files go into its zip. A file stays out unless there is a reason to publish it."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from pathspec import GitIgnoreSpec

from modwright import Finding, Mod, ModPath, Refusal, SourceFile
from modwright.files import is_content_name, read_toml

from .gitignore import GitIgnore, read_patterns
from .wording import messages

# These are matched against a path within the mod, in lower case.
_README = re.compile(r"(readme|licen[cs]e|copying|notice)([-_.][a-z0-9-]+?)??(\.md|\.txt|\.rst)?")
_README_SUFFIXES = ("", ".md", ".txt", ".rst")
_ASSET = re.compile(r".*\.(png|jpe?g|webp|gif|bmp|svg|ogg|opus|wav|mp3|flac|ttf|otf|woff2?)")
_BACKUP = re.compile(r".*(\.bak(\.\d+)?|\.orig|\.old|\.rej|\.sw[op]|\.tmp|~|#)")
_PRODUCT = re.compile(r"dist/.*|.*\.(zip|lock)")
_SECRET = re.compile(
    r"(.*/)?(id_(rsa|dsa|ecdsa|ed25519)[^/]*|(credentials?|secrets?|tokens?)(\.(json|ya?ml|ini))?)"
    r"|(.*/)?licen[cs]e[-_. ]?keys?[^/]*|(readme|notice)[^/]*(private|secret)[^/]*"
    r"|.*\.(pem|key|ppk|p12|pfx|jks|keystore|kdbx|env)"
)


@dataclass(frozen=True)
class Selection:
    """Files by their path within the mod."""

    packed: dict[str, ModPath]
    left_out: dict[str, str]
    """The reason for each. A folder of which nothing is packed stands for its files, as `name/`."""


def select_files(mod: Mod) -> Selection:
    """Raises Refusal if the mod needs a file that looks private, or if `include` names nothing."""
    files = {"/".join(file.parts[len(mod.root.parts) :]): file for file in mod.root.walk()}
    rules = _Rules(mod, files)
    reasons = {name: rules.why_left_out(name) for name in files}
    # A link publishes its target's bytes under another name.
    for name, file in files.items():
        target = _link_target(mod, file)
        if target is not None and not reasons[name] and reasons.get(target, "hidden"):
            reasons[name] = "link"
    findings = list(rules.idle_patterns())
    assets = set(mod.assets.values())
    for name, reason in reasons.items():
        if reason and (_is_loaded_toml(name) or files[name] in assets):
            place = SourceFile(str(files[name]), mod=mod.id).whole()
            findings.append(messages.finding(f"private-file.{reason}", place, name=name))
    if findings:
        raise Refusal(*findings)
    packed = {name: file for name, file in files.items() if not reasons[name]}
    return Selection(packed, _listed(mod, reasons))


class _Rules:
    def __init__(self, mod: Mod, files: dict[str, ModPath]) -> None:
        self.mod, self.files = mod, files
        self.names = [name.lower() for name in files]
        self.patterns = [_plain(pattern) for pattern in mod.manifest.include]
        self.included = _spec(self.patterns)
        self.imports = [_plain(each.path) for each in mod.manifest.imports]
        self.git = GitIgnore(mod.root.disk) if mod.root.disk else None
        markers = [name for name in self.names if name.endswith("/pyvenv.cfg")]
        self.environments = tuple(name.removesuffix("pyvenv.cfg") for name in markers)
        self.mentioned = {"/".join(file.parts[len(mod.root.parts) :]).lower() for file in mod.assets.values()}
        if any(_ASSET.fullmatch(name) for name in self.names):
            for name in filter(_is_loaded_toml, files):
                _, data = read_toml(files[name].read_bytes(), name)
                self.mentioned.update(map(_plain, _strings(data)))

    def why_left_out(self, name: str) -> str | None:
        plain = name.lower()
        if plain == "mod.toml" or plain in self.patterns or plain in self.imports:
            return None
        if plain.startswith(self.environments):
            return "environment"
        if _SECRET.fullmatch(plain):
            return "secret"
        if _BACKUP.fullmatch(plain):
            return "backup"
        if self.included.match_file(plain):
            return "product" if _PRODUCT.fullmatch(plain) else None
        if self.git and self.git.ignores(name):
            return "ignored"
        if self._is_part(plain) and not self._is_stray_in_tests(name):
            return None
        return "product" if _PRODUCT.fullmatch(plain) else "other"

    def _is_part(self, name: str) -> bool:
        if name.endswith(".toml"):
            return is_content_name(name.rpartition("/")[2])
        if _ASSET.fullmatch(name) and (name.startswith("assets/") or name in self.mentioned):
            return True
        if _README.fullmatch(name) and Path(name).suffix in _README_SUFFIXES:
            return True
        is_imported = any(not folder or name.startswith(f"{folder}/") for folder in self.imports)
        return is_imported and not _PRODUCT.fullmatch(name)

    def _is_stray_in_tests(self, name: str) -> bool:
        """No check reads the TOML in `tests/`, so it could be anything: a tool's access token, say."""
        if not (name.lower().startswith("tests/") and name.lower().endswith(".toml")):
            return False
        try:
            _, table = read_toml(self.files[name].read_bytes(), name)
        except Refusal:
            return True
        return bool(table) and "scenario" not in table

    def idle_patterns(self) -> Iterator[Finding]:
        for index, pattern in enumerate(self.patterns):
            if not any(map(_spec([pattern]).match_file, self.names)) and pattern not in self.names:
                written = self.mod.manifest.include[index]
                place = self.mod.place.inside("include", index)
                yield messages.finding("empty-include", place, name=written, near=self.names)


def _is_loaded_toml(name: str) -> bool:
    """Whether the loader reads it, so that the zip would be another mod without it."""
    return is_content_name(name.rpartition("/")[2]) and not name.lower().startswith("tests/")


def _plain(path: str) -> str:
    """A path as modders write it, in the one spelling that is compared."""
    parts = re.split(r"[/\\]", path.lower())
    return "/".join(part for part in parts if part not in ("", "."))


def _spec(patterns: list[str]) -> GitIgnoreSpec:
    return read_patterns(f"/{pattern}" for pattern in patterns if pattern)


def _strings(data: object) -> Iterator[str]:
    if isinstance(data, str):
        yield data
    elif isinstance(data, dict | list):
        for value in data.values() if isinstance(data, dict) else data:
            yield from _strings(value)


def _link_target(mod: Mod, file: ModPath) -> str | None:
    if not (mod.root.disk and file.disk and file.disk.is_symlink()):
        return None
    return Path(os.path.relpath(file.disk.resolve(), mod.root.disk.resolve())).as_posix()


def _listed(mod: Mod, reasons: dict[str, str | None]) -> dict[str, str]:
    """What stayed out, with what the loader never lists, such as dot-files."""
    in_zip = {""}
    for name, reason in reasons.items():
        if not reason:
            in_zip.update(_folders_of(name))
    grouped: dict[str, set[str]] = {}
    for name, reason in reasons.items():
        if reason:
            outermost = next((folder for folder in _folders_of(name) if folder not in in_zip), name)
            grouped.setdefault(outermost, set()).add(reason)
    listed = {name: found.pop() if len(found) == 1 else "other" for name, found in grouped.items()}
    for folder in in_zip:
        disk = (mod.root / folder).disk
        for child in disk.iterdir() if disk else ():
            name = folder + child.name + ("/" if child.is_dir() else "")
            if name not in reasons and name not in in_zip:
                listed.setdefault(name, "hidden" if child.name.startswith(".") else "other")
    return dict(sorted(listed.items()))


def _folders_of(name: str) -> list[str]:
    """`a/` and `a/b/` for `a/b/c`."""
    return [name[: slash.end()] for slash in re.finditer("/", name)]
