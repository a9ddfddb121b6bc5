"""The gates of `check`. A difference fails one only if it shows again on a fresh pool."""
