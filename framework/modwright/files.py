"""For a plugin that reads or writes files of its own, with the kernel's limits, messages and safety."""

from ._csv import csv_text
from ._diagnostics.findings import diagnose
from ._diagnostics.text import as_toml
from ._files import backup_path, write_atomic
from ._load.validate import read_model, unknown_word, wrong_type
from ._replace import replace_files
from ._toml.reading import read_toml

__all__ = [
    "as_toml",
    "backup_path",
    "csv_text",
    "diagnose",
    "read_model",
    "read_toml",
    "replace_files",
    "unknown_word",
    "write_atomic",
    "wrong_type",
]
