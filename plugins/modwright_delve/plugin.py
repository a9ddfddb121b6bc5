"""What this plugin registers with the kernel."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from modwright import BaseKeys, Content, ContentKind, Finding, Messages, Subcommand, hookimpl

from .wording import messages

if TYPE_CHECKING:
    from modwright_author import Playthrough, Template
    from modwright_balance import Game


@hookimpl
def register_messages() -> Messages:
    return messages


@hookimpl
def register_content_kinds() -> list[ContentKind]:
    return [ContentKind("delve", "modwright_delve.settings:Settings")]


@hookimpl
def register_base_keys() -> BaseKeys:
    return BaseKeys(limits=["combat_reward_percent"])


@hookimpl
def register_commands() -> list[Subcommand]:
    return [Subcommand("play", "modwright_delve.cli:play", messages.text("play_summary"))]


@hookimpl
def check_content(content: Content) -> Iterable[Finding]:
    if not content.has("delve"):
        return ()
    from .changes import check_changes
    from .reward_odds import check_reward_odds
    from .settings import check_settings

    return list(check_settings(content)) or [*check_changes(content), *check_reward_odds(content)]


@hookimpl(optionalhook=True)
def fact_ranges(content: Content) -> dict[str, dict[str, tuple[int, int]]] | None:
    if "base:rules" not in content.entries("delve"):
        return None
    from .fact_ranges import fact_ranges

    return fact_ranges(content)


@hookimpl
def event_counts(content: Content) -> dict[str, dict[str, int]] | None:
    if "base:rules" not in content.entries("delve"):
        return None
    from .event_counts import event_counts

    return event_counts(content)


@hookimpl(optionalhook=True)
def register_balance_games(content: Content) -> "Game | None":
    if "base:rules" not in content.entries("delve"):
        return None
    from .lab.game import Delve

    return Delve(content)


@hookimpl(optionalhook=True)
def register_studio_parts() -> Iterable[object]:
    from modwright_studio import Part

    return [
        Part("treasures", "trial", "modwright_delve.studio.trial:replay"),
        Part("talents", "projection", "modwright_delve.studio.camp:projection"),
    ]


@hookimpl(optionalhook=True)
def register_scenario_player(content: Content) -> "type[Playthrough] | None":
    if "base:rules" not in content.entries("delve"):
        return None
    from .author.playthrough import DelvePlaythrough

    return DelvePlaythrough


@hookimpl(optionalhook=True)
def register_templates(content: Content) -> "list[Template]":
    if "base:rules" not in content.entries("delve"):
        return []
    from modwright_author import Template

    from .author.wording import messages as comments

    return [Template(name, "modwright_delve.author", comments) for name in ("mod", "plugin")]
