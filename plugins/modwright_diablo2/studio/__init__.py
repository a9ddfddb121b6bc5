"""What Diablo II adds to the studio: its tables on the Loot page."""
