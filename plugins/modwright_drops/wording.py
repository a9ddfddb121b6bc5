"""The plugin's message catalogue."""

from modwright import Messages

messages = Messages("modwright_drops")
