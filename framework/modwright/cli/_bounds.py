"""`bounds`: the most that any legal loadout can give."""

from __future__ import annotations

import click

from .._content.content import Content
from ..rules._bounds.search import Bound, bounds
from ..rules._wording import messages
from ._checked import check_mods
from ._options import LoadRequest, format_option, load_options
from ._output import print_json, print_table, say


@click.command("bounds")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@format_option()
@load_options
def bounds_command(paths: tuple[str, ...], output_format: str, request: LoadRequest) -> None:
    """Show the most of each effect that any legal loadout can give in each period."""
    content = check_mods(request, paths).content
    rows = [(bound, _budget(content, bound)) for bound in bounds(content)]
    if output_format == "json":
        print_json({"bounds": [bound.to_json() | {"budget": budget} for bound, budget in rows]})
    elif rows:
        headings = [
            messages.text(f"bounds.{key}") for key in ("effect", "per", "at_most", "budget", "loadout")
        ]
        print_table(headings, (_cells(bound, budget) for bound, budget in rows))
    else:
        say(messages.text("bounds.none"))


def _budget(content: Content, bound: Bound) -> int | None:
    budgets = content.game.budgets if content.game else ()
    return min((b.at_most for b in budgets if (b.effect, b.per) == (bound.effect, bound.per)), default=None)


def _cells(bound: Bound, budget: int | None) -> list[object]:
    figure = messages.text("bounds.unbounded") if bound.at_most is None else bound.at_most
    return [bound.effect, bound.per, figure, "" if budget is None else budget, bound.as_sum()]
