"""`modwright balance`."""

from .commands import balance

__all__ = ["balance"]
