"""A player's mods: listing them, switching them on and off, their settings, adding and removing."""
