"""The Talents page: the tree, bought with play money, and the adventure that it would start."""

from modwright_studio import Page

page = Page("talents", __name__, f"{__name__}.api:api", order=30, needs=("talents",))
