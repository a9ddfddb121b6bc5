"""Pydantic's own hook takes its plugins for these tools too, and they would bring NumPy and pytest."""

excludedimports = ["hypothesis", "mypy"]
