import pytest

from game_kit import does, relic, write_base
from kit import cli_json, patch, write_mod
from promises.pins import pin_json


@pytest.mark.parametrize(
    ("command", "runs", "options"),
    [
        ("list", [[]], {}),
        ("show", [["treasure", "sky_eye"]], {"maps": ["unlock.requires"]}),
        ("why", [["treasure", "sky_eye"]], {"maps": ["fields"], "opaque": ["fields.*[].value"]}),
        ("vocab", [[]], {"maps": ["effects[].takes"]}),
        ("explain", [[], ["dominated"]], {}),
        ("plugins", [[]], {}),
        ("schema", [["-o", "out"]], {}),
    ],
)
def test_the_keys_of_a_result(command, runs, options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    pin_json(command, *(cli_json(command, *arguments) for arguments in runs), **options)


def test_the_keys_of_a_refusal(tmp_path):
    for name in "ab":
        write_mod(tmp_path, name, patch("morning_order", 'add = { "rules.0.do.0.amount" = 5 }'))
    placed = cli_json("list", "--mods", tmp_path, status=1)
    pin_json("refusal", placed, cli_json("show", "treasure", "nothing", status=1))


def test_the_keys_of_bounds(tmp_path):
    base = write_base(tmp_path, relic("x", does("turn_start", "gain_energy")))
    pin_json("bounds", cli_json("bounds", "--base", base), maps=["bounds[].parts"])
