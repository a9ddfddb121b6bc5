"""The closed vocabularies: what a term is, and sealing."""
