import pytest

from balance_kit import DUEL, ON_DUEL, patch_mod
from kit import cli, cli_json, write_mod

pytestmark = pytest.mark.usefixtures("duel_installed")


def balance(*words, status=0):
    return cli("balance", *words, *ON_DUEL, status=status)


def test_compare_needs_no_flag_but_the_mods(tmp_path):
    mod = write_mod(tmp_path, "pack", '[charm.axe]\nname = "Axe"\nattack = 2')
    said = balance("compare", "--mods", mod).stdout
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
        ("compare amulat", 1, "base:amulet"),
        ("compare --bot carefull", 1, "no bot `carefull`"),
        ("compare --game delve", 1, "no game `delve`"),
        ("compare --metric turn", 1, "no field `turn`"),
        ("compare --with high_guard --with low_guard", 1, "cannot take"),
        ("compare --html nowhere/a.html", 1, "no folder nowhere"),
        ("compare --margin lots", 2, "not a percentage"),
        ("compare --margin nan", 2, "not a percentage"),
        ("compare --seeds 0", 2, "--seeds"),
        ("compare --scheduler x", 2, "exclude each other"),
        ("sweep fighter ogre", 2, "KIND ID PATH"),
        ("sweep fighter orge health", 1, "ogre"),
        ("sweep fighter ogre helth", 1, "`health`"),
        ("sweep charm amulet name", 1, "not a number"),
        ("sweep fighter ogre health --from 9 --to 3", 1, "--from must be below --to"),
        ("sweep fighter ogre health --from -9 --to -3", 1, "does not load"),
        ("sweep charm clover luck", 1, "cannot be measured"),
        ("tune --target 0.5", 2, "such as 50"),
        ("check --band 70 30", 2, "lower rate first"),
        ("check --limit guarding", 2, "NAME=PERCENT"),
        ("check --limit guard=3", 1, "`guarding`"),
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


def test_content_without_a_game():
    assert "no plugin offers a game" in cli("balance", "compare", "--no-base", status=1).stderr
    assert cli("check", "--base", DUEL / "base").exit_code == 0


def test_a_page_replaces_only_a_page(tmp_path):
    manifest = write_mod(tmp_path, "pack") / "mod.toml"
    assert "not an HTML page" in balance("compare", "--html", manifest, status=1).stderr
    assert manifest.read_text("utf-8").startswith("id = ")
    for _ in range(2):
        balance("compare", "--seeds", 2, "--html", tmp_path / "a.html", "--lang", "C")
    assert '<html lang="en">' in (tmp_path / "a.html").read_text("utf-8")


def test_a_mod_against_itself_gets_no_needless_advice(tmp_path):
    mod = patch_mod(tmp_path, "charm", "amulet", "health", 4)
    said = balance("compare", "--mods", mod, "--against", mod, "--seeds", 20).stdout
    assert "every run went the same way" in said and "--seeds" not in said and "--mods" not in said


def test_a_mod_given_in_place_of_an_id_is_sent_to_its_flag(tmp_path):
    assert "use --mods" in balance("compare", write_mod(tmp_path, "pack"), status=1).stderr
