"""The author's loop: `new`, `test`, `pack`, `build` and `diff`, and a pytest plugin."""

from .change import Change

__all__ = ["Change"]
