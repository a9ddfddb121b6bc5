"""`modwright balance`."""
