"""Stage 2: read a mod's manifest and TOML files."""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

from .._diagnostics.findings import Finding, Refusal
from .._diagnostics.messages import messages
from .._diagnostics.source import Place, SourceFile
from .._diagnostics.suggest import nearest
from .._toml.reading import MAX_FILE_BYTES, decode, parse, too_large
from .cache import Cache
from .discover import MANIFEST, Candidate, is_content_name, is_hidden_txt
from .files import ModPath, Parts, backslash_notes, stamps_below
from .languages import in_order_of_fit, language_tag
from .manifest import BASE, FORMAT, ID_PATTERN, SETTING, Manifest, Patch
from .settings import Setting, read_settings
from .validate import needs_double_brackets, read_model, wrong_type

_MISNAMED_LOCALE_FOLDERS = ("locales", "i18n", "l10n", "lang", "langs", "translations")
_LANGUAGE_FILE = r"[a-z]{2}([-_]\w+)?\.toml"
Document = tuple[SourceFile, dict[str, Any]]


@dataclass(eq=False)
class ParsedMod:
    """A mod as written, before it meets any other."""

    id: str
    path: str
    root: ModPath | None = None
    manifest: Manifest | None = None
    place: Place | None = None
    documents: list[Document] = field(default_factory=list)
    patches: list[tuple[Place, Patch]] = field(default_factory=list)
    locales: list[tuple[str, Document]] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    incomplete: bool = False
    """Part of it could not be read, so what seems to be missing from it may not be."""
    sound_manifest: bool = False
    definition: Document | None = None
    """Base's, if it names one that could be read."""
    unclear_definition: bool = False
    """Whether a fault in the manifest may be hiding that it has a definition."""
    settings: Mapping[str, Setting] = field(default_factory=dict)
    has_faulty_settings: bool = False

    stamps: Mapping[Parts, Hashable] = field(default_factory=dict)
    """Of all its files, when they were read."""
    files: dict[Parts, Document] = field(default_factory=dict)
    """Those that parsed."""
    earlier: ParsedMod | None = None
    """While it is being read: the same mod as the last load read it."""

    @property
    def is_locked(self) -> bool:
        """Whether a file could not be opened, which may pass with no change to the file."""
        return any(finding.code == "unreadable" for finding in self.findings)

    @property
    def depends(self) -> Collection[str]:
        return self.manifest.depends if self.manifest else ()

    def text(self, key: str, lang: str) -> str:
        """The manifest's `name` or `description`, translated. Empty if it has none."""
        translated = {
            language_tag(language): document[key]
            for language, (_, document) in self.locales
            if isinstance(document.get(key), str)
        }
        fitting = in_order_of_fit(translated, lang)
        return translated[fitting[0]] if fitting else getattr(self.manifest, key, None) or ""


def parse_mod(candidate: Candidate, cache: Cache | None = None) -> ParsedMod:
    if cache is None or candidate.root is None or candidate.findings:
        return _parse(candidate, None)
    key = "parsed", candidate.path
    mod: ParsedMod | None = cache.get(key)
    if mod is None or mod.stamps != stamps_below(candidate.root) or mod.is_locked:
        mod = _parse(candidate, mod)
    cache.put(key, mod)
    return mod


def _parse(candidate: Candidate, earlier: ParsedMod | None) -> ParsedMod:
    name = candidate.path.rpartition("/")[2].removesuffix(".zip")
    mod = ParsedMod(name, candidate.path, candidate.root, findings=list(candidate.findings))
    mod.incomplete = bool(mod.findings)
    if mod.root:
        mod.stamps, mod.earlier = stamps_below(mod.root), earlier
        _read_manifest(mod, mod.root / MANIFEST)
        if earlier and earlier.id != mod.id:
            mod.earlier = None
        if mod.manifest:
            _read_files(mod, mod.root)
            mod.settings = read_settings(mod)
        mod.earlier = None
    # Discovery's findings were made before the mod had a name.
    for finding in mod.findings:
        if finding.place and finding.code not in ("path-not-found", "no-mod-found"):
            finding.place.file.mod = mod.id
    return mod


def _read(mod: ParsedMod, path: ModPath) -> tuple[SourceFile, dict[str, Any] | None]:
    """A file and its data; no data if it has a fault. An unchanged file is the same object as before."""
    known = mod.earlier.files.get(path.parts) if mod.earlier else None
    if known and mod.earlier and mod.earlier.stamps[path.parts] == mod.stamps[path.parts]:
        mod.files[path.parts] = known
        return known
    file = SourceFile(str(path), mod=mod.id)
    try:
        if path.size > MAX_FILE_BYTES:
            raise Refusal(too_large(file))
        file = decode(path.read_bytes(), file.path, mod.id, path.disk)
        mod.files[path.parts] = known if known and known[0].text == file.text else (file, parse(file))
        return mod.files[path.parts]
    except Refusal as refusal:
        mod.findings += refusal.findings
        mod.incomplete = True
        return file, None


