"""`modwright lsp`: a language server for the mods of any game."""
