"""Flags that mean the same on every command."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import click

from .._content.content import Content
from .._diagnostics.findings import Refusal
from .._diagnostics.messages import messages
from .._embedding.language import system_language
from .._load.discover import StrPath, bundled_mods, discover
from .._plugins.manager import Plugins
from ..files import find_project, recover_saves
from ..files._project import shortest

if TYPE_CHECKING:
    from .._embedding.workspace import Workspace

F = TypeVar("F", bound=Callable[..., Any])


def shared_state() -> dict[str, Any]:
    context = click.get_current_context(silent=True)
    state: dict[str, Any] = context.meta.setdefault("modwright", {}) if context else {}
    return state


def installed_plugins() -> Plugins:
    state = shared_state()
    plugins: Plugins = state.get("plugins") or state.setdefault("plugins", Plugins())
    return plugins


def language() -> str:
    """The language tag of this run: `--lang`, else the system's."""
    state = shared_state()
    return str(state.get("lang") or state.setdefault("lang", system_language()))


def _remember(key: str) -> Callable[[click.Context, click.Parameter, Any], Any]:
    def callback(context: click.Context, _: click.Parameter, value: Any) -> Any:
        if value is not None:
            context.meta.setdefault("modwright", {})[key] = value
        return value

    return callback


def lang_option(command: F) -> F:
    """Add `--lang`, once."""
    if any(param.name == "lang" for param in getattr(command, "__click_params__", ())):
        return command
    summary = "Language of messages and names, such as en or zh-CN.  [default: the system's]"
    options: dict[str, Any] = {"expose_value": False, "is_eager": True, "callback": _remember("lang")}
    return click.option("--lang", metavar="TAG", help=summary, **options)(command)


def format_option(*formats: str) -> Callable[[F], F]:
    """Add `--format`, passed as `output_format`. The first is the default; with none given, text and json."""
    choices = formats or ("text", "json")
    option = click.option(
        "--format",
        "output_format",
        type=click.Choice(choices, case_sensitive=False),
        default=choices[0],
        show_default=True,
        is_eager=True,
        callback=_remember("format"),
        help="How to print the result.",
    )
    return lambda command: option(lang_option(command))


def force_option(command: F) -> F:
    """Add `--force`, passed as `force`, for `modwright.files.guard_output`."""
    summary = "Replace the output even if this command did not write it."
    return click.option("--force", is_flag=True, help=summary)(command)


def is_default(name: str) -> bool:
    """Whether the user left out the running command's parameter of this name."""
    source = click.get_current_context().get_parameter_source(name)
    return source is click.core.ParameterSource.DEFAULT


@dataclass(frozen=True)
class LoadRequest:
    """What the user asked to load. It can be sent to another process."""

    mods: tuple[str, ...] = ()
    base: str | bool = True
    plugin_names: tuple[str, ...] | None = None
    mod_list: str | None = None

    @classmethod
    def from_project(cls, folder: StrPath = ".") -> LoadRequest:
        """What a command run in that folder loads without flags. Raises Refusal for a faulty file."""
        project = find_project(folder)
        if not project:
            return cls()
        mods = tuple(map(shortest, project.mods_to_load()))
        mod_list = shortest(project.mod_list) if project.mod_list else None
        return cls(mods, shortest(project.base) if project.base else True, mod_list=mod_list)

    def plugins(self) -> Plugins:
        """The chosen plugins."""
        return installed_plugins() if self.plugin_names is None else Plugins(self.plugin_names)

    def _plugins_for_load(self) -> Plugins | None:
        """None leaves it to the game, which may need few of those that are installed."""
        return self.plugins() if self.plugin_names is not None or "plugins" in shared_state() else None

    def load(
        self,
        more: Iterable[StrPath] = (),
        *,
        on_error: Literal["raise", "skip"] = "raise",
        options: Mapping[str, Any] | None = None,
    ) -> Content:
        """Load `--mods` and any further paths. A LoadError that escapes a command is printed, with exit 1."""
        from .._embedding.loading import load

        paths = [*self.mods, *more]
        if (
            not paths
            and self.base is True
            and Path("mod.toml").is_file()
            and not shared_state().get("hinted")
        ):
            shared_state()["hinted"] = True
            click.echo(messages.text("mod_here_not_loaded").render(language()), err=True)
        self._recover_saves(paths)
        return load(
            paths,
            on_error=on_error,
            base=self.base,
            plugins=self.plugins(),
            lang=language(),
            options=options,
            mod_list=self.mod_list,
        )

    def workspace(self) -> Workspace:
        """What `load` loads, for a command that loads it again and again."""
        from .._embedding.workspace import Workspace

        self._recover_saves(self.mods)
        return Workspace(
            self.mods, base=self.base, plugins=self.plugins(), lang=language(), mod_list=self.mod_list
        )

    def _game_plugins(self) -> Plugins:
        """The plugins and declared red lines of the game, even if its content does not load."""
        from .._load.game import game_plugins
        from .._load.manifest import BASE
        from .._load.parse import parse_mod

        base = bundled_mods() / BASE if self.base is True else self.base
        found = discover([base] if base else [])
        try:
            return game_plugins(parse_mod(found[0]) if found else None, self.plugins())
        except Refusal:
            # The fault in its definition may be the very one that the user asks about.
            return self.plugins()

    def _recover_saves(self, paths: Iterable[StrPath]) -> None:
        recover_saves(*paths, *([self.base] if isinstance(self.base, str) else []))


def without_project_mods(request: LoadRequest) -> LoadRequest:
    """For a command about the game's words, which a modder needs most while a mod is broken."""
    return replace(request, mods=()) if is_default("mods") else request


def load_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add `--mods`, `--mod-list`, `--base`, `--no-base`, `--no-config` and `--plugin`, passed as `request`.

    What they leave open comes from the nearest `modwright.toml`.
    """

    @click.option(
        "--mods", multiple=True, metavar="PATH", help="A mod folder, a zip, or a folder of those. Repeatable."
    )
    @click.option(
        "--mod-list", metavar="FILE", help="The player's list: which mods are off, and their settings."
    )
    @click.option("--base", metavar="PATH", help="Use this mod as base, in place of the bundled one.")
    @click.option("--no-base", is_flag=True, help="Load no base.")
    @click.option("--no-config", is_flag=True, help="Take neither base nor mods from a modwright.toml.")
    @click.option(
        "--plugin",
        multiple=True,
        metavar="NAME",
        help="Use only these plugins. Repeatable.  [default: the game's]",
    )
    @lang_option
    @functools.wraps(command)
    def with_request(
        *args: Any,
        mods: tuple[str, ...],
        mod_list: str | None,
        base: str | None,
        no_base: bool,
        no_config: bool,
        plugin: tuple[str, ...],
        **kwargs: Any,
    ) -> Any:
        if base and no_base:
            raise click.UsageError("--base and --no-base exclude each other.")
        is_settled = no_config or (mods and (base or no_base))
        project = LoadRequest() if is_settled else LoadRequest.from_project()
        request = LoadRequest(
            mods or project.mods,
            False if no_base else base or project.base,
            plugin or None,
            mod_list or project.mod_list,
        )
        shared_state()["request"] = request
        return command(*args, request=request, **kwargs)

    return with_request
