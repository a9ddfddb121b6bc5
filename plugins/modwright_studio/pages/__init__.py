"""The built-in pages: one package each, which names its `page`."""
