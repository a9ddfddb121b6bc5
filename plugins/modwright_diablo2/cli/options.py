"""The flags that the `d2` commands share."""

import functools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import click

from modwright import Content, LoadError, Refusal
from modwright.cli import LoadRequest, language, load_options, say

from ..chests import CHEST
from ..game import SAMPLES, Game
from ..kill import QUALITIES
from ..seasons import Season
from ..source import CHEST_KINDS, DIFFICULTIES, KINDS, MAX_LEVEL, MAX_PLAYERS, Killer
from ..strings import Strings
from ..wording import messages, own_word
from .views import assumed, warn_of_faults

Command = Callable[..., None]


class Words(click.Choice[str]):
    """A choice that also takes the `shown` words as Chinese output spells them. See `own_word`."""

    def __init__(self, choices: Sequence[str], shown: Sequence[str], key: str = "word_{}") -> None:
        super().__init__(choices, case_sensitive=False)
        self._shown, self._key = shown, key

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> str:
        return super().convert(own_word(value, self._shown, self._key), param, ctx)


DIFFICULTY = Words(DIFFICULTIES, DIFFICULTIES)
KIND = Words([*KINDS, "boss"], KINDS)
QUALITY = Words(QUALITIES, QUALITIES[1:], "quality.{}")
ITEM_QUALITY = Words(QUALITIES[1:], QUALITIES[1:], "quality.{}")
MAGIC_FIND = click.IntRange(-1000, 100_000)

terror_option = click.option(
    "--terror",
    type=click.IntRange(1, MAX_LEVEL),
    metavar="LEVEL",
    help="In a terror zone, for a character of this level.",
)


@dataclass(frozen=True)
class GameRequest:
    """Where the user said that the tables are."""

    tables: tuple[str, ...]
    strings: tuple[str, ...]
    mods: LoadRequest
    homes: Mapping[str, str] = field(default_factory=dict)
    season: Season = field(default_factory=Season)

    def content(self) -> Content | None:
        if not self.mods.mods and not isinstance(self.mods.base, str):
            return None
        options = {"d2-tables": self.tables}
        try:
            return self.mods.load(options=options)
        except LoadError as error:
            dangles = any(each.code == "dangling-reference" for each in error.diagnostics)
            if dangles and not self.mods.load(on_error="skip", options=options).imports("d2-tables"):
                say(messages.text("patch_needs_import"), err=True, fg="yellow")
            raise

    def game(self, content: Content | None) -> Game:
        ladder, season = self.season.is_ladder, self.season.number
        if content:
            return Game.from_mods(
                content, strings=self.strings, homes=self.homes, ladder=ladder, season=season
            )
        if not self.tables:
            raise click.UsageError(messages.text("no_tables").render(language()))
        return Game.open(
            self.tables, strings=self.strings, lang=language(), homes=self.homes, ladder=ladder, season=season
        )

    def open(self) -> Game:
        return self.game(self.content())


def request_options(command: Command) -> Command:
    """Add the flags that say where the tables are, passed together as `wanted`."""

    @click.option(
        "--tables",
        multiple=True,
        metavar="DIR",
        help="A folder of .txt tables. Repeatable: a later folder's files replace an earlier one's.",
    )
    @click.option("--sample", is_flag=True, help="Start from a small made-up game that needs no files.")
    @click.option(
        "--strings", multiple=True, metavar="DIR", help="A folder of .tbl or .json names. Repeatable."
    )
    @click.option(
        "--season", type=click.IntRange(1), metavar="N", help="The ladder season.  [default: the latest]"
    )
    @click.option(
        "--ladder/--no-ladder", default=True, help="Whether it is a ladder game.  [default: ladder]"
    )
    @load_options
    @functools.wraps(command)
    def with_request(
        tables: tuple[str, ...],
        sample: bool,
        strings: tuple[str, ...],
        season: int | None,
        ladder: bool,
        request: LoadRequest,
        **others: Any,
    ) -> None:
        for folder in strings:
            if not Path(folder).is_dir():
                raise Refusal(messages.text("no_strings", path=folder))
            if not Strings([folder], language()):
                raise Refusal(messages.text("empty_strings", path=folder))
        folders = (str(SAMPLES), *tables) if sample else tables
        wanted = GameRequest(folders, strings, request, others.pop("homes", {}), Season(ladder, season))
        command(wanted=wanted, **others)

    return with_request


