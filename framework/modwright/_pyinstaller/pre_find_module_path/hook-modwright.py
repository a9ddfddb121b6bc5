"""PyInstaller searches only `sys.path`, and an editable install is found another way."""

from pathlib import Path
from typing import Any

import modwright


def pre_find_module_path(api: Any) -> None:
    api.search_dirs = [str(Path(modwright.__file__).parents[1])]
