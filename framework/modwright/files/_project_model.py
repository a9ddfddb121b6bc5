"""The keys of `modwright.toml`, kept apart so that looking for the file does not import pydantic."""

from .._content.model import Many, Model


class ProjectFile(Model):
    base: str | None = None
    mods: Many[str] = ()
    mod_list: str | None = None
