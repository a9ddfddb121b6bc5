"""An example plugin for a game that has torches."""
