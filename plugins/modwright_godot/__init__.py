"""Installs the Godot add-on into a project."""
