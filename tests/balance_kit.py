"""What the balance lab's tests share."""

import errno
from xml.etree import ElementTree

from kit import REPOSITORY, write_mod

EXAMPLES = REPOSITORY / "examples"
DUEL = EXAMPLES / "duel"
ON_DUEL = ("--base", DUEL / "base", "--workers", "1")


def patch_mod(folder, kind, entry, path, value, name="tweak"):
    return write_mod(
        folder, name, f'[[patch]]\nkind = "{kind}"\nid = "base:{entry}"\nset = {{ "{path}" = {value} }}\n'
    )


def disk_full(*_):
    raise OSError(errno.ENOSPC, "No space left on device")


def charts(report):
    return [svg for section in report.outline()["sections"] for svg in section["charts"]]


def marks(svg):
    """The attributes of every shape that stands for a value."""
    return [element.attrib for element in ElementTree.fromstring(svg).iter() if "data-v" in element.attrib]


def labels(svg):
    return [element.text for element in ElementTree.fromstring(svg).iter() if element.tag.endswith("text")]
