"""The talent tree."""
