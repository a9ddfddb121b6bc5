"""The Treasures page: cards, the item form, and a board to try an item on."""
