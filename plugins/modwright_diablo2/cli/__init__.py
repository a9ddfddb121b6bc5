"""`modwright d2`."""
