"""A study's result, and the ways to show it."""
