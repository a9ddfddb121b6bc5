"""What Delve adds to the studio: a board on which the Treasures page tries an item."""
