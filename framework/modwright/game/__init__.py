"""A game's definition: from one TOML file to its terms, content kinds and red lines."""
