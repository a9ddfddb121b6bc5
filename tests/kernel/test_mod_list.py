"""The player's list, and the calls and commands that edit it."""

import shutil
import tomllib
import zipfile
from concurrent.futures import ThreadPoolExecutor

import pytest

import modwright
from game_kit import write_base
from kit import REPOSITORY, cli, cli_json, codes, only, tidy, write_mod
from modwright import LoadError, ModList, Refusal

SETTINGS = """
    [setting.luck]
    range = [-1, 3]
    default = 1
    [setting.mood]
    words = ["calm", "grim"]
    default = "calm"
    [setting.hard]
    bool = true
    default = false
"""
CHINESE = "[setting.mood]\nname = '气氛'\nlabels = { grim = '阴郁' }"


class Player:
    def __init__(self, home):
        self.home, self.mods, self.file = home, home / "mods", home / "list.toml"
        self.base = write_base(home)
        write_mod(self.mods, "gems", "[card.ruby]\ncost = 1", SETTINGS, {"locale/zh-CN.toml": CHINESE})
        write_mod(self.mods, "crowns", manifest="depends = { gems = '*' }")
        write_mod(self.mods, "solo")
        self.menu = ModList(self.file, self.mods, base=self.base)
        self.flags = ("--mods", self.mods, "--base", self.base, "--mod-list", self.file)

    def load(self, **options):
        return modwright.load(self.mods, base=self.base, mod_list=self.file, **options)

    def zip(self, *arguments, **options):
        folder = write_mod(self.home / "source", *arguments, **options)
        return shutil.make_archive(self.home / "download", "zip", folder)

    def files(self):
        return {path: path.read_bytes() for path in self.home.rglob("*") if path.is_file()}


@pytest.fixture
def player(tmp_path):
    return Player(tmp_path)


def test_a_list_of_format_1_opens(player):
    shutil.copy(REPOSITORY / "tests/promises/mod_list_format_1/mod-list.toml", player.file)
    content = player.load()
    assert (list(content.mods), content.off, content.skipped) == (["base", "solo"], ("gems",), ("crowns",))
    assert only(content.diagnostics).code == "dependency-skipped"
    player.menu.enable("crowns")
    assert player.load().mods["gems"].setting_values == {"luck": 3, "mood": "grim", "hard": True}
    assert player.load(settings={"gems": {"luck": 2}}).mods["gems"].setting_values["luck"] == 2


def test_a_broken_mod_that_is_off_stops_nothing_and_still_shows_its_errors(player):
    write_mod(player.mods, "solo", "[card.x]\ncost = 99")
    assert player.menu.disable("solo").changes == {"solo": ("skipped", "off")}
    assert not player.load().diagnostics
    assert only(player.menu.list().mods["solo"].diagnostics).code == "out-of-range"


def test_a_workspace_follows_the_list(player):
    workspace = modwright.Workspace(player.mods, base=player.base, mod_list=player.file)
    assert workspace.refresh().content.get("card", "gems:ruby")
    player.menu.disable("gems")
    assert not workspace.refresh().content.get("card", "gems:ruby")


@pytest.mark.parametrize(
    "damage",
    [
        b"<<<<<<< HEAD\n",
        b"enabled = fals\n",
        b"[mod.crowns\nenabled = true\n",
        b"mod.crowns]\nenabled = true\n",
        b"[mod.solo]\nenabled = false\n",
        "# 我的模组\n".encode("gbk"),
        b"\0" * 50 + b"\n",
        b"[mod.crowns]\nenabled = 'no'\n",
        b"[mod.crowns]\nenable = false\n",
        b"[mod.Crowns]\nenabled = false\n",
        b"[mod.base]\nenabled = false\n",
        b"[mod]\ncrowns = false\n",
    ],
)
def test_damage_loses_no_other_choice(player, damage):
    saved = b"[mod.solo]\nenabled = false\n" + damage + b"[mod.gems.settings]\nluck = 3\n"
    player.file.write_bytes(saved)
    content = player.load()
    assert (content.off, content.mods["gems"].setting_values["luck"]) == (("solo",), 3)
    assert {found.code for found in content.diagnostics} == {"bad-mod-list"}
    change = player.menu.disable("crowns")
    content = player.load()
    assert (content.off, content.mods["gems"].setting_values["luck"]) == (("crowns", "solo"), 3)
    if change.moved:
        assert change.moved[player.file].read_bytes() == saved


def test_a_value_that_is_no_longer_allowed_gives_way_alone(player):
    player.file.write_text("[mod.gems.settings]\nluck = 9\nhard = true\ngone = [1]\n", "utf-8")
    content = player.load()
    assert content.mods["gems"].setting_values == {"luck": 1, "mood": "calm", "hard": True}
    assert [found.code for found in content.diagnostics] == ["ignored-setting"] * 2
    player.menu.set("gems", "gone", None)
    player.menu.set("gems", "luck", None)
    assert not player.load().diagnostics


