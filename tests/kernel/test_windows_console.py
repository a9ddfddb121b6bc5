"""What the command line does to a Windows console. Other systems have nothing to test."""

import subprocess
import sys

ASK_THE_CONSOLE = """
import contextlib, ctypes, msvcrt, sys
from modwright.cli import main
kernel, console, mode = ctypes.windll.kernel32, msvcrt.get_osfhandle(1), ctypes.c_ulong()
assert kernel.SetConsoleMode(console, 3)
with contextlib.suppress(SystemExit):
    main(["--version"])
kernel.GetConsoleMode(console, ctypes.byref(mode))
sys.exit(mode.value)
"""
# Microsoft's flags for SetConsoleMode: 1 and 2 are a new console's, and 4 makes it obey escape codes.
OBEYS_CODES = 1 | 2 | 4

if sys.platform == "win32":

    def test_a_new_console_is_told_to_obey_colour_codes():
        own_console = subprocess.CREATE_NO_WINDOW
        assert (
            subprocess.call([sys.executable, "-c", ASK_THE_CONSOLE], creationflags=own_console) == OBEYS_CODES
        )
