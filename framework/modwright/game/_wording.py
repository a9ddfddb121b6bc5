"""The catalogue of definitions and their red lines."""

from .._diagnostics.messages import Messages

messages = Messages(__package__)
