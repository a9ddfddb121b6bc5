"""What the Diablo II plugin registers."""

from collections.abc import Iterable

from modwright import Content, Finding, Loader, Messages, Subcommand, hookimpl

from .wording import messages


@hookimpl
def register_messages() -> Messages:
    return messages


@hookimpl
def register_loaders() -> list[Loader]:
    return [Loader("d2-tables", "modwright_diablo2.importer:load")]


@hookimpl
def register_commands() -> list[Subcommand]:
    return [Subcommand("d2", "modwright_diablo2.cli:d2", messages.text("summary"))]


@hookimpl
def check_content(content: Content) -> Iterable[Finding]:
    if not content.imports("d2-tables"):
        return ()
    from .disabled import disabled_faults
    from .patches import apply_patches

    patched = apply_patches(content)
    return [*patched.findings, *disabled_faults(content, patched.tables)]


@hookimpl(optionalhook=True)
def register_studio_parts() -> Iterable[object]:
    from modwright_studio import Part

    return [Part("loot", "d2", "modwright_diablo2.studio.loot:DiabloLoot", order=10)]


@hookimpl(optionalhook=True)
def register_studio_inputs() -> Iterable[object]:
    from modwright_studio import Input

    tables = "A folder of Diablo II tables. Repeatable."
    return [
        Input("tables", "DIR", tables, repeatable=True, opens="loot", loader="d2-tables"),
        Input("strings", "DIR", "A folder of Diablo II names. Repeatable.", repeatable=True),
    ]
