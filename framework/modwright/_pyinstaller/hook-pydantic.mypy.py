"""Pydantic's own hook takes its plugin for mypy too, which would bring mypy."""

excludedimports = ["mypy"]
