"""The load pipeline, a module a stage."""
