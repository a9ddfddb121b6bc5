"""Caravan: a small deck-builder, defined in TOML and built on Modwright's public API."""
