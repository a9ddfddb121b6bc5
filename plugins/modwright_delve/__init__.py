"""Delve, the reference game."""
