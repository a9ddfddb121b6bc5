"""The Godot add-on. This file makes the folder a package, so that the wheel carries it."""
