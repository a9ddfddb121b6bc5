"""The Modwright kernel."""
