"""What a plugin gives `modwright new`."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from modwright import Messages


class Template(NamedTuple):
    """The `*.in` files below `templates/NAME` in a package. Each is written without that ending.

    In a file, `<<id>>` is the new id and `#<<key>>` a comment, `template.key` of the catalogue.
    In its path, `dot-` is a dot and `NAME` the new id.
    """

    name: str
    """What it is a part of: `mod` or `plugin`."""
    package: str
    messages: Messages
