"""Scenarios, as a mod writes them in `tests/`."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from modwright import (
    Content,
    Finding,
    Many,
    Mod,
    Model,
    ModPath,
    Place,
    Refusal,
    SourceFile,
    Table,
    empty_table,
    model_schema,
)
from modwright.files import read_model, read_toml

from .wording import messages

FORMAT = 1
_MOST_KIB = 256
Amount = Annotated[int, Field(ge=0, le=100_000)]
Positive = Annotated[int, Field(ge=1, le=100_000)]
FactValues = Table[int | bool | str]
Reward = Literal["gold", "heal", "keystone", "attack", "armor"]


class Expected(Model):
    """What must be so. Tiles are named by column and row, as in `c4`, in any order."""

    phase: Literal["battle", "reward", "shop", "won", "lost"] | None = None
    level: int | None = None
    battle: int | None = None
    round: int | None = None
    ap: int | None = None
    """The AP left in this round."""
    granted_ap: int | None = None
    """All the AP that rules have given so far."""
    reserve_ap: float | None = None
    hp: int | None = None
    max_hp: int | None = None
    attack: int | None = None
    armor: int | None = None
    enemy_hp: int | None = None
    gp: int | None = None
    keystones: int | None = None
    hero: str | None = None
    """The tile that the hero stands on."""
    opened: Many[str] | None = None
    """Every open tile."""
    shown_hazards: Many[str] | None = None
    """The hazard tiles that vision has shown on this board."""
    shown_safe: Many[str] | None = None
    """The safe tiles that vision has shown on this board."""
    shown_rewards: Many[str] | None = None
    """The tiles whose reward was previewed on this board."""
    glimmers: Many[str] | None = None
    """The tiles whose type of reward the player sees."""
    hazard_count: int | None = None
    """The count that an item has told."""
    free_refreshes: int | None = None
    """At this reward pick or shop."""
    refresh_price: int | None = None
    offers: Many[Reward] | None = None
    """The types on offer at this reward pick or shop, in order."""
    prices: Many[int] | None = None
    """What this shop's goods cost, in order."""
    charges: Table[int] | None = None
    """The charges left, by item."""
    fired: Table[int] | None = None
    """How often the rules of an item or a talent have fired so far."""
    resources: Table[int] | None = None
    """The total written so far to each of a plugin's resources."""


class Start(Model):
    """Where an adventure starts. A level's last battle is its boss."""

    level: Positive | None = None
    battle: Positive | None = None
    reserve_ap: Amount | None = None
    hp: Positive | None = None
    gp: Amount | None = None

    def as_state(self) -> dict[str, int]:
        """Delve counts reserve in hundredths."""
        values = self.model_dump(exclude_none=True, exclude={"reserve_ap"})
        return values if self.reserve_ap is None else values | {"reserve": self.reserve_ap * 100}


class Situation(Start):
    """Values to jump to. Setting them causes no event."""

    round: Positive | None = None
    ap: Positive | None = None
    enemy_hp: Positive | None = None


class Step(Model):
    """One step. Its parts apply in the order listed here."""

    set: Situation | None = None
    facts: FactValues = empty_table
    """Values of a plugin's facts, from this step on."""
    emit: str | None = None
    """A plugin's event, announced as its game would."""
    do: str | None = None
    """An action: dig b2, flag b2, move b2, use ITEM [b2], stop, fresh, pick 1, buy 1, refresh or leave."""
    times: Annotated[int, Field(ge=1, le=100)] = 1
    """How often to emit and do."""
    refused: bool = False
    """The game must refuse the action."""
    expect: Expected | None = None


def _as_table(step: object) -> object:
    return {"do": step} if isinstance(step, str) else step


StepOrAction = Annotated[Step, BeforeValidator(_as_table, json_schema_input_type=str | Step)]


class Setup(Model):
    """How an adventure starts."""

    loadout: Many[str] = ()
    """Up to three treasures, unlocked or not."""
    talents: Table[int | Literal["a", "b"]] = empty_table
    """Each talent's level, or a fork's side."""
    board: (
        Annotated[Many[Annotated[str, Field(max_length=80)]], Field(min_length=1, max_length=26)] | None
    ) = None
    """Rows of . (safe), * (hazard), o (open) and one @ (the hero). Every new board is this one again."""
    finds: Table[Reward] = empty_table
    """Rewards of amount 1 under the board's tiles."""
    start: Start | None = None
    seed: int = 0
    """For rewards and shops, and for boards if none is drawn."""
    game: Table[Any] = empty_table
    """Numbers of the game to pin, such as ap or enemy_hp: see `modwright show delve rules`."""
    facts: FactValues = empty_table
    """Values of a plugin's facts."""


class Script(Setup):
    """An adventure to play, and what must come of it."""

    desc: str | None = None
    steps: Annotated[Many[StepOrAction], Field(max_length=500)] = ()
    """A step that is only an action may be written as its text."""
    expect: Expected | None = None
    """What must be so after the last step."""


class ScenarioFile(Model):
    """A file in a mod's `tests/`."""

    format: Annotated[int, Field(ge=1)] = FORMAT
    defaults: Setup | None = None
    """For every scenario in this file that does not give the key itself."""
    scenario: dict[str, Script] = empty_table


@dataclass(frozen=True)
class Scenario:
    """A script with its file's defaults filled in."""

    name: str
    script: Script
    file: SourceFile
    inherited: frozenset[str]

    def place(self, *path: str | int) -> Place:
        table = ("defaults",) if path and path[0] in self.inherited else ("scenario", self.name)
        return self.file.toml(*table, *path)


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


def read_scenarios(stream: IO[bytes], path: str, mod: str | None) -> list[Scenario]:
    """Raises Refusal with every fault in the file."""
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
    findings: list[Finding] = []
    read, faults = read_model(ScenarioFile, table, file.toml, findings)
    if faults:
        raise Refusal(*findings)
    given = read.defaults.model_fields_set if read.defaults else set()
    scenarios = []
    for name, script in read.scenario.items():
        inherited = {key: getattr(read.defaults, key) for key in given - script.model_fields_set}
        scenarios.append(Scenario(name, script.model_copy(update=inherited), file, frozenset(inherited)))
    return scenarios


def scenario_schema(content: Content) -> dict[str, Any]:
    return model_schema(ScenarioFile, content) | {"title": "Modwright scenarios"}
