"""Dungeon & Fighter's files: text scripts, the drop table and the classic archive."""
