"""`modwright studio`."""

from __future__ import annotations

import logging
import os
import threading
import webbrowser
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, TypeVar

import click

from modwright import Plugins, Refusal
from modwright.cli import LoadRequest, language, load_options, say

from .server import USUAL_PORT, Server
from .wording import messages
from .workspace import Workspace

F = TypeVar("F", bound=Callable[..., None])


def _input_options(command: F) -> F:
    """Give a command the flags of every installed plugin."""
    for flag in reversed(Plugins().gather_by_name("register_studio_inputs").values()):
        option = click.option(
            f"--{flag.name}", multiple=flag.repeatable, metavar=flag.metavar, help=flag.help
        )
        command = option(command)
    return command


def _inputs(given: Mapping[str, Any], plugins: Plugins) -> dict[str, tuple[str, ...]]:
    inputs = {}
    offered = plugins.gather_by_name("register_studio_inputs")
    for parameter, value in given.items():
        name = next((name for name in offered if name.replace("-", "_") == parameter), None)
        if name and value:
            inputs[name] = (value,) if isinstance(value, str) else value
        elif value:
            raise Refusal(messages.text("input_without_plugin", name=parameter.replace("_", "-")))
    return inputs


@click.command("studio")
@_input_options
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"The port on 127.0.0.1.  [default: {USUAL_PORT}, or a free one]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@load_options
def studio(port: int | None, no_browser: bool, request: LoadRequest, **given: Any) -> None:
    """Open the browser workbench. With no paths, it shows the bundled samples."""
    if os.environ.get("MODWRIGHT_DEBUG"):
        logging.basicConfig(level=logging.DEBUG)
    if request.plugin_names is not None:
        request = replace(request, plugin_names=(*request.plugin_names, "studio"))
    plugins = request.plugins()
    opened = Workspace(plugins, request, _inputs(given, plugins), language()).opened()
    server = Server(opened, port)
    say(messages.text("serving_samples" if opened.samples else "serving"), err=True)
    say(server.address, bold=True)
    if not no_browser:
        # Starting a browser can block until it closes.
        threading.Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
    server.run()
