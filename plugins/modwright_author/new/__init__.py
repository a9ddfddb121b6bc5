"""What `modwright new` writes."""
