"""The Diablo II item system."""
