"""The catalogue of the mod list."""

from .._diagnostics.messages import Messages

wording = Messages(__package__)
