"""Independent drops."""
