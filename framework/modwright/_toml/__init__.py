"""Reading TOML: values, syntax errors and the positions of keys."""
