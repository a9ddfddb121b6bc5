"""`diff` and `docs`, with settings, conditional patches and assets."""

from game_kit import write_base
from kit import cli, cli_json, write_mod


def release(folder, version, cost, high):
    patch = f"[[patch]]\nkind = 'card'\nwhere = 'cost == 1'\nif = 'setting.level > 1'\nset.cost = {cost}\n"
    return write_mod(
        folder, "m", patch, f"setting.level = {{ range = [1, {high}], default = 1 }}", version=version
    )


def test_a_change_that_only_a_setting_brings_out_is_listed_once(tmp_path):
    old, new = release(tmp_path / "old", "1.0.0", 2, 3), release(tmp_path / "new", "1.1.0", 4, 2)
    changes = cli_json("diff", old, new, "--base", write_base(tmp_path))["changes"]
    texts = {change["id"]: [detail["text"] for detail in change["details"]] for change in changes}
    assert len(changes) == 2
    assert texts["base:strike"] == ["with the setting `m.level = 2`:", "cost: 2 → 4"]
    assert "settings.level.range: [1, 3] → [1, 2]" in texts["m"]


def test_a_repainted_picture_is_listed(tmp_path):
    patch = "[[patch]]\nkind = 'treasure'\nid = 'sky_eye'\nset.icon = 'a.png'\n"
    old, new = (write_mod(tmp_path / v, "m", patch, files={"a.png": v}, version=v) for v in ("1.0", "1.1"))
    assert "the file a.png changed" in cli("diff", old, new).stdout


def test_the_reference_tells_of_them(tmp_path):
    mod = release(tmp_path, "1.0.0", 2, 3)
    cli("docs", "-o", tmp_path / "out", "--base", write_base(tmp_path), "--mods", mod)
    assert "`setting.bonus`" in (tmp_path / "out/rules.md").read_text("utf-8")


def test_a_fault_is_told_once_however_many_settings_there_are(tmp_path):
    setting = "setting.level = { range = [1, 3], default = 2 }"
    old = write_mod(tmp_path / "old", "m", "[card.jab]\nextends = 'strike'", setting)
    new = write_mod(tmp_path / "new", "m", "#", setting)
    report = cli_json("diff", old, new, "--base", write_base(tmp_path), status=1)
    assert sorted(found["code"] for found in report["diagnostics"]) == [
        "breaking-change",
        "version-not-raised",
    ]