def _read_manifest(mod: ParsedMod, path: ModPath) -> None:
    if not path.is_file():
        if not mod.findings:
            mod.findings.append(
                messages.finding("missing-manifest", SourceFile(mod.path).whole(), name=mod.path)
            )
        return
    file, data = _read(mod, path)
    mod.place = file.toml() if data is not None else file.whole()
    mod.unclear_definition = data is None and "definition" in file.text
    # Even a broken manifest should not make its dependents report a missing mod.
    written = re.search(rf"""^id\s*=\s*["']({ID_PATTERN})["']""", file.text, re.MULTILINE)
    if written:
        mod.id = written[1]
    sound: dict[str, Any] = {}
    if data is not None:
        if type(data.get("format")) is int and data["format"] > FORMAT:
            mod.findings.append(messages.finding("newer-format", file.toml("format"), known=FORMAT))
            return
        misplaced = [key for key, value in data.items() if _looks_like_content(key, value)]
        mod.findings += [
            messages.finding("unknown-key.manifest", file.toml(k).key(), name=k) for k in misplaced
        ]
        data = {key: value for key, value in data.items() if key not in misplaced}
        manifest, faults = read_model(Manifest, data, file.toml, mod.findings)
        sound = dict(vars(manifest))
        mod.sound_manifest = not faults & {"depends", "optional", "plugins"}
        mod.unclear_definition = "definition" in faults
        mod.has_faulty_settings = SETTING in faults
        mod.incomplete |= bool(misplaced) or "import" in faults
    mod.manifest = Manifest.model_construct(**{"id": mod.id, "version": "", **sound})
    mod.id = file.mod = mod.manifest.id


def _looks_like_content(key: str, value: object) -> bool:
    if key in (*Manifest.model_fields, SETTING) or not isinstance(value, dict) or not value:
        return key == "patch"
    return all(isinstance(entry, dict) for entry in value.values())


def _read_files(mod: ParsedMod, root: ModPath) -> None:
    files = [(path.parts[len(root.parts) :], path) for path in root.walk()]
    files = [(parts, path) for parts, path in files if len(parts) == 1 or parts[0].lower() != "tests"]
    nested = {parts[:-1] for parts, _ in files if len(parts) > 1 and parts[-1].lower() == MANIFEST}
    definition = _read_definition(mod, root)
    for parts, path in files:
        name = parts[-1].lower()
        is_nested = any(parts[:depth] in nested for depth in range(len(parts)))
        if path == definition or (is_nested and name != MANIFEST):
            continue
        ignored = _why_ignored(mod, path, parts)
        if ignored:
            mod.findings.append(ignored)
        elif is_content_name(name) and name != MANIFEST:
            file, data = _read(mod, path)
            if data is None:
                continue
            if len(parts) > 1 and parts[0].lower() == "locale":
                mod.locales.append((parts[1] if len(parts) > 2 else parts[1][: -len(".toml")], (file, data)))
            else:
                _take_patches(mod, file, data.get("patch", []))
                mod.documents.append((file, {key: value for key, value in data.items() if key != "patch"}))


def _why_ignored(mod: ParsedMod, path: ModPath, parts: Parts) -> Finding | None:
    """For a file that its author probably meant to be read."""
    name, whole = path.name.lower(), SourceFile(str(path)).whole()
    if name == MANIFEST and len(parts) > 1:
        return messages.finding("nested-mod", whole, outer=mod.id)
    if is_hidden_txt(name):
        return messages.finding("ignored-file", whole, name=path.name)
    if (
        len(parts) == 2
        and parts[0].lower() in _MISNAMED_LOCALE_FOLDERS
        and re.fullmatch(_LANGUAGE_FILE, name)
    ):
        return messages.finding("ignored-file.locale", whole, name=parts[0])
    return None


def _read_definition(mod: ParsedMod, root: ModPath) -> ModPath | None:
    """Returns its path, since that file is not content."""
    assert mod.manifest and mod.place
    name, place = mod.manifest.definition, mod.place.inside("definition")
    if name is None:
        return None
    wanted = name.replace("\\", "/").removeprefix("./").casefold()
    by_name = {"/".join(path.parts[len(root.parts) :]): path for path in root.walk()}
    path = next((path for other, path in by_name.items() if other.casefold() == wanted), None)
    if mod.id != BASE:
        mod.findings.append(messages.finding("base-only.definition", place))
    elif path is None:
        mod.findings.append(
            messages.finding(
                "path-not-found.definition", place, name=name, near=by_name, notes=backslash_notes(name)
            )
        )
    else:
        file, data = _read(mod, path)
        mod.definition = None if data is None else (file, data)
    return path


def _take_patches(mod: ParsedMod, file: SourceFile, tables: object) -> None:
    if not isinstance(tables, list):
        mod.findings.append(needs_double_brackets(file.toml("patch"), "patch"))
        return
    for index, table in enumerate(tables):
        place = file.toml("patch", index)
        if not isinstance(table, dict):
            mod.findings.append(wrong_type(place, "patch", "table", table))
            continue
        found: list[Finding] = []
        patch, faults = read_model(Patch, table, place.inside, found)
        mod.findings += map(_as_field_to_set, found)
        if not faults & {"id", "where"} and (patch.id is None) == (patch.where is None):
            key = "missing-key.patch" if patch.id is None else "invalid-value.id_and_where"
            mod.findings.append(messages.finding(key, place if patch.id is None else place.inside("where")))
            continue
        if not faults & {"kind", "id", "where", "if", "if_mod"}:
            mod.patches.append((place, patch))
        if not faults and not patch.model_fields_set - {"kind", "id", "where", "condition", "if_mod"}:
            mod.findings.append(messages.finding("patch-no-effect.empty", place))


def _as_field_to_set(finding: Finding) -> Finding:
    """A key of a patch that is like none of its own is most likely a field of the entry."""
    name = str((finding.message.values or {}).get("name"))
    if finding.variant != "unknown-key" or nearest(name, finding._near):
        return finding
    return messages.finding("unknown-key.patch", finding.place, name=name, valid=list(finding._near))
