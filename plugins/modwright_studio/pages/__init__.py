"""The built-in pages: one package each."""
