"""Finding and reading the scenario files in a mod's `tests/`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from modwright import Finding, Mod, ModPath, Place, Refusal, SourceFile
from modwright.files import read_model, read_toml

from ..wording import messages
from .keys import FORMAT, ScenarioFile, ScenarioKeys, file_model

_MOST_KIB = 256


@dataclass(frozen=True)
class Scenario:
    """A script with its file's defaults filled in."""

    name: str
    script: Any
    file: SourceFile
    inherited: frozenset[str]

    def place(self, *path: str | int) -> Place:
        table = ("defaults",) if path and path[0] in self.inherited else ("scenario", self.name)
        return self.file.toml(*table, *path)

    def uses(self, keys: ScenarioKeys) -> bool:
        """Whether it gives any of a plugin's own keys."""
        steps = self.script.steps
        expectations = [part.expect for part in (self.script, *steps) if part.expect]
        for model, tables in zip(keys, ([self.script], steps, expectations), strict=True):
            if model and any(table.model_fields_set & model.model_fields.keys() for table in tables):
                return True
        return False


@dataclass(frozen=True)
class ParsedFile:
    """A scenario file as TOML. Which keys it may hold is known only once the game is."""

    file: SourceFile
    table: dict[str, Any]

    def names(self) -> list[str]:
        """Raises Refusal if the top level is faulty."""
        return list(self._validated(ScenarioFile).scenario)

    def scenarios(self, keys: ScenarioKeys) -> list[Scenario]:
        """Raises Refusal with every fault in the file."""
        read = self._validated(file_model(keys))
        given = read.defaults.model_fields_set if read.defaults else set()
        scenarios = []
        for name, script in read.scenario.items():
            inherited = {key: getattr(read.defaults, key) for key in given - script.model_fields_set}
            filled = script.model_copy(update=inherited)
            scenarios.append(Scenario(name, filled, self.file, frozenset(inherited)))
        return scenarios

    def _validated(self, model: type[ScenarioFile]) -> ScenarioFile:
        findings: list[Finding] = []
        read, faults = read_model(model, self.table, self.file.toml, findings)
        if faults:
            raise Refusal(*findings)
        return read


def scenario_files(mod: Mod) -> Iterator[ModPath]:
    """Everything that was meant to be one, so that Notepad's `.toml.txt` is not passed over in silence."""
    folders = (child for child in mod.root.iterdir() if child.name.lower() == "tests" and child.is_dir())
    return (f for folder in folders for f in folder.walk() if f.name.lower().endswith((".toml", ".toml.txt")))


def mod_holding(file: Path) -> Path | None:
    """The folder of the mod whose scenario file this is, if it is one."""
    if file.suffix.lower() != ".toml" or file.name.startswith(".") or not file.is_file():
        return None
    folders = (*file.parents, *file.absolute().parents)
    return next(
        (f.parent for f in folders if f.name.lower() == "tests" and (f.parent / "mod.toml").is_file()), None
    )


def parse_file(stream: IO[bytes], path: str, mod: str | None) -> ParsedFile:
    """Raises Refusal."""
    if path.lower().endswith(".txt"):
        raise Refusal(messages.finding("bad-scenario.txt", SourceFile(path, mod=mod).whole()))
    data = stream.read(_MOST_KIB * 1024)
    if stream.read(1):
        raise Refusal(
            messages.finding("bad-scenario.large", SourceFile(path, mod=mod).whole(), most=_MOST_KIB)
        )
    file, table = read_toml(data, path, mod)
    if type(table.get("format")) is int and table["format"] > FORMAT:
        raise Refusal(messages.finding("bad-scenario.newer", file.toml("format"), known=FORMAT))
    return ParsedFile(file, table)
