"""The command line, and what plugins need to add commands that behave like the rest."""

from ._main import main
from ._options import LoadRequest, force_option, format_option, is_default, language, load_options
from ._output import inert, print_csv, print_json, print_table, progress, say
from ._report import print_diagnostics
from ._subject import Checked, check_mods
from ._trust import strict_options, untrusted

__all__ = [
    "Checked",
    "LoadRequest",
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