def test_an_edit_keeps_the_rest_of_the_file(player):
    saved = "\ufeff# mine\r\n[mod.absent]\r\nenabled = false  # too hard\r\n".encode()
    player.file.write_bytes(saved)
    player.menu.disable("solo")
    assert player.file.read_bytes().startswith(saved)


@pytest.mark.parametrize("text", ["format = 2\n", "id = 'a'\n", "format = 1\n[[mod]]\nid = 'a'\n"])
def test_another_kind_of_file_is_not_edited(player, text):
    player.file.write_text(text, "utf-8")
    assert player.load().diagnostics
    with pytest.raises(Refusal):
        player.menu.disable("solo")
    assert player.file.read_text("utf-8") == text


def test_the_list_may_lie_in_an_empty_folder_of_mods(player):
    folder = player.home / "empty"
    folder.mkdir()
    (folder / "list.toml").write_text("format = 1", "utf-8")
    assert not modwright.load(folder, base=player.base, mod_list=folder / "list.toml").diagnostics


def test_edits_at_once_all_count(player):
    with ThreadPoolExecutor() as pool:
        list(pool.map(player.menu.disable, ["gems", "crowns", "solo"]))
    assert player.load().off == ("crowns", "gems", "solo")


def test_values_are_read_as_typed_or_refused(player):
    for name, typed in {"luck": "-1", "hard": "On", "mood": "阴郁"}.items():
        cli("mods", "set", "GEMS", name, typed, *player.flags, "--lang", "zh-CN")
    assert player.load().mods["gems"].setting_values == {"luck": -1, "mood": "grim", "hard": True}
    before = player.files()
    for name, value in [("luck", 4), ("luck", True), ("hard", 1), ("mood", "x"), ("absent", 1)]:
        with pytest.raises(Refusal, match=name):
            player.menu.set("gems", name, value)
    for name in ("base", "absent"):
        with pytest.raises(Refusal, match=name):
            player.menu.disable("solo", name)
    assert player.files() == before


def test_the_listing_has_the_settings_of_a_mod_that_is_off(player):
    cli("mods", "disable", "gems", *player.flags)
    mods = {mod["id"]: mod for mod in cli_json("mods", "list", *player.flags, "--lang", "zh-CN")["mods"]}
    assert [mod["state"] for mod in mods.values()] == ["on", "on", "skipped", "off"]
    mood = mods["gems"]["settings"][1]
    assert (mood["label"], mood["choices"][1]) == ("气氛", {"value": "grim", "label": "阴郁"})
    assert "已关闭" in mods["crowns"]["diagnostics"][0]["message"]
    assert "luck = 1 (-1 to 3)" in cli("mods", "list", *player.flags).stdout


def test_loading_commands_take_the_list(player):
    player.menu.disable("gems")
    assert "ruby" not in cli("list", *player.flags).stdout
    assert "switches them off: `gems`" in cli("check", *player.flags).output


def test_a_dry_run_writes_nothing(player):
    archive = player.zip("gems", version="2.0.0")
    before = player.files()
    assert player.menu.disable("gems", dry_run=True).changes["crowns"] == ("on", "skipped")
    assert player.menu.remove("gems", dry_run=True).changes["gems"] == ("on", None)
    assert player.menu.add(archive, dry_run=True).listing.mods["gems"].version == "2.0.0"
    assert player.files() == before


def test_an_update_and_a_removal_keep_what_they_take_away(player):
    old = (player.mods / "gems/items.toml").read_bytes()
    change = player.menu.add(player.zip("gems", version="2.0.0"))
    assert player.load().mods["gems"].version == "2.0.0"
    assert (change.moved[player.mods / "gems"] / "items.toml").read_bytes() == old
    player.menu.add(player.zip("gems", version="2.0.0"))
    output = cli("mods", "remove", "gems", *player.flags).stdout
    assert "`crowns` is skipped" in output and ".removed/gems-2.0.0_2.zip" in output
    assert len(list((player.mods / ".removed").iterdir())) == 3
    assert list(player.menu.list().mods) == ["base", "solo", "crowns"]


def test_a_zip_with_errors_does_not_replace_a_sound_mod(player):
    archive = player.zip("gems", "[card.x]\ncost = 99", version="2.0.0")
    before = player.files()
    with pytest.raises(LoadError, match="out-of-range"):
        player.menu.add(archive)
    assert player.files() == before
    assert player.menu.add(archive, force=True).changes["gems"] == ("on", "skipped")


def test_a_zip_may_come_before_its_dependency(player):
    change = player.menu.add(player.zip("late", manifest="depends = { early = '*' }"))
    assert change.changes == {"late": (None, "skipped")}
    assert player.menu.add(player.zip("early")).changes["late"] == ("skipped", "on")


