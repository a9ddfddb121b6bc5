"""The Independent drops page: a form and a text view on one draft of a game's drop files."""
