"""Treasure classes."""
