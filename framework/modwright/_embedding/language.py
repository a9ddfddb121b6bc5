"""The language to load in, for a host that has no setting of its own."""

import locale
import os
import sys


def system_language() -> str:
    """The user's language tag: `MODWRIGHT_LANG`, else the system's."""
    for variable in ("MODWRIGHT_LANG", "LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        value = os.environ.get(variable)
        if value:
            return value.split(":")[0].split(".")[0].replace("_", "-")
    if sys.platform == "win32":
        import ctypes

        tag = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage())
    else:
        tag = locale.getlocale()[0]
    return (tag or "en").replace("_", "-")
