import pytest

from balance_kit import DUEL, ON_DUEL, disk_full, patch_mod
from kit import cli, cli_json, write_mod
from modwright_balance import Lab

pytestmark = pytest.mark.usefixtures("duel_installed")


def balance(*words, status=0):
    return cli("balance", *words, *ON_DUEL, status=status)


def test_compare_needs_no_flag(tmp_path):
    mod = write_mod(tmp_path, "pack", '[charm.axe]\nname = "Axe"\nattack = 2')
    said = balance("compare", mod).stdout
    line = next(line for line in said.splitlines() if line.startswith("Axe (new)"))
    assert " to +" in line and line.endswith("makes the game easier")
    assert "1000 seeds" in said and "is a proxy" in said


@pytest.mark.parametrize("command", ["compare", "sweep", "tune", "skill", "explore", "check"])
def test_each_command_prints_text_and_json_and_saves_a_page(command, tmp_path):
    assert "代理指标" in balance(command, "--seeds", 8, "--lang", "zh-CN").stdout
    data = cli_json("balance", command, "--seeds", 8, "--html", tmp_path / "a.html", *ON_DUEL)
    assert (data["ok"], data["study"], data["game"], data["seeds"]) == (True, command, "duel", 8)
    assert "<svg" in (tmp_path / "a.html").read_text("utf-8")


def test_exit_codes(tmp_path):
    mod = patch_mod(tmp_path, "fighter", "ogre", "attack", 9)
    assert (
        "FAILED: 1 fail"
        in balance("check", "--mods", mod, "--only", "win-rate", "--seeds", 64, status=1).stdout
    )
    balance("check", "--mods", mod, "--only", "win-rate", "--seeds", 64, "--band", "0", "10%")
    assert "out of range" in balance("tune", "--to", 20, "--seeds", 8, status=1).stdout


@pytest.mark.parametrize(
    ("words", "status", "said"),
    [
        ("compare --id amulat", 1, "base:amulet"),
        ("compare --bot carefull", 1, "no bot `carefull`"),
        ("compare --game delve", 1, "no game `delve`"),
        ("compare --metric turn", 1, "no field `turn`"),
        ("compare --with high_guard --with low_guard", 1, "cannot take"),
        ("compare --html nowhere/a.html", 1, "no folder nowhere"),
        ("compare --margin lots", 2, "not a percentage"),
        ("compare --margin nan", 2, "not a percentage"),
        ("compare --seeds 0", 2, "--seeds"),
        ("compare --seeds 100001", 2, "100000"),
        ("sweep --steps 99 --seeds 30000", 1, "at most 5050 seeds"),
        ("check nowhere", 1, "path-not-found"),
        ("sweep my_mod", 2, "Mods go after --mods"),
        ("compare --scheduler x", 2, "exclude each other"),
        ("sweep fighter ogre", 2, "KIND ID PATH"),
        ("sweep fighter orge health", 1, "ogre"),
        ("sweep fighter ogre helth", 1, "`health`"),
        ("sweep charm amulet name", 1, "not a number"),
        ("sweep fighter ogre health --from 9 --to 3", 1, "the first must be the lower"),
        ("sweep fighter ogre health --from -9 --to -3", 1, "does not load"),
        ("sweep charm clover luck", 1, "cannot be measured"),
        ("tune --win-rate 0.5", 2, "such as 50"),
        ("check --band 70 30", 2, "lower rate first"),
        ("check --playtest-limit guarding", 2, "NAME=PERCENT"),
        ("check --playtest-limit guard=3", 1, "`guarding`"),
    ],
)
def test_mistakes_are_explained(words, status, said):
    result = balance(*words.split(), status=status)
    assert said in result.stderr and "plugin-failed" not in result.stderr


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('[policy.a]\nsequence = ["strik"]', "no action `strik`"),
        (
            '[policy.a]\nrules = [{ when = [{ fact = "dice", op = "<", value = 1 }], do = "guard" }]',
            "cannot see `dice`",
        ),
        ('[policy.a]\nsequence = ["guard"]\ndefault = "guard"', "needs either"),
        ("[policy.a]\nsequense = []", "`sequence`"),
        ("[policy", "syntax-error"),
    ],
)
def test_a_faulty_policy_file_is_explained(tmp_path, text, said):
    (tmp_path / "p.toml").write_text(text, "utf-8")
    result = balance("explore", "--policies", tmp_path / "p.toml", status=1)
    assert said in result.stderr and "p.toml:" in result.stderr