def game_options(command: Command) -> Command:
    """Add the flags that say where the tables are, and pass the opened `game`."""

    @request_options
    @functools.wraps(command)
    def with_game(wanted: GameRequest, **others: Any) -> None:
        command(game=wanted.open(), **others)

    return with_game


def killer_options(command: Command) -> Command:
    """Add the flags that say who makes the kill, passed together as `killer`."""
    count = click.IntRange(1, MAX_PLAYERS)

    @click.option("--players", type=count, help="Players in the game, or /players.  [default: the party]")
    @click.option("--party", type=count, default=1, help="Party members in the area, the killer included.")
    @click.option("--mf", type=MAGIC_FIND, default=0, help="Magic find, in percent.")
    @terror_option
    @click.option("--herald-tier", type=click.IntRange(1), default=1, help="The tier of a Herald.")
    @functools.wraps(command)
    def with_killer(
        players: int | None, party: int, mf: int, terror: int | None, herald_tier: int, **others: Any
    ) -> None:
        killer = Killer(
            players=players or party, party=party, magic_find=mf, terror_level=terror, herald_tier=herald_tier
        )
        command(killer=killer, **others)

    return with_killer


def kill_options(command: Command) -> Command:
    """Add the flags of the tables and those that describe one kill, and pass the `kill`."""

    @game_options
    @click.option(
        "--monster", metavar="ID", help="A MonStats Id, a superunique, or a name. A chest needs none."
    )
    @click.option(
        "--kind",
        type=KIND,
        help="What it is killed as.  [default: superunique if the name is one's, else regular]",
    )
    @click.option("--difficulty", type=DIFFICULTY, default="normal", show_default=True, help="The game's.")
    @click.option(
        "--area", metavar="NAME", help="Where it dies. Beyond Normal this sets most monsters' level."
    )
    @killer_options
    @functools.wraps(command)
    def with_kill(
        game: Game,
        monster: str | None,
        kind: str | None,
        difficulty: str,
        area: str | None,
        killer: Killer,
        **others: Any,
    ) -> None:
        if not monster and kind not in CHEST_KINDS:
            raise click.UsageError(messages.text("needs_monster").render(language()))
        warn_of_faults(game._world)
        kill = game.kill(monster or CHEST, kind=kind, difficulty=difficulty, area=area, killer=killer)
        assumed(kill.assumptions())
        command(kill=kill, **others)

    return with_kill


def quality_options(command: Command) -> Command:
    """Add `--quality` and `--before-fallback`."""
    command = click.option(
        "--before-fallback", is_flag=True, help="Count the quality ladder's result, not the finished item."
    )(command)
    return click.option(
        "--quality", type=QUALITY, default="any", show_default=True, help="Count only these."
    )(command)


def _homes(context: click.Context, parameter: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    pairs = [text.partition("=") for text in given]
    if not all(monster and area for monster, _, area in pairs):
        raise click.BadParameter('write it as "Pindleskin=Act 5 - Temple Entrance"')
    return {monster: area for monster, _, area in pairs}


home_option = click.option(
    "--home",
    "homes",
    multiple=True,
    metavar="MONSTER=AREA",
    callback=_homes,
    help="Where a superunique or a boss lives, which no table says. Repeatable.",
)

difficulty_option = click.option(
    "--difficulty",
    "difficulties",
    type=DIFFICULTY,
    multiple=True,
    default=DIFFICULTIES,
    help="Only this one. Repeatable.",
)
monster_option = click.option("--monster", metavar="ID", help="Only this monster.")
item_option = click.option(
    "--item",
    "items",
    multiple=True,
    metavar="ITEM",
    help="Only this item, or this type such as rune. Repeatable.",
)
seed_option = click.option(
    "--seed", default=0, show_default=True, help="The same seed gives the same result."
)


def top_option(summary: str) -> Callable[[Command], Command]:
    return click.option("--top", type=click.IntRange(1), metavar="N", help=summary)
