"""The command line, and what plugins need to add commands that behave like the rest."""

from typing import TYPE_CHECKING

from .._plugins.registry import lazy_exports
from ._main import main
from ._options import LoadRequest, force_option, format_option, is_default, language, load_options
from ._output import inert, print_csv, print_json, print_table, progress, say
from ._report import print_diagnostics
from ._trust import strict_options, untrusted

if TYPE_CHECKING:
    from ._checked import Checked, check_mods
    from ._fix import apply_fixes

# They bring the loader, which not every command needs.
__getattr__ = lazy_exports(__name__, {"._fix": ("apply_fixes",), "._checked": ("Checked", "check_mods")})

__all__ = [
    "Checked",
    "LoadRequest",
    "apply_fixes",
    "check_mods",
    "force_option",
    "format_option",
    "inert",
    "is_default",
    "language",
    "load_options",
    "main",
    "print_csv",
    "print_diagnostics",
    "print_json",
    "print_table",
    "progress",
    "say",
    "strict_options",
    "untrusted",
]
