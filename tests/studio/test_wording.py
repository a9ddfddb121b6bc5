import re

import pytest

from modwright import Plugins
from modwright_studio.app import SHELL, find_pages
from modwright_studio.page import folder_of, wording

PACKAGES = [SHELL, *(page.package for page in find_pages(Plugins()).values())]


@pytest.mark.parametrize("package", PACKAGES)
def test_every_text_that_a_script_asks_for_is_in_the_catalogue(package):
    known = wording(SHELL, "en") | wording(package, "en")
    scripts = "".join(
        file.read_text(encoding="utf-8") for file in (folder_of(package) / "static").rglob("*.js")
    )
    keys, tables = (set(re.findall(form, scripts)) for form in (r'\bt\("([^"]+)"', r"\bt\(`([\w.]+\.)\$\{"))
    tables |= {f"{table}." for table in re.findall(r'\bnamed\("(\w+)"', scripts) if table != "tab"}
    assert keys
    assert keys <= known.keys()
    assert [table for table in tables if not any(key.startswith(table) for key in known)] == []
