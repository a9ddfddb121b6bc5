"""A game's modding reference, in Markdown."""
