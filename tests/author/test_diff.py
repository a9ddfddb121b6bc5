import re
import shutil

import pytest

import modwright
from author_kit import LAMP, TOO_WIDE
from kit import REPOSITORY, cli, cli_json, tidy, write_mod
from modwright_talents.author.wording import messages as talent_words
from modwright_treasures import UNLOCK_COUNTERS
from modwright_treasures.author.wording import messages

GRIT = '[talent.grit]\nvein = "spine"\nkind = "stat"\ncost = [10, 20, 30]\neffects = { max_hp = 2 }\n'
FORK = tidy("""
    [fork_group.mood]
    [talent.temper]
    vein = "attune"
    kind = "fork"
    fork_group = "mood"
    cost = [30]
    a = { name = "Bold", effects = { first_round_ap = 1 } }
    b = { name = "Thrifty", effects = { gp_cost_mult = 90 } }
""")
TORCH = LAMP.replace("treasure.lamp", "treasure.torch")
FINE = LAMP.replace("common", "fine")


def patch(kind, name, operation):
    return f'[[patch]]\nkind = "{kind}"\nid = "{name}"\n{operation}\n'


@pytest.fixture
def releases(here):
    def write(old, new):
        return write_mod(here / "old", "a", old), write_mod(here / "new", "a", new, version="1.1.0")

    return write


def test_changes_are_told_in_a_players_terms(releases):
    lamp = LAMP.replace("10", "15").replace("every = 2, ", "") + 'charges = { count = 2, per = "level" }\n'
    paths = releases(LAMP + GRIT + FORK, lamp + GRIT.replace("30]", "30, 40]") + FORK.replace("90", "80"))
    assert [line.strip() for line in cli("diff", *paths).stdout.splitlines() if line] == [
        "~ a (mod a)",
        'version: "1.0.0" → "1.1.0"',
        "~ grit (talent a:grit)",
        "level cap: 3 → 4",
        "keystones for each level: 10 / 20 / 30 → 10 / 20 / 30 / 40",
        "~ temper (talent a:temper)",
        "side Thrifty, shop prices: 90% → 80%",
        "~ Lamp (treasure a:lamp)",
        "effect: Within each battle, every second time you hit a hazard tile, gain 1 AP."
        " → Whenever you hit a hazard tile, gain 1 AP.",
        "effect added: 2 charges per level.",
        "unlock: 10 keystones → 15 keystones",
        "Changes: 4. None breaks saves or dependent mods.",
    ]
    assert "解锁条件：10 钥石 → 15 钥石" in cli("diff", *paths, "--lang", "zh-CN").stdout


@pytest.mark.parametrize(
    ("old", "new", "where", "advice"),
    [
        (LAMP, "", "mod.toml:2", 'renamed_from = ["lamp"]'),
        (LAMP, TORCH, "items.toml:1", 'Add renamed_from = ["lamp"] to `a:torch`'),
        (TORCH + 'renamed_from = ["lamp"]', TORCH, "items.toml:1", 'Keep "lamp"'),
        (LAMP, FINE, "items.toml:3", "no longer fits"),
        (LAMP, FINE.replace(".lamp", ".torch") + 'renamed_from = ["lamp"]', "items.toml:3", "no longer fits"),
        (GRIT, GRIT.replace(", 30", ""), "items.toml:4", "levels above 2"),
        (patch("talent", "life_temper", "append = { cost = [99] }"), "", "talents.toml", "levels above"),
        ("", patch("treasure", "trial_pick", "disable = true"), "items.toml:4", "lose it"),
        ("", patch("treasure", "trial_pick", 'set = { tier = "rare" }'), "items.toml:4", "no longer fits"),
        ("", patch("talent", "att_socket3", 'set = { tier = "fine" }'), "items.toml:4", "this slot"),
    ],
)
def test_what_breaks_a_save(releases, old, new, where, advice):
    report = cli_json("diff", *releases(old, new), status=1)
    (found,) = report["diagnostics"]
    assert found["code"] == "breaking-change" and advice in found["help"]
    assert where in f"{found['file']}:{found['line']}"
    assert report["breaking"] and sum(change["breaking"] for change in report["changes"]) == 1


@pytest.mark.parametrize(
    ("old", "new", "change"),
    [
        ("", LAMP, "added"),
        (FINE, LAMP, "changed"),
        (LAMP, TORCH + 'renamed_from = ["lamp"]', "renamed"),
        (FORK, FORK.replace("mood", "air").replace("air]", 'air]\nrenamed_from = ["mood"]'), "renamed"),
    ],
)
def test_what_breaks_nothing(releases, old, new, change):
    report = cli_json("diff", *releases(old, new))
    assert [each["change"] for each in report["changes"] if each["kind"] != "mod"] == [change]


