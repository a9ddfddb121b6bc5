"""Reading a farming run from TOML."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field, field_validator

from modwright import Finding, Model, Note, Place, Refusal
from modwright.files import read_model, read_toml

from .farming import Run, Step
from .kill import Kill
from .source import DIFFICULTIES, KINDS, MAX_LEVEL, MAX_PLAYERS, Killer
from .sources import one_source
from .wording import messages, own_word
from .world import World

MOST_STEPS = 500

Minutes = Annotated[float, Field(ge=0, le=100_000)]
Players = Annotated[int, Field(ge=1, le=MAX_PLAYERS)]
_Kind = Literal[
    "regular",
    "boss",
    "minion",
    "champion",
    "berserker",
    "unique",
    "superunique",
    "quest",
    "herald",
    "chest",
    "locked-chest",
]


class _Shared(Model):
    """The keys that the top of the file sets for every kill, and that a kill may set for itself."""

    difficulty: Literal["normal", "nightmare", "hell"] = "normal"
    area: str | None = None
    players: Players | None = None
    party: Players = 1
    mf: Annotated[int, Field(ge=-1000, le=100_000)] = 0
    terror: Annotated[int, Field(ge=0, le=MAX_LEVEL)] = 0
    """0 for no terror zone."""
    herald_tier: Annotated[int, Field(ge=1)] = 1

    @field_validator("difficulty", "kind", mode="before", check_fields=False)
    @classmethod
    def _as_typed(cls, word: object) -> object:
        return own_word(word, (*DIFFICULTIES, *KINDS)) if isinstance(word, str) else word


class _Kill(_Shared):
    monster: str | None = None
    kind: _Kind | None = None
    count: Annotated[float, Field(ge=0, le=1_000_000)] = 1
    minutes: Minutes = 0


class _RunFile(_Shared):
    format: Literal[1] = 1
    name: str = ""
    minutes: Minutes = 0
    kill: Annotated[list[_Kill], Field(min_length=1, max_length=MOST_STEPS)]


def read_run(world: World, data: bytes, path: str, overrides: dict[str, Any]) -> Run:
    """`overrides` replace keys of the top of the file. Raises Refusal with every fault at its line."""
    file, table = read_toml(data, path)
    findings: list[Finding] = []
    run, _ = read_model(_RunFile, table, file.toml, findings)
    if findings:
        raise Refusal(*findings)
    usual = run.model_dump(include=set(_Shared.model_fields)) | overrides
    # Faults of the tables are told once, and not at every kill.
    world.monsters  # noqa: B018
    steps = []
    for number, kill in enumerate(run.kill):
        asked = kill.model_copy(update=usual | kill.model_dump(exclude_unset=True))
        try:
            steps.append(Step(_kill(world, asked), kill.count, kill.minutes))
        except Refusal as refusal:
            findings += _at_line(refusal, file.toml("kill", number))
    if not run.minutes and not any(kill.minutes for kill in run.kill):
        findings.append(messages.finding("d2-invalid-run.no_minutes", file.toml("kill", 0)))
    if findings:
        raise Refusal(*findings)
    return Run(world, run.name, steps, run.minutes)


def _kill(world: World, asked: _Kill) -> Kill:
    killer = Killer(
        players=asked.players or asked.party,
        party=asked.party,
        magic_find=asked.mf,
        terror_level=asked.terror or None,
        herald_tier=asked.herald_tier,
    )
    source = one_source(world, asked.monster, asked.kind, asked.difficulty, asked.area, killer)
    return Kill(world, source, killer)


def _at_line(refusal: Refusal, kill: Place) -> list[Finding]:
    findings = []
    for reason in refusal.reasons:
        if not isinstance(reason, Finding):
            findings.append(messages.finding("d2-invalid-run", kill, cause=reason))
        elif reason.place:
            findings.append(
                replace(reason, notes=(*reason.notes, Note(messages.text("for_this_kill"), kill)))
            )
        else:
            # The variants of an unknown name are the keys that hold one.
            findings.append(replace(reason, place=kill.inside(reason.variant.rpartition(".")[2])))
    return findings
