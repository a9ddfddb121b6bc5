"""`modwright check`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from .._findings import Diagnostic, Refusal, diagnose
from .._messages import messages
from ._options import LoadRequest, format_option, language, load_options
from ._output import say
from ._report import print_diagnostics
from ._subject import Checked, check_mods, given_or_here, mod_root
from ._wording import wording

if TYPE_CHECKING:
    from ._fix import Mend


@click.command("check")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--fix", is_flag=True, help="Mend the faults whose mend is certain, in place.")
@click.option("--watch", is_flag=True, help="Check again after every save, until Ctrl+C.")
@click.option("--locked", is_flag=True, help="Fail unless the mods are those of the lock file.")
@click.option(
    "--lock",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The lock file; implies --locked.  [default: modwright.lock]",
)
@format_option("text", "json", "github", "sarif")
@load_options
def check_command(
    paths: tuple[str, ...],
    strict: bool,
    fix: bool,
    watch: bool,
    locked: bool,
    lock: Path | None,
    output_format: str,
    request: LoadRequest,
) -> None:
    """Load mods and report every fault.

    PATH is a mod folder, a zip, or a folder of those. With none, it is this folder if that is a mod.
    Mods given by --mods only load beside those: their errors count, and their warnings are left out.
    """
    lock = lock or (Path("modwright.lock") if locked else None)
    watched = [
        *given_or_here(paths),
        *request.mods,
        *([request.base] if isinstance(request.base, str) else []),
    ]
    if fix and lock:
        raise click.UsageError("--fix changes mods, which --locked forbids.")
    if watch and not watched:
        raise click.UsageError("--watch needs a PATH, or a mod in this folder.")

    def run() -> bool:
        return _check(request, paths, output_format, strict=strict, fix=fix, lock=lock)

    def run_and_wait() -> None:
        if output_format == "text":
            click.clear()
        try:
            run()
        except Refusal as refusal:
            print_diagnostics(refusal.diagnostics(language()), output_format, err=True)
        say(wording.text("watching"), err=True, dim=True)

    if watch and all(mod_root(path).exists() for path in watched):
        from ._watch import watch as on_each_change

        on_each_change([*watched, *([str(lock)] if lock and lock.exists() else [])], run_and_wait)
        return
    ok = run()
    if not watched and output_format == "text":
        say(wording.text("only_base"), err=True)
    raise click.exceptions.Exit(0 if ok else 1)


def _check(
    request: LoadRequest,
    paths: Sequence[str],
    output_format: str,
    *,
    strict: bool,
    fix: bool,
    lock: Path | None,
) -> bool:
    mends: list[Mend] = []
    if fix:
        from ._fix import fix_mods

        checked, mends = fix_mods(request, paths)
    else:
        checked = check_mods(request, paths)
    diagnostics = list(checked.diagnostics)
    if lock and checked.content:
        from ._lock import verify_lock

        diagnostics += diagnose(verify_lock(checked.content, lock), language())
    # Stdout holds nothing but the result in the formats that programs read.
    aside = output_format != "text"
    for mend in mends if output_format != "json" else ():
        say(wording.text("mended", **asdict(mend)), err=aside)
    extra: dict[str, object] = {"allowed": [diagnostic.to_json() for diagnostic in checked.allowed]}
    if fix:
        extra["fixed"] = list(map(asdict, mends))
    ok = print_diagnostics(diagnostics, output_format, strict=strict, extra=extra)
    if output_format in ("text", "github"):
        _summarise(checked, diagnostics, ok, offer_fix=not fix, err=aside)
    return ok


def _summarise(
    checked: Checked, diagnostics: Sequence[Diagnostic], ok: bool, offer_fix: bool, err: bool
) -> None:
    errors = [diagnostic for diagnostic in diagnostics if diagnostic.severity == "error"]
    warnings = len(diagnostics) - len(errors)
    counts = {
        "allowed": len(checked.allowed),
        "hidden": checked.hidden,
        "mendable": offer_fix and sum(bool(d.fix and d.place and d.place.file.disk) for d in diagnostics),
    }
    for key, count in counts.items():
        if count:
            say(wording.text(key, count=count), err=err)
    if ok and (content := checked.content):
        entries = sum(len(content.entries(kind)) for kind in content.kinds)
        passed = messages.text("check_passed", mods=len(content.mods), entries=entries, warnings=warnings)
        say(passed, err=err, fg="green")
    else:
        code = (errors or diagnostics)[0].code
        say(
            messages.text("check_failed", errors=len(errors), warnings=warnings, code=code), err=err, fg="red"
        )