@pytest.mark.parametrize(
    "members",
    [
        {"mod.toml": "id = 'a'\nversion = '1'", "../outside.txt": "x"},
        {"mod.toml": "id = '../a'\nversion = '1'"},
        {"mod.toml": "id = 'base'\nversion = '1'"},
        {"mod.toml": "id = 'a'\nversion = '1'", "a.png": "damaged picture"},
        {"README": "no mod"},
    ],
)
def test_a_bad_zip_is_refused_even_by_force(player, members):
    archive = player.home / "My Download.zip"
    with zipfile.ZipFile(archive, "w") as opened:
        for name, text in members.items():
            opened.writestr(name, text)
    archive.write_bytes(archive.read_bytes().replace(b"damaged", b"DAMAGED"))
    before = player.files()
    with pytest.raises(Refusal):
        player.menu.add(archive, force=True)
    assert player.files() == before


def test_a_version_cannot_choose_where_the_zip_goes(player):
    player.menu.add(player.zip("odd", version="1/../../x"), force=True)
    assert [path.name for path in player.mods.glob("*.zip")] == ["odd-1_.._.._x.zip"]


def test_a_mod_outside_a_folder_of_mods_is_not_removed(player):
    with pytest.raises(Refusal, match="not in a folder of mods"):
        ModList(player.file, player.mods / "solo", base=player.base).remove("solo")


def test_the_first_mod_goes_into_the_projects_empty_folder(player, monkeypatch):
    monkeypatch.chdir(player.home)
    (player.home / "fresh").mkdir()
    (player.home / "modwright.toml").write_text("base = 'base'\nmods = 'fresh'", "utf-8")
    cli("mods", "add", player.zip("first"))
    assert (player.home / "fresh/first-1.0.0.zip").is_file()
    assert "--mod-list" in cli("mods", "disable", "first", status=1).output


@pytest.mark.parametrize(
    ("lang", "shown"), [("zh-CN", ("大剑", "很大。")), ("fr", ("Épées", "Big.")), ("en", ("Swords", "Big."))]
)
def test_a_mods_own_name_and_description_are_translated(tmp_path, lang, shown):
    files = {"locale/zh_cn.toml": 'name = "大剑"\ndescription = "很大。"', "locale/fr.toml": 'name = "Épées"'}
    write_mod(tmp_path / "mods", "swords", manifest='name = "Swords"\ndescription = "Big."', files=files)
    content = modwright.load(tmp_path / "mods", lang=lang)
    assert (content.mod_names["swords"], content.diagnostics) == (shown[0], ())
    mods = modwright.ModList(tmp_path / "list.toml", tmp_path / "mods", lang=lang)
    mods.disable("swords")
    listed = mods.list().mods["swords"]
    assert (listed.name, listed.description) == shown


def test_a_translated_name_must_be_text(tmp_path):
    assert codes(write_mod(tmp_path, "swords", files={"locale/fr.toml": "name = 3"})) == ["wrong-type"]


def test_notes_use_the_names_that_a_player_sees(tmp_path):
    mods = tmp_path / "mods"
    chinese = {"locale/zh-CN.toml": f"name = '宝石'\n{CHINESE}"}
    write_mod(mods, "gems", manifest=f'name = "Shiny Gems"\n{tidy(SETTINGS)}', files=chinese)
    write_mod(mods, "rings", manifest='name = "Rings"\ndepends.gems = "*"')
    base = write_base(tmp_path)

    def menu(lang):
        return ModList(tmp_path / "list.toml", [mods], base=base, lang=lang)

    def notes(change, lang="en"):
        return [note.render(lang) for note in change.notes]

    assert notes(menu("zh-CN").set("gems", "mood", "grim"), "zh-CN") == ["`宝石` 的 `气氛` 现在是 阴郁。"]
    assert notes(menu("en").disable("gems")) == [
        "`Shiny Gems` is off.",
        "`Rings` is skipped because it needs `Shiny Gems`, which is off.",
    ]
    assert notes(menu("en").remove("rings")) == ["`Rings` is removed.", "rings is kept as .removed/rings."]


@pytest.mark.parametrize(
    "saved",
    [
        b"[mod.gone]\nenabled = false\nsettings = {\n  luck = 2,\n  mood = 'grim',\n}\noops\n",
        "[mod.gone]\r\nenabled = false\r\nsettings = { luck = 2, mood = 'grim' }\r\n".encode("utf-16"),
    ],
    ids=["a table over several lines", "written by PowerShell"],
)
def test_repairing_a_list_keeps_every_sound_choice(tmp_path, saved):
    file = tmp_path / "list.toml"
    file.write_bytes(saved)
    ModList(file, [write_mod(tmp_path, "other")], base=write_base(tmp_path)).disable("other")
    assert tomllib.loads(file.read_text(encoding="utf-8"))["mod"] == {
        "gone": {"enabled": False, "settings": {"luck": 2, "mood": "grim"}},
        "other": {"enabled": False},
    }
