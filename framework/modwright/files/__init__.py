"""For a plugin that reads or writes files of its own, with the kernel's limits, messages and safety."""

from typing import TYPE_CHECKING

from .._diagnostics.findings import diagnose
from .._diagnostics.text import as_toml
from .._load.discover import is_content_name
from .._plugins.registry import lazy_exports
from .._toml.reading import read_toml
from ._disk import backup_path
from ._project import Project, find_project
from ._recovery import recover_saves

if TYPE_CHECKING:
    from .._load.paths import parse_path
    from .._load.validate import read_model, unknown_word, wrong_type
    from ._csv import csv_text
    from ._guard import guard_inside, guard_output
    from ._lock import edit_lock
    from ._toml_file import TomlEdits, TomlFile
    from ._toml_values import same_value
    from ._write import replace_files, write_atomic

# Every command imports this package, and few of them need these.
_HOMES = {
    ".._load.paths": ("parse_path",),
    ".._load.validate": ("read_model", "unknown_word", "wrong_type"),
    "._csv": ("csv_text",),
    "._guard": ("guard_inside", "guard_output"),
    "._lock": ("edit_lock",),
    "._toml_file": ("TomlEdits", "TomlFile"),
    "._toml_values": ("same_value",),
    "._write": ("replace_files", "write_atomic"),
}
__getattr__ = lazy_exports(__name__, _HOMES)

__all__ = [
    "Project",
    "TomlEdits",
    "TomlFile",
    "as_toml",
    "backup_path",
    "csv_text",
    "diagnose",
    "edit_lock",
    "find_project",
    "guard_inside",
    "guard_output",
    "is_content_name",
    "parse_path",
    "read_model",
    "read_toml",
    "recover_saves",
    "replace_files",
    "same_value",
    "unknown_word",
    "write_atomic",
    "wrong_type",
]
