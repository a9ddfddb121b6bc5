"""The expression language: its tree, parser, types, ranges and compiler. No text of a mod is ever run."""
