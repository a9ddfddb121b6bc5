"""Scenarios: reading them, playing one, and running all of a mod's."""
