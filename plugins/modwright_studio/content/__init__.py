"""The Content page: any game's kinds in forms made from its definition, and events to try an entry with."""
