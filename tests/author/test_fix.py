import random
import re
import zipfile

import pytest

from author_kit import LAMP, TOO_WIDE
from game_kit import write_base
from kit import cli, cli_json, patch, tidy, write_mod

FAULTY = tidy("""
    # 我的宝物
    [Treasure.lamp]   # the first
    name = "灯"
      teir   =  'Common'    # keep me
    unlock = {keystones="10"}

    [[Treasure.lamp.Rules]]
    on = "Round-Start"
    when = [
      { fact = "round", op = "=", value = 7.0 },  # late
    ]
    do = [{ effect = "grant_ap", amuont = 1 }]

    [[Treasure.lamp.Rules]]
    on = "hazard_hit"
    do = [{ effect = "grant_ap", amount = 1 }]
""")
MENDED = tidy("""
    # 我的宝物
    [treasure.lamp]   # the first
    name = "灯"
      tier   =  'common'    # keep me
    unlock = {keystones=10}

    [[treasure.lamp.rules]]
    on = "round_start"
    when = [
      { fact = "round", op = "==", value = 7 },  # late
    ]
    do = [{ effect = "grant_ap", amount = 1 }]

    [[treasure.lamp.rules]]
    on = "hazard_hit"
    do = [{ effect = "grant_ap", amount = 1 }]
""")


