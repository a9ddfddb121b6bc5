"""The Independent drops page: a form and a text view on one draft of a game's drop files."""

from modwright_studio import Page

page = Page("drops", __name__, f"{__name__}.api:api", order=50, needs=("drops",))
