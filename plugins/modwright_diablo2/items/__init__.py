"""Finished items: their quality, affixes, stats, names and save records."""
