"""The catalogue of file writing."""

from .._diagnostics.messages import Messages

wording = Messages(__package__)
