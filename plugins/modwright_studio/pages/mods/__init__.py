"""The Mods page: load order, diagnostics, conflicts and each field's history."""

from modwright_studio import Page

page = Page("mods", __name__, f"{__name__}.api:api", order=10)
