"""Editing entries of any kind: drafts, what saving them would write, and saving."""
