"""The command line, and what plugins need to add commands that behave like the rest."""

from typing import TYPE_CHECKING

from .._registry import lazy_exports
from ._main import main
from ._options import LoadRequest, format_option, lang_option, language, load_options
from ._output import inert, print_csv, print_json, print_table, progress, say
from ._report import print_diagnostics
from ._subject import Checked, check_mods

if TYPE_CHECKING:
    from ._lock import mod_hash, verify_lock, write_lock

__getattr__ = lazy_exports(__name__, {"._lock": ("mod_hash", "verify_lock", "write_lock")})

__all__ = [
    "Checked",
    "LoadRequest",
    "check_mods",
    "format_option",
    "inert",
    "lang_option",
    "language",
    "load_options",
    "main",
    "mod_hash",
    "print_csv",
    "print_diagnostics",
    "print_json",
    "print_table",
    "progress",
    "say",
    "verify_lock",
    "write_lock",
]
