"""Attunement items and their red lines."""