@pytest.mark.parametrize(("encoding", "ending"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_only_the_faults_change(here, encoding, ending):
    mod = write_mod(here, "a", files={"items.toml": FAULTY.replace("\n", ending).encode(encoding)})
    assert "--fix can fix" in cli("check", "a", status=1).stdout
    assert "Fixed a/items.toml:4: teir -> tier" in cli("check", "a", "--fix").stdout
    assert (mod / "items.toml").read_bytes() == MENDED.replace("\n", ending).encode(encoding)
    assert cli_json("check", "a", "--fix")["fixed"] == []


def test_a_patch_is_fixed_in_the_patch(here):
    text = '[[patch]]\nkind = "treasure"\nid = "trial_pick"\n'
    text += 'set = {{ "charges.{}" = "level", "charges.count" = {} }}\n'
    mod = write_mod(here, "a", text.format("Per", '"9"'))
    cli("check", "a", "--fix")
    assert (mod / "items.toml").read_text("utf-8") == text.format("per", 9)


@pytest.mark.parametrize(
    "content",
    [TOO_WIDE, LAMP.replace("hazard_hit", "hazard"), LAMP + 'Tier = "fine"\n', LAMP.replace("2,", "2.5,")],
    ids=["red line", "a guess", "key taken", "fraction"],
)
def test_what_is_not_certain_is_left(here, content):
    mod = write_mod(here, "a", content)
    assert cli_json("check", "a", "--fix", status=1)["fixed"] == []
    assert (mod / "items.toml").read_text("utf-8") == content


def test_two_misspellings_of_one_key_do_not_become_a_duplicate(here):
    write_mod(here, "a", LAMP.replace("tier", "Tier") + 'TIER = "fine"\n')
    report = cli_json("check", "a", "--fix", status=1)
    assert [d["code"] for d in report["diagnostics"]] == ["unknown-key"]


def test_dependencies_and_zips_are_not_touched(here):
    dependency = write_mod(here, "dep", FAULTY)
    write_mod(here, "mine")
    with zipfile.ZipFile("z.zip", "w") as archive:
        archive.writestr("mod.toml", 'id = "z"\nversion = "1"')
        archive.writestr("items.toml", FAULTY)
    assert cli_json("check", "mine", "z.zip", "--mods", "dep", "--fix", status=1)["fixed"] == []
    assert (dependency / "items.toml").read_text("utf-8") == FAULTY


def test_a_dry_run_lists_every_fix_and_writes_nothing(here):
    mod = write_mod(here, "a", FAULTY)
    planned = cli_json("check", "a", "--fix", "--dry-run", status=1)["fixed"]
    assert (mod / "items.toml").read_text("utf-8") == FAULTY
    assert planned == cli_json("check", "a", "--fix")["fixed"] != []
    cli("check", "a", "--dry-run", status=2)


def test_a_full_disk_leaves_each_file_whole_and_says_which_were_fixed(here, full_disk):
    mod = write_mod(here, "a", FAULTY, files={"more.toml": "[Fork_group.mood]"})
    with full_disk(after=1):
        report = cli_json("check", "a", "--fix", status=1)
    assert {fix["file"] for fix in report["fixed"]} == {"a/items.toml"}
    assert "more.toml: No space left" in report["diagnostics"][-1]["message"]
    assert [(mod / name).read_text("utf-8") for name in ("items.toml", "more.toml")] == [
        MENDED,
        "[Fork_group.mood]",
    ]


def test_random_slips_of_letter_case_are_all_fixed(here):
    words = list(re.finditer(r"\b(tier|unlock|keystones|on|when|fact|op|value|do|round|amount)\b", MENDED))
    for word in random.Random(0).sample(words, 8):
        mod = write_mod(here, "a", MENDED[: word.start()] + word[0].upper() + MENDED[word.end() :])
        cli("check", "a", "--fix")
        assert (mod / "items.toml").read_text("utf-8") == MENDED


def test_a_lone_value_becomes_a_list(here):
    lone = MENDED.replace('[{ effect = "grant_ap", amount = 1 }]', '{ effect = "grant_ap", amount = 1 }')
    mod = write_mod(here, "a", lone, "author = '小林'  # me")
    cli("check", "a", "--fix")
    assert (mod / "items.toml").read_text("utf-8") == MENDED
    assert (mod / "mod.toml").read_text("utf-8").endswith("authors = ['小林']  # me")


@pytest.mark.parametrize(
    ("faulty", "fixed"),
    [
        ('"unlock.keystones" = "１０"', '"unlock.keystones" = 10'),
        ('"unlcok.keystones" = 10', '"unlock.keystones" = 10'),
        ('"parms.rap_transfer_mult" = 130', '"params.rap_transfer_mult" = 130'),
    ],
)
def test_what_is_offered_is_fixed(here, faulty, fixed):
    mod = write_mod(here, "a", patch("reserve_jar", f"set = {{ {faulty} }}"))
    assert "--fix can fix: 1." in cli("check", "a", status=1).stdout
    cli("check", "a", "--fix")
    assert (mod / "items.toml").read_text("utf-8") == patch("reserve_jar", f"set = {{ {fixed} }}")


def test_what_would_be_left_is_not_offered(here):
    write_mod(here, "dep", FAULTY)
    write_mod(here, "a", patch("reserve_jar", 'set = { "unlcok.keystones" = 5, "unlock.keystones" = 6 }'))
    assert "--fix" not in cli("check", "a", "--mods", "dep", status=1).stdout


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("name ＝ “灯，（亮）！”　＃ 备注：“好”", 'name = "灯，（亮）！" # 备注：“好”'),
        ('name＝"你好， “世界”！"', 'name="你好， “世界”！"'),
        ('name = "灯”', 'name = "灯"'),
        ("name = ”灯“\u200b", 'name = "灯"'),
        ("tags = 【‘a’，「b」、“c”】", """tags = ['a',"b","c"]"""),
        ("counters。n = ｛ max = １２ ｝", "counters.n = { max = 12 }"),
        ('desc ＝ """一，\n“二”。"""', 'desc = """一，\n“二”。"""'),
    ],
)
def test_chinese_punctuation_is_retyped_but_not_within_text(here, typed, meant):
    def saved(line):
        text = f"[relic.x]\n{line}\n"
        return text.replace("\n", "\r\n").encode("utf-8-sig")

    mod = write_mod(here, "a", files={"宝物.toml": saved(typed)})
    base = write_base(here)
    assert "--fix can fix" in cli("check", "a", "--base", base, status=1).stdout
    cli("check", "a", "--base", base, "--fix")
    assert (mod / "宝物.toml").read_bytes() == saved(meant)


@pytest.mark.parametrize(
    "line", ["name = “他说“好”的”", "name = “灯", "tier：“fine”", "x = 2²", "名称 = “灯”"]
)
def test_punctuation_is_left_where_retyping_gives_no_toml(here, line):
    mod = write_mod(here, "a", f"[treasure.x]\n{line}\n")
    assert cli_json("check", "a", "--fix", status=1)["fixed"] == []
    assert line in (mod / "items.toml").read_text("utf-8")


def test_a_manifest_is_retyped_and_the_faults_behind_it_are_fixed(here):
    mod = write_mod(here, "a", LAMP.replace("tier =", "teir ＝"))
    (mod / "mod.toml").write_text("id = “a”\nversion = “1.0”\n", "utf-8")
    cli("check", "a", "--fix")
    assert (mod / "items.toml").read_text("utf-8") == LAMP


@pytest.mark.parametrize("piece", ['"a”\\', '\\"""x"\n', "【"])
def test_a_long_run_of_loose_marks_is_given_up_at_once(here, piece):
    write_mod(here, "a", "x = ，" + piece * 200_000)
    assert cli_json("check", "a", "--fix", status=1)["fixed"] == []
