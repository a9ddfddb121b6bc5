"""The catalogue of `check` and of the lock file."""

from .._diagnostics.messages import Messages

wording = Messages(__package__)
