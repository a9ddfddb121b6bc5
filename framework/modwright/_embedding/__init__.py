"""What a game or a tool calls to load mods, once or again and again.

It applies the player's list and an editor's unsaved text, of which the kernel knows nothing.
"""
