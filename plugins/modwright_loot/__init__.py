"""Treasure classes for any game: a model, a roller and exact odds."""

from .stream import Stream, kill_starts

__all__ = ["Stream", "kill_starts"]
