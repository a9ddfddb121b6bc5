"""Delve in the balance lab: its bots, and what it offers for measurement."""
