"""A frozen game goes without the test runner, unless it imports that itself."""

excludedimports = ["pytest", "_pytest"]
