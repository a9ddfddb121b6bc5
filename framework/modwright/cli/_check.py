"""`modwright check`."""

from __future__ import annotations

from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from .._diagnostics.findings import Refusal
from .._diagnostics.messages import messages
from .._load.cache import Cache
from ._options import LoadRequest, format_option, is_default, language, load_options
from ._other_settings import with_other_settings
from ._output import inert, say
from ._report import print_diagnostics
from ._strays import with_strays
from ._subject import Report, Subject, mod_root
from ._trust import strict_options
from ._updates import replacements
from ._wording import wording

if TYPE_CHECKING:
    from ._fix import Change


@click.command("check")
@click.argument("paths", nargs=-1, metavar="[PATH]...")
@strict_options
@click.option("--ignore-allow", is_flag=True, help="Report every warning under [allow], base's too.")
@click.option("--fix", is_flag=True, help="Fix the faults whose fix is certain, in place.")
@click.option("--dry-run", is_flag=True, help="With --fix: list the fixes, and write nothing.")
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
    trust_allow: bool,
    ignore_allow: bool,
    fix: bool,
    dry_run: bool,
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
    sources = Subject(request, paths).sources
    if fix and lock:
        raise click.UsageError("--fix changes mods, which --locked forbids.")
    if dry_run and not fix:
        raise click.UsageError("--dry-run goes with --fix.")
    if watch and not sources:
        raise click.UsageError("--watch needs a PATH, or a mod in this folder.")

    # So that `--watch` does again only what a save changed.
    cache = Cache()

    def run() -> bool:
        subject = Subject(request, paths, trust_allow=trust_allow and not ignore_allow, earlier=cache)
        report = subject.check(lock=lock)
        fixes: list[Change] = []
        if fix:
            from ._fix import fix_mods

            report, fixes = fix_mods(subject, report, dry_run)
        report = with_other_settings(subject, subject.with_knock_ons(report))
        report = with_strays(subject, report)
        if ignore_allow:
            report = replace(report, diagnostics=report.diagnostics + report.allowed, allowed=[])
        if output_format == "json":
            extra: dict[str, object] = {
                "allowed": [found.to_json() for found in report.allowed],
                "mods": subject.verdicts(report, strict),
                "fixed": list(map(asdict, fixes)),
            }
            return print_diagnostics(report.diagnostics, "json", strict=strict, extra=extra)
        # Stdout holds nothing but the result in the formats that programs read.
        aside = output_format != "text"
        for change in fixes:
            say(inert(wording.text("would_fix" if dry_run else "fixed", **asdict(change))), err=aside)
        # Nobody reads the log of a job that passed.
        notices = replacements(subject) if output_format == "github" else []
        ok = print_diagnostics(report.diagnostics + notices, output_format, strict=strict)
        _summarise(subject, report, ok, offer_fix=not fix, err=aside)
        return ok

    def run_and_wait() -> None:
        if output_format == "text":
            click.clear()
        try:
            with cache.reloading():
                run()
        except Refusal as refusal:
            print_diagnostics(refusal.diagnostics(language()), output_format, err=True)
        say(wording.text("watching"), err=True, dim=True)

    if watch and all(mod_root(path).exists() for path in sources):
        from ._watch import on_each_change

        on_each_change([*sources, *([str(lock)] if lock and lock.exists() else [])], run_and_wait)
    elif not run():
        raise click.exceptions.Exit(1)


def _summarise(subject: Subject, report: Report, ok: bool, offer_fix: bool, err: bool) -> None:
    diagnostics = report.diagnostics
    errors = [found for found in diagnostics if found.severity == "error"]
    warnings = len(diagnostics) - len(errors)
    if isinstance(subject.request.base, str) and is_default("base"):
        # The file may have come with the mods, and base decides what passes.
        say(inert(wording.text("project_base", base=subject.request.base)), err=True)
    for note in replacements(subject):
        say(inert(note.message), err=err)
    if report.content and report.content.off:
        say(inert(wording.text("off", mods=report.content.off, path=subject.request.mod_list)), err=err)
    counts = {
        "allowed": len(report.allowed),
        "hidden": report.hidden,
    }
    if offer_fix and any(found._may_be_fixable for found in diagnostics):
        from ._fix import count_fixable

        counts["fixable"] = count_fixable(subject, report)
    for key, count in counts.items():
        if count:
            say(wording.text(key, count=count), err=err)
    if len(faulty := sorted({found.mod for found in errors if found.mod})) > 1:
        say(inert(wording.text("faulty", mods=faulty)), err=err)
    if ok and (content := report.content):
        entries = sum(len(content.entries(kind)) for kind in content.kinds)
        verdict = messages.text("check_passed", mods=len(content.mods), entries=entries, warnings=warnings)
    else:
        code = (errors or diagnostics)[0].code
        verdict = messages.text("check_failed", errors=len(errors), warnings=warnings, code=code)
    say(verdict, err=err, fg="green" if ok else "red")
    if not subject.paths and not subject.request.mods:
        say(wording.text("only_base"), err=True)
