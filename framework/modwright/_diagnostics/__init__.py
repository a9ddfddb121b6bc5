"""Findings, their places in files, and their wording in each language."""
