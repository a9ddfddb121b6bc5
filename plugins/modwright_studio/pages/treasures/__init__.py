"""The Treasures page: cards, the item form, and a board to try an item on."""

from modwright_studio import Page

page = Page("treasures", __name__, f"{__name__}.api:api", order=20, needs=("treasures",))
