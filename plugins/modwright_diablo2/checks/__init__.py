"""What `d2 check` reports. A fault that the game tolerates is a warning."""
