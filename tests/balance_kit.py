"""What the balance lab's tests share."""

import errno
import tomllib
from xml.etree import ElementTree

from kit import REPOSITORY, write_mod

EXAMPLES = REPOSITORY / "examples"
DUEL = EXAMPLES / "duel"
ON_DUEL = ("--base", DUEL / "base", "--workers", "1")


def install_duel(tmp_path_factory, monkeypatch):
    """The example game, found through its entry point here and in every worker."""
    project = tomllib.loads((DUEL / "pyproject.toml").read_text("utf-8"))["project"]
    info = tmp_path_factory.mktemp("site") / "modwright_duel-1.0.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1.0.0\n", "utf-8")
    points = "".join(f"{name} = {target}\n" for name, target in project["entry-points"]["modwright"].items())
    (info / "entry_points.txt").write_text(f"[modwright]\n{points}", "utf-8")
    monkeypatch.syspath_prepend(info.parent)
    monkeypatch.syspath_prepend(DUEL)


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
