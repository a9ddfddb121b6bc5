"""`modwright studio`."""

from __future__ import annotations

import logging
import os
import threading
import webbrowser
from dataclasses import replace

import click

from modwright.cli import LoadRequest, language, load_options, say

from .server import USUAL_PORT, Server
from .wording import messages
from .workspace import Workspace


@click.command("studio")
@click.option("--tables", multiple=True, metavar="DIR", help="A folder of Diablo II tables. Repeatable.")
@click.option("--strings", multiple=True, metavar="DIR", help="A folder of Diablo II names. Repeatable.")
@click.option("--drops", metavar="SOURCE", help="An independent-drop table: an archive, a folder or a file.")
@click.option(
    "--names",
    multiple=True,
    metavar="FILE",
    help="For --drops: a CSV or TSV file of ids and names. Repeatable.",
)
@click.option("--encoding", metavar="NAME", help="For --drops: the encoding of its names.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"The port on 127.0.0.1.  [default: {USUAL_PORT}, or a free one]",
)
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@load_options
def studio(
    tables: tuple[str, ...],
    strings: tuple[str, ...],
    drops: str | None,
    names: tuple[str, ...],
    encoding: str | None,
    port: int | None,
    no_browser: bool,
    request: LoadRequest,
) -> None:
    """Open the browser workbench. With no paths, it shows the bundled samples."""
    if os.environ.get("MODWRIGHT_DEBUG"):
        logging.basicConfig(level=logging.DEBUG)
    if request.plugin_names is not None:
        request = replace(request, plugin_names=(*request.plugin_names, "studio"))
    opened = Workspace(
        request.plugins(), request, tables, strings, drops, names, encoding, language()
    ).opened()
    server = Server(opened, port)
    say(messages.text("serving_samples" if opened.samples else "serving"), err=True)
    say(server.address, bold=True)
    if not no_browser:
        # Starting a browser can block until it closes.
        threading.Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
    server.run()
