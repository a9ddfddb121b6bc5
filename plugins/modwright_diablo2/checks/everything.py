"""Every check, run together."""

from collections.abc import Callable, Iterable

from modwright import Finding, Refusal

from ..items.checks import check_items, check_names
from ..world import KILL_TABLES, World
from .causes import by_cause
from .cells import cell_faults, unmodelled_columns
from .conditions import condition_faults
from .drops import class_table_faults, reach_faults
from .names import duplicate_names, unknown_names


def check_world(world: World) -> list[Finding]:
    """A table that cannot be read stops only the checks that need it."""
    tables = world.tables
    findings = list(tables.findings)

    def run(check: Callable[..., Iterable[Finding]], *arguments: object) -> None:
        try:
            findings.extend(check(*arguments))
        except Refusal as refusal:
            if not refusal.findings:
                raise
            # Several checks may stop at one table.
            findings.extend(
                each for each in refusal.findings if not any(_same(each, old) for old in findings)
            )

    for name in tables:
        run(
            lambda name: [
                *cell_faults(tables[name]),
                *unmodelled_columns(tables[name]),
                *condition_faults(tables[name]),
            ],
            name,
        )
    run(_zone_faults, world)
    try:
        tables.require(*KILL_TABLES)
    except Refusal as refusal:
        return by_cause(findings + refusal.findings)
    for check in (class_table_faults, reach_faults, duplicate_names, unknown_names, check_items, check_names):
        run(check, world)
    return by_cause(findings)


def _zone_faults(world: World) -> list[Finding]:
    """Reading the file raises what is wrong with it."""
    world.zones  # noqa: B018
    return []


def _same(first: Finding, second: Finding) -> bool:
    files = {finding.place and finding.place.file.path for finding in (first, second)}
    return first.variant == second.variant and len(files) == 1
