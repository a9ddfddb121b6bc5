"""The catalogue of the rule language."""

from .._diagnostics.messages import Messages

messages = Messages(__package__)
