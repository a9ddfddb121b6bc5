"""The commands of the author's loop, one a module."""
