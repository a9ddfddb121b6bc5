"""A frozen game goes without NumPy, unless it imports that itself."""

excludedimports = ["numpy"]
