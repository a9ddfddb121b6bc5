"""Charts are parsed back and compared with the figures, mark by mark."""

import re
from xml.etree import ElementTree

import pytest

from balance_kit import charts, labels, marks
from kit import REPOSITORY, write_mod
from modwright_balance import check, compare, explore, skill, sweep, tune
from modwright_balance.reports.charts import heat


@pytest.fixture
def swept(duel):
    report = sweep(duel(), steps=5, seeds=40)
    return report.to_data(), {ElementTree.fromstring(svg).get("data-chart"): svg for svg in charts(report)}


def test_curve(swept):
    data, charts = swept
    found = marks(charts["curve"])
    read = [[int(mark[f"data-{key}"]) for key in ("x", "v", "low", "high")] for mark in found]
    assert read == [[point["value"], *point["rate"].values()] for point in data["curve"]]
    top, bottom = float(found[0]["cy"]), float(found[-1]["cy"])
    assert (read[0][1], read[-1][1]) == (1000, 0)
    for mark in found:
        assert float(mark["cy"]) == pytest.approx(
            bottom + (top - bottom) * int(mark["data-v"]) / 1000, abs=0.1
        )
    assert {"base:ogre health", "win rate", "0%", "100%", "now 77"} <= set(labels(charts["curve"]))


def test_heat_map(swept):
    data, charts = swept
    values, rates = data["heat_map"].values()
    found = marks(charts["heat-map"])
    expected = {(bot, value): rate for bot in rates for value, rate in zip(values, rates[bot], strict=True)}
    assert {(mark["data-y"], int(mark["data-x"])): int(mark["data-v"]) for mark in found} == expected
    assert all(mark["fill"] == heat(int(mark["data-v"])) for mark in found)
    assert [heat(rate) for rate in (0, 500, 1000)] == ["#f7fbff", "#7fa0c9", "#084594"]


def test_spectrum(swept):
    data, charts = swept
    totals = {name: part["total"] for name, part in data["spectra"]["actions"].items()}
    shares = {name: 1000 * total // sum(totals.values()) for name, total in totals.items()}
    assert {mark["data-x"]: int(mark["data-v"]) for mark in marks(charts["spectrum"])} == shares


def test_phase_diagram(swept):
    data, charts = swept
    zones = {e.get("data-zone"): e for e in ElementTree.fromstring(charts["phase"]) if e.get("data-zone")}
    border = float(zones["mostly lost"].get("x"))
    assert float(zones["mostly won"].get("x")) + float(zones["mostly won"].get("width")) == pytest.approx(
        border, abs=0.2
    )
    for mark in marks(charts["phase"]):
        assert (
            (float(mark["cx"]) > border)
            == (int(mark["data-x"]) >= data["phase"]["critical"])
            == (int(mark["data-v"]) < 500)
        )


def test_changes(duel):
    report = compare(duel(), everything=True, seeds=40)
    changes = [list(row["change"].values()) for row in report.to_data()["comparisons"] if "change" in row]
    assert [[int(m[f"data-{k}"]) for k in ("v", "low", "high")] for m in marks(charts(report)[0])] == changes


@pytest.mark.parametrize("study", [compare, sweep, tune, skill, explore, check])
@pytest.mark.parametrize(("lang", "proxy"), [("en", "is a proxy"), ("zh-CN", "代理指标")])
def test_every_page_stands_alone_and_warns(duel, study, lang, proxy):
    report = study(duel(), seeds=1)
    page = report.html(lang)
    assert proxy in page and proxy in report.to_data(lang)["note"]
    assert not re.search(r"<script|<link|src=|href=|url\(", page)
    pictures = re.findall("<svg.*?</svg>", page, re.DOTALL)
    assert len(pictures) == len(charts(report)) > 0 and all(labels(svg) for svg in pictures)


@pytest.mark.parametrize("lang", ["en", "zh-CN"])
def test_only_the_command_line_speaks_of_flags(lang):
    """Reports are also read in the studio and as pages."""
    text = (REPOSITORY / f"plugins/modwright_balance/messages/{lang}.toml").read_text("utf-8")
    keys = set(re.findall(r"(?m)^(\w+) = .*--[a-z]", text))
    assert keys == {"no_game", "several_games", "no_dask", "too_many_states"}


def test_a_name_stays_text(duel, tmp_path):
    mod = write_mod(tmp_path, "odd", '[charm.x]\nattack = 1\nname = "<script>\\"&\\u001b\\u202e{0}"')
    report = compare(duel(mod), seeds=4)
    assert "<script" not in report.html() and "\x1b" not in report.html() and "\u202e" not in report.html()
    assert marks(charts(report)[0])[1]["data-y"] == '<script>"&\\x1b\\u202e{0} (new)'
