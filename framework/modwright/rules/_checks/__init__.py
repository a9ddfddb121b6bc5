"""Checking what entries say against the vocabularies and the game's ranges."""
