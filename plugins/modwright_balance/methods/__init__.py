"""The arithmetic of the lab. Results are integers, and rates are per mille."""
