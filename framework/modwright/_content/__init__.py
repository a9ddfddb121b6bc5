"""Content models, and the loaded content that a game reads."""
