"""A page from another plugin: the example of docs/studio-pages.md, and what its functions may do."""

import importlib
import re
import sys
from types import SimpleNamespace

import pytest

from kit import REPOSITORY, write_mod
from modwright import Plugins, Refusal, hookimpl
from modwright.files import csv_text
from modwright_studio import Api, Download, Page
from modwright_studio.app import find_pages
from studio_kit import expect

MANUAL = (REPOSITORY / "docs" / "studio-pages.md").read_text(encoding="utf-8")


@pytest.fixture
def census(tmp_path, monkeypatch):
    for name, text in re.findall(r"(?s)```\w+\n(?:#|//) (acme_census/\S+)\n(.*?)```", MANUAL):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "acme_census" / "__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    yield importlib.import_module("acme_census.plugin")
    for name in [name for name in sys.modules if name.startswith("acme_census")]:
        del sys.modules[name]


def offering(make_page):
    return SimpleNamespace(register_studio_pages=hookimpl(optionalhook=True)(lambda: [make_page()]))


def test_the_manuals_page_works(census, serve, visit, tmp_path):
    mod = write_mod(tmp_path, "mine", '[treasure.eye]\nextends = "sky_eye"\ntier = "fine"')
    page = visit(serve(mods=mod, plugins=["studio", census]), "/mods?lang=zh-CN")
    page.get_by_role("link", name="Census").click()
    expect(page.locator("td")).to_have_text(["base", "12", "mine", "1"])
    with page.expect_download() as saving:
        page.get_by_role("button", name="Export").click()
    assert saving.value.path().read_text(encoding="utf-8") == "\ufeffmod,entries\nbase,12\nmine,1\n"
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("切换页面")


@pytest.mark.parametrize(
    ("arguments", "why"),
    [(("mods", "acme_census"), "`mods`"), (("a/b", "acme_census"), "lower-case"), (("a", "json"), "page.js")],
)
def test_a_bad_page_names_its_fault(census, arguments, why):
    with pytest.raises(Refusal, match=why):
        find_pages(Plugins(["studio", offering(lambda: Page(*arguments))]))


def test_arguments_results_and_failures(census, serve):
    api = Api()

    @api.read
    def power(studio, exponent: int):
        return {"value": 2**exponent, "inverse": 1 / exponent}

    @api.read
    def sheet(studio):
        return Download("表.csv", csv_text(["=1+1"], []))

    running = serve(plugins=["studio", offering(lambda: Page("sums", "acme_census", api=api))])
    assert running.call("sums/power", exponent="64") == {"value": "18446744073709551616", "inverse": 1 / 64}
    assert running.refusal("sums/power", exponent="two") == "`exponent` must be a whole number."
    assert (
        "ZeroDivisionError" in running.call("sums/power", status=500, exponent=0)["diagnostics"][0]["message"]
    )
    assert running.fetch("/api/sums/power", ["not", "named"])[0] == 422
    assert running.fetch("/api/sums/sheet", {})[2].decode("utf-8-sig") == "'=1+1\n"


def test_stopping_the_studio_ends_its_jobs(serve):
    running = serve()
    job = running.call("loot/simulate", kill={"game": "d2", "monster": "queen"}, kills=10**9, seed=0)
    assert running.call("_/watch", job=job)["state"] == "running"
    running.stop()
    assert running.studio.jobs.find(job).state == "cancelled"