def test_too_many_policies(tmp_path):
    (tmp_path / "p.toml").write_text("".join(f'policy.p{n}.default = "guard"\n' for n in range(101)), "utf-8")
    assert "more than 100 policies" in balance("explore", "--policies", tmp_path / "p.toml", status=1).stderr


def test_content_without_a_game():
    assert "no plugin offers a game" in cli("balance", "compare", "--no-base", status=1).stderr
    assert cli("check", "--base", DUEL / "base").exit_code == 0


def test_a_page_replaces_only_a_page(tmp_path):
    manifest = write_mod(tmp_path, "pack") / "mod.toml"
    assert "earlier output" in balance("compare", "--html", manifest, status=1).stderr
    assert manifest.read_text("utf-8").startswith("id = ")
    for _ in range(2):
        balance("compare", "--seeds", 2, "--html", tmp_path / "a.html", "--lang", "C")
    assert '<html lang="en">' in (tmp_path / "a.html").read_text("utf-8")


def test_a_mod_against_itself_gets_no_needless_advice(tmp_path):
    mod = patch_mod(tmp_path, "charm", "amulet", "health", 4)
    said = balance("compare", "--mods", mod, "--against", mod, "--seeds", 20).stdout
    assert "every run went the same way" in said and "--seeds" not in said and "--mods" not in said


def new_in(*words):
    data = cli_json("balance", "compare", *words, "--seeds", 2, *ON_DUEL)
    return {row["id"]: row["status"] for row in data["comparisons"] if row["id"]}, data["against"]


def test_mods_are_named_as_for_check(tmp_path, monkeypatch):
    library = write_mod(tmp_path / "all", "library", "[charm.club]\nattack = 1")
    mine = write_mod(tmp_path / "all", "mine", "[charm.axe]\nattack = 2", '[depends]\nlibrary = "*"')
    old = write_mod(tmp_path / "old", "mine", "[charm.axe]\nattack = 1", '[depends]\nlibrary = "*"')
    both, alone = {"library:club": "new", "mine:axe": "new"}, ({"mine:axe": "new"}, ["base", "library"])
    assert new_in(mine, library) == new_in("--mods", mine.parent) == (both, ["base"])
    assert new_in(mine, "--mods", library) == new_in(mine, "--mods", mine.parent) == alone
    assert new_in(library, "--mods", mine) == ({"library:club": "new"}, ["base"])
    assert new_in(mine, "--mods", library, "--against", old)[0] == {"mine:axe": "version"}
    monkeypatch.chdir(mine)
    assert new_in("--mods", library) == alone


def test_check_takes_a_mod(tmp_path):
    mod = write_mod(tmp_path, "pack", "[charm.axe]\nattack = 5")
    assert (
        "(`pack:axe`) dominates" in balance("check", mod, "--only", "tiers", "--seeds", 64, status=1).stdout
    )


def test_a_page_that_cannot_be_saved_loses_no_figure(tmp_path, monkeypatch):
    monkeypatch.setattr("os.fsync", disk_full)
    words = ("compare", "--seeds", 2, "--html", tmp_path / "a.html")
    data = cli_json("balance", *words, *ON_DUEL, status=1)
    assert not data["ok"] and data["comparisons"] and "No space" in data["diagnostics"][0]["message"]
    result = balance(*words, status=1)
    assert "The game as a whole" in result.stdout and "No space" in result.stderr
    assert not any(tmp_path.iterdir())


def test_a_lab_plays_with_the_players_list(tmp_path):
    write_mod(tmp_path / "mods", "tuned", manifest="setting.bonus = { range = [1, 2], default = 1 }")
    write_mod(tmp_path / "mods", "unwanted")
    file = tmp_path / "list.toml"
    file.write_text("mod.unwanted.enabled = false\nmod.tuned.settings.bonus = 2", "utf-8")
    with Lab(tmp_path / "mods", mod_list=file) as lab:
        mods = lab._subject.content.mods
    assert (list(mods), mods["tuned"].setting_values) == (["base", "tuned"], {"bonus": 2})
