"""The browser workbench. These names are for plugins that add a page to it."""

from typing import TYPE_CHECKING

from modwright import lazy_exports

if TYPE_CHECKING:
    from .api import Api, Download
    from .jobs import Job
    from .page import Page
    from .workspace import Studio

__getattr__ = lazy_exports(
    __name__, {".api": ("Api", "Download"), ".jobs": ("Job",), ".page": ("Page",), ".workspace": ("Studio",)}
)

__all__ = ["Api", "Download", "Job", "Page", "Studio"]
