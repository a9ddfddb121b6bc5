"""Calls a function in a process that dies part-way, with no clean-up, as in a power cut."""

import multiprocessing
import os
import warnings
from itertools import count

KILLED = 9
# A fork saves starting Python for each step.
_PROCESSES = multiprocessing.get_context("fork" if hasattr(os, "fork") else "spawn")


def dies(action, step, calls):
    """Run the action, dying before its Nth call of these functions of `os`. False if it makes fewer."""
    process = _PROCESSES.Process(target=_run, args=(action, step, calls))
    # Python warns of a fork when other tests have left threads.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        process.start()
    process.join()
    assert process.exitcode in (0, KILLED)
    return process.exitcode == KILLED


def _run(action, step, calls):
    steps = count()

    def dying(call):
        return lambda *args, **kwargs: os._exit(KILLED) if next(steps) == step else call(*args, **kwargs)

    for name in calls:
        setattr(os, name, dying(getattr(os, name)))
    action()
    os._exit(0)
