"""Text made from rules. Where no card-like wording is sure to be true, a plain and exact one is used."""
