"""A duel with dice: the smallest game that uses every part of the balance lab."""
