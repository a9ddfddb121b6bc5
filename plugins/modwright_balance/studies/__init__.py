"""One module for each question that the lab answers."""
