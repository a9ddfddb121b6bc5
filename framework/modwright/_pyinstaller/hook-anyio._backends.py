"""Watchfiles brings AnyIO, which imports a part of pytest only while pytest runs it."""

excludedimports = ["_pytest"]
