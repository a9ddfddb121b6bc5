"""The script of the stand-alone `modwright`, which `dev.py freeze` builds."""

import multiprocessing

# The hooks keep these out of games. The studio and the odds need them.
import flask  # noqa: F401
import numpy  # noqa: F401

from modwright.cli import main

if __name__ == "__main__":
    # The balance lab's workers start this same program.
    multiprocessing.freeze_support()
    main()
