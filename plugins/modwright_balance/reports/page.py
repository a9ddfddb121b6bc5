"""A report as one HTML page."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path
from typing import Any

from .canvas import writable

_STYLE = """
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: 0 } h2 { margin-top: 2.2rem; border-bottom: 1px solid #8884 }
aside { padding: .5rem .8rem; border-left: 4px solid #e69f00; background: #e69f0020 }
div { overflow-x: auto } table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .2rem .7rem; text-align: left; border-bottom: 1px solid #8883 }
.number { text-align: right; white-space: nowrap }
figure { margin: 1.5rem 0 } svg { max-width: 100%; height: auto }
"""
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def page(outline: Mapping[str, Any], language: str) -> str:
    title = _markup(outline["title"])
    lines = [
        f'<!doctype html>\n<html lang="{language}">\n<meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n<h1>{title}</h1>",
        f"<p>{_markup(outline['subtitle'])}</p>\n<aside>{_markup(outline['note'])}</aside>",
        *(line for section in outline["sections"] for line in _section(section)),
    ]
    return "\n".join(lines) + "\n</html>\n"


def is_report_page(path: Path) -> bool:
    """Whether `page` wrote a file. Every release starts one with this policy and this colour scheme."""
    with path.open("rb") as stream:
        start = stream.read(1000).decode("utf-8", errors="replace").replace("\r\n", "\n")
    opening = (
        rf'content="{re.escape(_POLICY)}">\n<title>.*</title>\n<style>\n:root {{ color-scheme: light dark;'
    )
    return bool(re.search(opening, start))


def _markup(words: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(writable(words)))


def _section(section: Mapping[str, Any]) -> Iterator[str]:
    yield f"<h2>{_markup(section['title'])}</h2>"
    if rows := section["rows"]:
        numeric = (
            all(re.match(r"[-+]?\d|-?$", cell) for cell in column) for column in zip(*rows, strict=True)
        )
        kinds = [' class="number"' if number else "" for number in numeric]
        yield "<div><table>"
        for tag, row in (("th", section["header"]), *(("td", row) for row in rows)):
            cells = (f"<{tag}{kind}>{_markup(cell)}</{tag}>" for kind, cell in zip(kinds, row, strict=True))
            yield f"<tr>{''.join(cells)}</tr>"
        yield "</table></div>"
    yield from (f"<p>{_markup(note)}</p>" for note in section["notes"])
    yield from (f"<figure>{svg}</figure>" for svg in section["charts"])
