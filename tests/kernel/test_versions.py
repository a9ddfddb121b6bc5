"""Version ranges. The bounds of each short form are those in the documentation of npm's semver."""

import pytest

from kit import codes, diagnostics, marked, only, write_mod
from modwright._load.versions import fits


@pytest.mark.parametrize(
    ("wanted", "inside", "outside"),
    [
        ("^1.2", "1.2.0 1.9.9", "1.1.9 2.0.0 2.0b1 1.2b1"),
        ("^1.2.3", "1.2.3 1.3", "1.2.2 2"),
        ("^0.2.3", "0.2.3 0.2.9", "0.2.2 0.3.0"),
        ("^0.0.3", "0.0.3", "0.0.2 0.0.4"),
        ("^0.0", "0.0.9", "0.1.0"),
        ("^0.x", "0.0.1 0.9", "1.0"),
        ("^1.2.3-beta.2", "1.2.3-beta.4 1.2.3", "1.2.3-beta.1"),
        ("~1.2", "1.2.0 1.2.9", "1.1.9 1.3.0"),
        ("~ 1.2.3", "1.2.3 1.2.9", "1.2.2 1.3.0"),
        ("~1", "1.0.0 1.9", "0.9 2.0.0"),
        ("1.x", "1 1.9.9", "0.9 2.0.0 10.0"),
        ("1.2.X", "1.2.7", "1.3.0 1.20.0"),
        ("1.*.*", "1.2.7", "2.0.0"),
        ("1.2", "1.2.0 1.2.7", "1.3.0"),
        ("1.2.5", "1.2.5 1.2.5+build7", "1.2.4 1.2.6"),
        ("=v1.2.5", "1.2.5", "1.2.6"),
        ("2.0b1", "2.0b1", "2.0"),
        (">=1.1 <2", "1.1 1.9", "1.0 2.0"),
        ("^1.2, != 1.4.0", "1.3", "1.4 2.0"),
        ("1.x || >=3", "1.5 3.1", "2.0"),
        ("~=1.2", "1.2 1.9", "2.0"),
        (" >= 1!1 , ", "1!1.5", "2.0"),
    ],
)
def test_what_a_range_holds(wanted, inside, outside):
    versions = f"{inside} {outside}".split()
    assert [version for version in versions if fits(version, wanted)] == inside.split()


@pytest.mark.parametrize("wanted", ["^", "latest", "1.x.3", "^^1", "=>1", "1 ||", "1.0 - 2.0", "≥1", "1，2"])
def test_a_malformed_range(wanted):
    assert fits("1.0", wanted) is None


@pytest.mark.parametrize(
    ("version", "manifest", "written"),
    [
        ("1.0.0-1", "", '"1.0.0-1"'),
        ("1.0.0-rev.1", "", '"1.0.0-rev.1"'),
        ("2", '[optional]\nother = "^1.0.0-1"', '"^1.0.0-1"'),
        ("2", '[plugins]\nloot = "<1.0.0-1"', '"<1.0.0-1"'),
    ],
)
def test_a_spelling_with_two_meanings_still_loads_and_says_so(tmp_path, version, manifest, written):
    warning = only(diagnostics(write_mod(tmp_path, "a", manifest=manifest, version=version)))
    assert (warning.code, warning.severity, marked(warning)) == ("ambiguous-version", "warning", written)
    assert "SemVer" in warning.message and "1.0.0.post1" in warning.help


@pytest.mark.parametrize("version", ["1.0.0-rc.1", "1.0.0.post1", "1.0.0.post1+a-b"])
def test_a_spelling_with_one_meaning(tmp_path, version):
    assert codes(write_mod(tmp_path, "a", version=version)) == []


def test_a_label_that_only_semver_has_gets_the_ones_that_work(tmp_path):
    assert "-beta.1" in only(diagnostics(write_mod(tmp_path, "a", version="1.0.0-SNAPSHOT"))).help
