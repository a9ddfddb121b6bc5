"""The Loot page: exact odds, a simulator, an item's sources and the class tree."""

from modwright_studio import Page

page = Page("loot", __name__, f"{__name__}.api:api", order=40, needs=("loot",))
