"""The browser workbench. These names are for plugins that add a page to it."""

from typing import TYPE_CHECKING

from modwright import lazy_exports

if TYPE_CHECKING:
    from .api import Api, Download, Studio
    from .page import Page

__getattr__ = lazy_exports(__name__, {".api": ("Api", "Download", "Studio"), ".page": ("Page",)})

__all__ = ["Api", "Download", "Page", "Studio"]
