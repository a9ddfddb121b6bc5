"""This plugin's catalogue."""

from modwright import Messages

messages = Messages(__package__)
