"""The browser workbench. These names are for plugins that add a page to it."""

from typing import TYPE_CHECKING

from modwright import lazy_exports

if TYPE_CHECKING:
    from .api import Api, Download, Studio
    from .editing.drafts import Draft
    from .editing.editor import Editor
    from .jobs import Job
    from .page import Input, Page, Part
    from .trace import trace_rows

_HOMES = {
    ".api": ("Api", "Download", "Studio"),
    ".editing.drafts": ("Draft",),
    ".editing.editor": ("Editor",),
    ".jobs": ("Job",),
    ".page": ("Input", "Page", "Part"),
    ".trace": ("trace_rows",),
}
__getattr__ = lazy_exports(__name__, _HOMES)

__all__ = ["Api", "Download", "Draft", "Editor", "Input", "Job", "Page", "Part", "Studio", "trace_rows"]