def test_a_zip_and_its_folder_are_the_same(here):
    write_mod(here, "a", LAMP)
    cli("pack", "a", "-o", "a.zip")
    assert cli("diff", "a.zip", "a", "--mods", "a").stdout == "Nothing changes for players.\n"


def test_a_change_under_the_same_version_is_a_warning(here):
    report = cli_json("diff", write_mod(here / "old", "a"), write_mod(here / "new", "a", LAMP))
    assert [found["code"] for found in report["diagnostics"]] == ["version-not-raised"]
    assert "is still 1.0.0" in cli("diff", "old", "new", "--strict", status=1).stdout


def test_a_new_mod_id_is_one_break(here):
    report = cli_json("diff", write_mod(here, "a", LAMP + GRIT), write_mod(here, "b", LAMP + GRIT), status=1)
    assert [found["message"] for found in report["diagnostics"]] == ["the new release has no mod `a`"]


def test_a_release_that_does_not_load_is_refused(releases):
    assert "vision-too-wide" in cli("diff", *releases(LAMP, TOO_WIDE), status=1).stderr


def test_two_releases_of_base(here):
    old = modwright.bundled_mods() / "base"
    manifest = shutil.copytree(old, here / "base") / "mod.toml"
    manifest.write_text(
        manifest.read_text("utf-8").replace("tree_structure = 1", "tree_structure = 2"), "utf-8"
    )
    assert "discards every saved talent tree" in cli("diff", old, "base", status=1).stdout


def test_a_kind_without_wording_is_shown_by_path(here):
    old = modwright.bundled_mods() / "barrow_loot"
    new = shutil.copytree(old, here / "new")
    name, loot = next(iter(modwright.load([old]).all("treasure_class").items()))
    (new / "more.toml").write_text(patch("treasure_class", name, 'add = { "entries.0.weight" = 7 }'), "utf-8")
    weight = loot.entries[0].weight
    assert f"entries.0.weight: {weight} → {weight + 7}" in cli("diff", old, new).stdout


def test_every_key_of_a_talent_and_unlock_counter_has_a_players_wording():
    effects = modwright.load().vocabulary.effects
    keys = [name for name, kind in effects.items() if {"stat", "rule", "fork"} & set(kind.used_in)]
    assert keys and all(talent_words.text(f"effects.{key}").render() for key in keys)
    assert all(messages.text(f"counters.{name}", count=1).render() for name in UNLOCK_COUNTERS)


def test_counters_modifiers_limits_and_tags_are_told_too(releases):
    old = LAMP + 'modifiers = [{ stat = "glimmer_tiles", add = 2 }]\n'
    new = old.replace("add = 2", "add = 3").replace("every = 2", 'limit = { count = 1, per = "level" }')
    report = cli_json("diff", *releases(old, new + 'tags = ["bright"]'))
    said = "\n".join(detail["text"] for detail in report["changes"][1]["details"])
    assert re.search(r"\+2 glimmering tiles.* → .*\+3 glimmering tiles", said) and '"bright"' in said
    assert re.search("second time.* → .*level", said)


def test_a_table_that_changes_no_entry_is_still_named(here):
    for folder in ("old", "new"):
        mod = write_mod(here / folder, "a", manifest='[[import]]\nloader = "d2-tables"\npath = "excel"')
        shutil.copytree(REPOSITORY / "plugins/modwright_diablo2/samples/excel", mod / "excel")
    with (mod / "excel" / "Gems.txt").open("ab") as table:
        table.write(b"\r\n")
    assert "the imported table excel/Gems.txt differs" in cli("diff", "old", "new").stdout


def test_rows_of_lists_that_differ_in_length_are_matched_by_value(releases):
    chest = "[item.ruby]\n[item.opal]\n[item.jade]\n[treasure_class.chest]\nentries = [{}]"
    ruby, opal, jade = (f'{{ item = "{name}", weight = 1 }}' for name in ("ruby", "opal", "jade"))
    report = cli_json("diff", *releases(chest.format(ruby), chest.format(f"{opal}, {ruby}, {jade}")))
    texts = [detail["text"] for detail in report["changes"][-1]["details"]]
    assert [re.fullmatch(r'entries added: \{ item = "a:(\w+)".*', text)[1] for text in texts] == [
        "opal",
        "jade",
    ]


@pytest.mark.parametrize(("desc", "fields"), [("", ["id"]), ('desc = "Red."', ["id", "desc"])])
def test_an_id_is_not_reported_as_the_text_of_an_entry_that_has_none(here, desc, fields):
    write_mod(here / "old", "a", '[item.ruby]\nname = "Gem"')
    write_mod(here / "new", "a", f'[item.garnet]\nname = "Gem"\nrenamed_from = ["ruby"]\n{desc}')
    [change] = cli_json("diff", "old", "new")["changes"]
    assert [detail["field"] for detail in change["details"]] == fields
    assert not any("ruby" in detail["text"] for detail in change["details"][1:])
