"""One pass through the stages, from parsed mods to judged content."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from .._content.content import Content
from .._diagnostics.findings import Finding, errors_among
from .._plugins.calling import failure
from .._plugins.manager import Plugins
from .assets import check_default_assets
from .base_keys import check_base_keys
from .cache import Cache
from .culprit import to_their_culprits
from .declarations import Declarations
from .declare import declare
from .entries import Entries
from .order import order
from .parse import ParsedMod
from .settings import Chosen
from .translate import read_translations


def assemble(
    mods: Mapping[str, ParsedMod],
    chosen: Chosen,
    plugins: Plugins,
    options: Mapping[str, Any],
    quiet_base: bool,
    cache: Cache,
) -> tuple[Content, list[Finding]]:
    findings: list[Finding] = []
    declarations = Declarations(plugins, order(mods, plugins, chosen, cache, findings), cache, findings)
    declare(declarations, options, quiet_base)
    check_default_assets(declarations)
    entries = Entries(declarations)

    def errors_of(names: tuple[str, ...]) -> list[Finding]:
        some = {name: mods[name] for name in names}

        def load_them() -> list[Finding]:
            return errors_among(assemble(some, chosen, plugins, options, quiet_base, cache)[1])

        values = [tuple(declarations.mods[name].setting_values.values()) for name in names]
        return cache.recall(("errors", plugins, *some.values(), *values), load_them)

    translations = read_translations(declarations, entries.sound, quiet_base)
    content = Content(declarations, entries.sound, entries.damaged, entries.disabled, translations, errors_of)
    known = len(plugins._findings)
    if "base" in content.mods and not quiet_base:
        findings += check_base_keys(content.mods["base"], plugins)
    for plugin, finding in plugins._call("check_content", content=content):
        wrong = TypeError(f"{finding!r} is not a Finding")
        findings.append(finding if isinstance(finding, Finding) else failure(plugin, "check_content", wrong))
    # A model that failed to import stays failed, so its finding stays too.
    findings += plugins._findings
    del plugins._findings[known:]
    return content, to_their_culprits(findings, content)
