"""What docs/studio-pages.md offers to the script and the style sheet of another plugin's page."""

import re

from kit import REPOSITORY
from promises.pins import pin
from studio_kit import Running

MANUAL = (REPOSITORY / "docs" / "studio-pages.md").read_text("utf-8")


def named_in_row(label):
    return re.findall(r"`([^`]+)`", re.search(rf"(?m)^\| {label} \|.*", MANUAL)[0])


def test_the_studio_serves_what_the_manual_offers():
    running = Running()
    try:
        page, script, own = (
            running.fetch(at) for at in ("/mods", "/static/studio.js", "/pages/mods/page.js")
        )
        sheets = re.findall(r'href="(/static/[^"]+\.css)"', page[2].decode())
        style = "".join(running.fetch(sheet)[2].decode() for sheet in sheets)
    finally:
        running.stop()
    assert (page[0], script[0], own[0]) == (200, 200, 200)

    exports = re.findall(r"\w+", " ".join(re.findall(r"export \{([^}]*)\}", script[2].decode())))
    assert [name for name in exports if not re.search(rf"(?m)^\| [^|]*`{name}[(`]", MANUAL)] == []
    looks = [*named_in_row("Classes"), *named_in_row("Colours")]
    assert [name for name in looks if not re.search(rf"{re.escape(name)}(,| \{{|:)", style)] == []
    pin("studio_pages", [*(f"studio.js: {name}" for name in exports), *(f"css: {name}" for name in looks)])
