"""Deduction on a minesweeper board, for the bots of any game that has one."""
