"""The bundled mods, installed as `modwright_mods`."""
