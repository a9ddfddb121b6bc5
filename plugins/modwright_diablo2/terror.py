"""Terror zones: how far they raise a monster's level, from the game's desecratedzones.json."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from pydantic import BaseModel, ConfigDict, TypeAdapter, ValidationError

from modwright import Refusal, SourceFile

from .folders import Location
from .table import Row
from .tables import read_limited
from .wording import messages

# The game's parser takes comments and a comma before a closing bracket, and its own file has both.
_COMMENT = re.compile(r'("(?:[^"\\\n]|\\.)*")|/\*.*?(?:\*/|\Z)|//[^\n]*', re.DOTALL)
_LAST_COMMA = re.compile(r",(?=\s*[\]}])")

_USUAL_BOUNDS = {"normal": (3, 45), "nightmare": (40, 71), "hell": (70, 96)}
_USUAL_HERALD_BOOSTS = (0, 3, 6, 9, 12)
_SWITCHES = TypeAdapter(dict[str, bool], config=ConfigDict(defer_build=True))


class _HeraldTier(BaseModel, defer_build=True):
    herald_treasure_class_level_boost: int = 0


class Zone(BaseModel, defer_build=True):
    """The settings of one area at one difficulty, under the file's own names."""

    bound_incl_min: int
    bound_incl_max: int
    boost_level: int = 2
    difficulty_scale: int = 1
    herald_tiers: list[_HeraldTier] = []

    def level(self, character_level: int) -> int:
        """That of an ordinary monster, unless its own is higher."""
        return min(max(character_level + self.boost_level, self.bound_incl_min), self.bound_incl_max)


class _Level(BaseModel, defer_build=True):
    level_id: int


class _Settings(NamedTuple):
    defaults: dict[str, Zone | None]
    """By difficulty."""
    by_level: dict[int, dict[str, Zone]] | None
    """By Levels row and difficulty; None if every area can be a terror zone."""


class TerrorZones:
    def __init__(self, file: Location | None, *, edition: str, is_ladder: bool) -> None:
        """Without a file, the unmodified game's levels hold for every area."""
        self.file = file
        self._settings = _read(file, edition, is_ladder) if file else _usual()

    def zone(self, area: Row | None, difficulty: str) -> Zone | None:
        """None if the area is never a terror zone."""
        if area is None or self._settings.by_level is None:
            return self._settings.defaults[difficulty]
        return self._settings.by_level.get(area.index, {}).get(difficulty)


def _usual() -> _Settings:
    zones = {
        name: Zone(bound_incl_min=low, bound_incl_max=high) for name, (low, high) in _USUAL_BOUNDS.items()
    }
    zones["hell"].herald_tiers = [
        _HeraldTier(herald_treasure_class_level_boost=boost) for boost in _USUAL_HERALD_BOOSTS
    ]
    return _Settings(dict(zones), None)


def _read(file: Location, edition: str, is_ladder: bool) -> _Settings:
    whole = SourceFile(str(file)).whole()
    try:
        text = read_limited(file).decode("utf-8-sig")
        # Blanks keep the positions of whatever follows.
        plain = _COMMENT.sub(lambda found: found[1] or re.sub(r"[^\n]", " ", found[0]), text)
        config = json.loads(_LAST_COMMA.sub(" ", plain))["desecrated_zones"][0]
        return _settings(config, edition, is_ladder)
    except OSError as error:
        raise Refusal(messages.finding("d2-unreadable-zones", whole, cause=error.strerror)) from None
    except UnicodeDecodeError:
        raise Refusal(messages.finding("d2-unreadable-zones.encoding", whole)) from None
    except json.JSONDecodeError as error:
        place = SourceFile(str(file), text).at(error.lineno, error.colno, 1)
        raise Refusal(messages.finding("d2-unreadable-zones", place, cause=error.msg)) from None
    except ValidationError as error:
        name = str(error.errors()[0]["loc"][-1])
        raise Refusal(messages.finding("d2-unreadable-zones.setting", whole, name=name)) from None
    except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
        raise Refusal(messages.finding("d2-unreadable-zones.shape", whole)) from None


def _settings(config: Mapping[str, Any], edition: str, is_ladder: bool) -> _Settings:
    defaults: dict[str, Zone | None] = {}
    by_level: dict[int, dict[str, Zone]] = {}
    for difficulty in _USUAL_BOUNDS:
        usual = _defaults(config, edition, difficulty, is_ladder)
        defaults[difficulty] = None if usual is None else Zone.model_validate(usual)
        for zone, level in _levels(config) if usual is not None else ():
            own = {
                **(usual or {}),
                **_overrides(zone, edition, difficulty),
                **_overrides(level, edition, difficulty),
            }
            level_id = _Level.model_validate(level).level_id
            by_level.setdefault(level_id, {}).setdefault(difficulty, Zone.model_validate(own))
    return _Settings(defaults, by_level)


def _defaults(
    config: Mapping[str, Any], edition: str, difficulty: str, is_ladder: bool
) -> dict[str, Any] | None:
    """None where terror zones are switched off. Version 3.0 changed the layout."""
    if "game_difficulties" in config:
        game = config["game_difficulties"][edition][difficulty]
        defaults, is_on = game["defaults"], True
    else:
        game = config
        defaults, is_on = config[f"default_{difficulty}"], _is_on(config, f"enabled_{difficulty}")
    is_on = is_on and _is_on(game, "ladder_enabled" if is_ladder else "non_ladder_enabled")
    return dict(defaults) if is_on else None


def _is_on(part: Mapping[str, Any], switch: str) -> bool:
    """It is validated, or the text "false" would count as on."""
    return _SWITCHES.validate_python({switch: part.get(switch, True)})[switch]


def _overrides(part: Mapping[str, Any], edition: str, difficulty: str) -> Mapping[str, Any]:
    by_difficulty = part["difficulties"].get(edition, {}) if "difficulties" in part else part
    overrides: Mapping[str, Any] = by_difficulty.get(difficulty, {})
    return overrides


def _levels(config: Mapping[str, Any]) -> Iterator[tuple[Mapping[str, Any], Mapping[str, Any]]]:
    """Each level with its zone: those of the schedule, then those that an item terrorizes."""
    for group in (config, *config.get("manual_zones", ())):
        for zone in group["zones"]:
            for level in zone["levels"]:
                yield zone, level
