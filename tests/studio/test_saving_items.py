"""What the item form writes to disk."""

import copy
import errno
import os
import re
import shutil
import tomllib

import pytest

import modwright
from kit import cli, cli_json, tidy, write_mod

FLASK = tidy("""
    # My items. 我的道具

    [treasure.flask]   # the first
    name  =  'Flask'
    tier = "common"
    unlock = { keystones = 1_0 }  # cheap

    # It starts late.
    [[treasure.flask.rules]]
    on = "round_start"
    when = [
      # not too early
      { fact = "round", op = ">=", value = 5 },
    ]
    do = [{effect="grant_ap", amount=1}]

    # About the jar.
    [treasure.jar]
    tier = "rare"
    unlock.keystones = 99
    params = { rap_transfer_mult = 300 }
    # The end.
""")
REFRESH = {"on": "shop_entered", "do": [{"effect": "grant_refresh", "amount": 1}]}


def draft_of(running, item, into, change):
    opened = running.call("treasures/preview", draft={"item": item, "into": into})["current"]
    value = copy.deepcopy(opened)
    change(value)
    return {"item": item, "into": into, "opened": opened, "value": value}


def save(running, item, into, change):
    return running.call("treasures/save", draft=draft_of(running, item, into, change))


def priced(keystones):
    return lambda item: item["unlock"].update(keystones=keystones)


def text(path):
    return path.read_text(encoding="utf-8")


def loaded(folder, item):
    return cli_json("show", "treasure", item, "--mods", folder)


@pytest.mark.parametrize(
    "saved_as",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n", 5).encode(),
        lambda text: text.rstrip().encode(),
    ],
    ids=["plain", "notepad", "mixed endings", "no final newline"],
)
def test_only_the_changed_token_differs(serve, tmp_path, saved_as):
    mod = write_mod(tmp_path, "mine", files={"items.toml": saved_as(FLASK)})
    save(serve(mods=mod), "mine:flask", "mine", lambda item: item["rules"][0]["when"][0].update(value=6))
    assert (mod / "items.toml").read_bytes() == saved_as(FLASK.replace("value = 5", "value = 6"))


def test_new_keys_and_rules_stay_above_the_next_items_comment(serve, tmp_path):
    mod = write_mod(tmp_path, "mine", FLASK)
    running = serve(mods=mod)
    save(running, "mine:flask", "mine", lambda item: item["rules"].append(REFRESH))
    save(running, "mine:jar", "mine", lambda item: item.update(name="罐"))
    rule = '[[treasure.flask.rules]]\non = "shop_entered"\ndo = [{ effect = "grant_refresh", amount = 1 }]\n'
    expected = FLASK.replace("# About", f"{rule}\n# About").replace("# The end", 'name = "罐"\n# The end')
    assert text(mod / "items.toml") == expected


def test_a_new_item_joins_the_file_that_has_the_others(serve, tmp_path):
    mod = write_mod(tmp_path, "mine", FLASK)
    value = {"rules": [REFRESH], "tier": "rare", "unlock": {"keystones": 5}, "name": 'A "b" \\ \x7f'}
    running = serve(mods=mod)
    running.call("treasures/save", draft={"new_id": "coin", "into": "mine", "value": value})
    assert text(mod / "items.toml").startswith(FLASK + "\n[treasure.coin]\nname = ")
    assert loaded(mod, "mine:coin").items() >= value.items()
    for name, why in [("coin", "already has"), ("Coin 2", "cannot be an id"), ("", "Give it an id")]:
        assert why in running.refusal(
            "treasures/save", draft={"new_id": name, "into": "mine", "value": value}
        )


def test_anothers_item_gets_one_patch_which_goes_when_it_is_undone(serve, tmp_path):
    mod = write_mod(tmp_path, "mine", files={"patches.toml": "# Prices\n"})
    running = serve(mods=mod)
    save(running, "base:trial_pick", "mine", priced(4))
    save(running, "base:trial_pick", "mine", lambda item: item["rules"][0].update(every=9))
    patch = {"kind": "treasure", "id": "base:trial_pick", "set": {"unlock.keystones": 4, "rules.0.every": 9}}
    assert tomllib.loads(text(mod / "patches.toml")) == {"patch": [patch]}
    save(
        running, "base:trial_pick", "mine", lambda item: (priced(10)(item), item["rules"][0].update(every=8))
    )
    assert text(mod / "patches.toml").strip() == "# Prices"


def test_a_patch_written_by_its_author_is_left_alone(serve, tmp_path):
    theirs = '[[patch]]\nkind = "treasure"\nid = "trial_pick"\nadd = { "unlock.keystones" = 2 }  # dearer\n'
    mod = write_mod(tmp_path, "mine", theirs)
    save(serve(mods=mod), "base:trial_pick", "mine", priced(30))
    assert text(mod / "items.toml").startswith(theirs)
    assert loaded(mod, "base:trial_pick")["unlock"] == {"keystones": 30}


def test_patching_a_stranger_declares_it_and_leaves_its_files(serve, tmp_path):
    mine, zed = write_mod(tmp_path, "mine"), write_mod(tmp_path, "zed", FLASK)
    assert save(serve(mods=tmp_path), "zed:jar", "mine", priced(7))["files"] == ["mod.toml", "patches.toml"]
    assert tomllib.loads(text(mine / "mod.toml"))["depends"] == {"zed": "*"}
    assert text(zed / "items.toml") == FLASK
    assert loaded(tmp_path, "zed:jar")["unlock"] == {"keystones": 7}


def test_a_patch_to_a_dependents_item_is_refused_as_a_cycle(serve, tmp_path):
    write_mod(tmp_path, "mine")
    write_mod(tmp_path, "zed", FLASK, '[depends]\nmine = "*"')
    answer = serve(mods=tmp_path).call(
        "treasures/preview", status=422, draft={"item": "zed:jar", "into": "mine"}
    )
    assert [found["code"] for found in answer["diagnostics"]] == ["cycle"]


def test_a_later_mods_arithmetic_is_not_written_into_the_item(serve, tmp_path):
    mine = write_mod(tmp_path, "mine", FLASK)
    patch = '[[patch]]\nkind = "treasure"\nid = "mine:jar"\nadd = { "unlock.keystones" = 100 }'
    write_mod(tmp_path, "later", patch, '[depends]\nmine = "*"')
    running = serve(mods=tmp_path)
    draft = draft_of(running, "mine:jar", "mine", priced(50))
    assert draft["opened"]["unlock"] == {"keystones": 99}
    preview = running.call("treasures/preview", draft=draft)
    assert preview["changed_later"]
    assert preview["card"]["value"]["unlock"] == {"keystones": 150}
    running.call("treasures/save", draft=draft)
    assert text(mine / "items.toml") == FLASK.replace("= 99", "= 50")


def test_a_child_writes_only_what_differs_and_unsets_what_it_drops(serve, tmp_path):
    child = '[treasure.child]\nextends = "base:sky_eye"\ntier = "fine"\n'
    mod = write_mod(tmp_path, "mine", child)
    running = serve(mods=mod)
    save(running, "mine:child", "mine", lambda item: item["target"].update(width=2))
    assert text(mod / "items.toml") == child + "target = { width = 2 }\n"
    save(running, "mine:child", "mine", lambda item: item.pop("desc"))
    assert tomllib.loads(text(mod / "patches.toml"))["patch"][0]["unset"] == ["desc"]
    shown = loaded(mod, "mine:child")
    assert shown["desc"] == shown["made_desc"]


def test_a_stale_draft_keeps_newer_text(serve, tmp_path):
    mod = write_mod(tmp_path, "mine", FLASK)
    running = serve(mods=mod)
    draft = draft_of(running, "mine:jar", "mine", priced(50))
    (mod / "items.toml").write_text(FLASK.replace("= 99", "= 77"), encoding="utf-8")
    assert "`unlock`" in running.refusal("treasures/save", draft=draft)
    (mod / "items.toml").write_text(FLASK.replace("= 300", "= 250"), encoding="utf-8")
    running.call("treasures/save", draft=draft)
    assert text(mod / "items.toml") == FLASK.replace("= 300", "= 250").replace("= 99", "= 50")


def test_a_red_line_is_never_saved_and_names_its_field(serve, tmp_path):
    mod = write_mod(tmp_path, "mine")
    running = serve(mods=mod)
    draft = draft_of(running, "base:sky_eye", "mine", lambda item: item["target"].update(height=4))
    preview = running.call("treasures/preview", draft=draft)
    assert ([d["code"] for d in preview["diagnostics"]], preview["fields"]) == (
        ["vision-too-wide"],
        ["target.height"],
    )
    running.refusal("treasures/save", draft=draft)
    assert [path.name for path in mod.iterdir()] == ["mod.toml"]


@pytest.mark.parametrize("odd", [None, "x", 10**30, 1.5, [None], {"": None}, "\ud800"], ids=ascii)
def test_a_value_of_any_shape_gets_a_verdict(serve, tmp_path, odd):
    running = serve(mods=write_mod(tmp_path, "mine", FLASK))
    draft = draft_of(running, "mine:flask", "mine", lambda item: item.update(rules=[odd]))
    assert running.call("treasures/preview", draft=draft)["diagnostics"][0]["severity"] == "error"


def test_anothers_broken_mod_does_not_stop_a_save(serve, tmp_path):
    write_mod(tmp_path, "broken", "[treasure")
    mine = write_mod(tmp_path, "mine")
    save(serve(mods=tmp_path), "base:sky_eye", "mine", lambda item: item.update(unlock={"keystones": 80}))
    assert loaded(mine, "base:sky_eye")["unlock"] == {"keystones": 80}


@pytest.mark.parametrize("into", ["lantern_pack", "mine"])
def test_every_example_item_can_be_reshaped(serve, tmp_path, into):
    shutil.copytree(modwright.bundled_mods() / "lantern_pack", tmp_path / "lantern_pack")
    write_mod(tmp_path, "mine")
    files = list((tmp_path / "lantern_pack").glob("*.toml"))
    comments = [re.findall("#.*", text(file)) for file in files]
    running, wanted = serve(mods=tmp_path), {}
    for number, item in enumerate(running.call("treasures/catalogue")["items"]):
        if item["mod"] == "lantern_pack":
            rule = {**REFRESH, "when": [{"fact": "level", "op": "==", "value": number}]}
            value = item["value"]
            wanted[item["id"]] = {
                **value,
                "unlock": {"keystones": 3},
                "rules": [rule, *value.get("rules", [])],
            }
            save(running, item["id"], into, lambda form, item=item: form.update(wanted[item["id"]]))
    content = modwright.load(tmp_path)
    assert {name: content.find("treasure", name).as_written() for name in wanted} == wanted
    assert [re.findall("#.*", text(file)) for file in files] == comments
    cli("check", tmp_path)


def test_a_translation_goes_where_the_mod_keeps_that_language(serve, tmp_path):
    chinese = '# 译文\r\n[treasure."mine:jar"]\r\nname = "罐"  # 暂定\r\n'
    mod = write_mod(tmp_path, "mine", FLASK, files={"Locale/zh_cn.toml": chinese.encode("utf-8-sig")})
    running = serve(mods=mod)
    draft = draft_of(
        running, "mine:jar", "mine", lambda item: item.update({"name@zh-CN": "瓮", "desc@en": "Big"})
    )
    assert draft["opened"]["name@zh-CN"] == "罐"
    assert running.call("treasures/save", draft=draft)["files"] == ["locale/en.toml", "Locale/zh_cn.toml"]
    assert (mod / "Locale/zh_cn.toml").read_bytes() == chinese.replace("罐", "瓮").encode("utf-8-sig")
    assert text(mod / "locale/en.toml") == '[treasure.jar]\ndesc = "Big"\n'
    assert text(mod / "items.toml") == FLASK

    save(running, "base:sky_eye", "mine", lambda item: item.update({"name@en": "Owl"}))
    save(running, "mine:jar", "mine", lambda item: item.pop("desc@en"))
    assert text(mod / "locale/en.toml") == '[treasure."base:sky_eye"]\nname = "Owl"\n'
    assert not (mod / "patches.toml").exists()


@pytest.mark.parametrize("opened", [".", "mod.toml", "../../我的 模组/"])
def test_a_mod_opened_by_a_relative_path_is_saved_into(serve, tmp_path, monkeypatch, opened):
    mod = write_mod(tmp_path / "我的 模组", "mine", FLASK, files={"locale/en/jars.toml": ""})
    monkeypatch.chdir(mod)
    saved = save(
        serve(mods=opened), "mine:jar", "mine", lambda item: item.update({"name": "瓮", "name@en": "Urn"})
    )
    assert saved["files"] == ["items.toml", "locale/en/jars.toml"]
    assert modwright.load(mod).text("treasure", "mine:jar", lang="en") == "Urn"


def deletion(running, item):
    return draft_of(running, item, "mine", dict.clear) | {"delete": True}


def test_deleting_an_item_takes_its_patches_and_translations_and_nothing_else(serve, tmp_path):
    patch = '[[patch]]\nkind = "treasure"\nid = "{}"\nadd = {{ "unlock.keystones" = 2 }}\n'.format
    files = {
        "prices.toml": "\n".join(map(patch, ["flask", "jar", "mine:flask"])),
        "locale/zh-CN.toml": '[treasure.jar]\nname = "罐"\n\n[treasure.flask]\nname = "瓶"\ndesc = "小"\n',
    }
    mod = write_mod(tmp_path, "mine", FLASK, files=files)
    running = serve(mods=mod)
    saved = running.call("treasures/save", draft=deletion(running, "mine:flask"))
    assert saved["files"] == ["locale/zh-CN.toml", "prices.toml", "items.toml"]
    assert text(mod / "items.toml") == "# My items. 我的道具\n\n" + FLASK[FLASK.index("# About") :]
    assert text(mod / "prices.toml") == patch("jar")
    assert text(mod / "locale/zh-CN.toml") == '[treasure.jar]\nname = "罐"\n'

    running.call("treasures/save", draft=deletion(running, "base:sky_eye"))
    assert text(mod / "patches.toml") == '[[patch]]\nkind = "treasure"\nid = "base:sky_eye"\ndisable = true\n'
    cli("check", "--strict", mod)


def test_an_item_that_is_extended_or_has_changed_is_not_deleted(serve, tmp_path):
    written = FLASK + '[treasure.urn]\nextends = "jar"\ntier = "legendary"\n'
    mod = write_mod(tmp_path, "mine", written)
    running = serve(mods=mod)
    assert "jar" in running.refusal("treasures/save", draft=deletion(running, "mine:jar"))
    draft = deletion(running, "mine:flask")
    (mod / "items.toml").write_text(written := written.replace("'Flask'", "'Vial'"), encoding="utf-8")
    assert "`name`" in running.refusal("treasures/save", draft=draft)
    assert text(mod / "items.toml") == written


@pytest.mark.parametrize("trouble", ["No space left", "changed just now"])
def test_trouble_with_the_last_file_of_a_save_leaves_them_all(serve, tmp_path, monkeypatch, trouble):
    mod = write_mod(tmp_path, "mine", FLASK, files={"locale/en.toml": ""})
    running, written = serve(mods=mod), []
    draft = draft_of(running, "mine:jar", "mine", lambda item: item.update({"name": "瓮", "name@en": "Urn"}))

    def fsync(_):
        written.append(_)
        if len(written) == 2 and trouble == "No space left":
            raise OSError(errno.ENOSPC, "No space left on device")
        if len(written) == 1 and trouble != "No space left":
            (mod / "locale/en.toml").write_text("# Theirs\n", encoding="utf-8")

    monkeypatch.setattr(os, "fsync", fsync)
    assert trouble in running.refusal("treasures/save", draft=draft)
    files = {path.name: text(path) for path in mod.rglob("*") if path.is_file() and path.name != "mod.toml"}
    assert files == {"items.toml": FLASK, "en.toml": "" if trouble == "No space left" else "# Theirs\n"}
    running.call("treasures/save", draft=draft)
    assert modwright.load(mod).text("treasure", "mine:jar", lang="en") == "Urn"


TWO_RULES = tidy("""
    [treasure.flask]
    unlock = { keystones = 10 }
    tier = "legendary"

    # It saves.
    [treasure.flask.params]
    rap_transfer_mult = 150

    # It starts late.
    [[treasure.flask.rules]]
    on = "round_start"
    when = [{ fact = "round", op = ">=", value = 5 }]
    do = [{ effect = "grant_ap", amount = 1 }]

    # It haggles.
    [[treasure.flask.rules]]
    on = "shop_entered"
    do = [{ effect = "grant_refresh", amount = 1 }]

    # About the urn.
    [treasure.urn]
    extends = "jar"
    tier = "legendary"
    params = { rap_transfer_mult = 300, dig_range_bonus = 1 }

    # About the jar.
    [treasure.jar]
    tier = "rare"
    unlock.keystones = 99
    params = { rap_transfer_mult = 300 }
""")


def without(first, last):
    return TWO_RULES[: TWO_RULES.index(first)] + TWO_RULES[TWO_RULES.index(last) :]


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda item: item["rules"].pop(0), without("# It starts", "# It haggles")),
        (lambda item: item["rules"].pop(1), without("# It haggles", "# About the urn")),
        (lambda item: item.pop("params"), without("# It saves", "# It starts")),
        (lambda item: item.update(name="瓶"), TWO_RULES.replace('ary"\n', 'ary"\nname = "瓶"\n', 1)),
        (lambda item: item["rules"][0].update(every=2), TWO_RULES.replace("1 }]\n", "1 }]\nevery = 2\n", 1)),
    ],
    ids=["first rule", "last rule", "sub-table", "new key", "new key in a rule"],
)
def test_each_comment_stays_with_what_it_is_about(serve, tmp_path, change, expected):
    mod = write_mod(tmp_path, "mine", TWO_RULES)
    draft = draft_of(running := serve(mods=mod), "mine:flask", "mine", change)
    running.call("treasures/save", draft=draft)
    assert text(mod / "items.toml") == expected


def test_a_deleted_item_takes_its_own_comment(serve, tmp_path):
    mod = write_mod(tmp_path, "mine", TWO_RULES)
    running = serve(mods=mod)
    running.call("treasures/save", draft=deletion(running, "mine:urn"))
    assert text(mod / "items.toml") == without("# About the urn", "# About the jar")


def test_a_new_item_with_a_base_items_id_leaves_what_the_mod_says_of_that_item(serve, tmp_path):
    items = '[treasure.owl]\nextends = "sky_eye"\ntier = "fine"\n\n'
    items += '[[patch]]\nkind = "treasure"\nid = "sky_eye"\nset = { unlock = { keystones = 77 } }\n'
    chinese = '# 本体的\n[treasure.sky_eye]\nname = "鹰眼"\n'
    mod = write_mod(tmp_path, "mine", items, files={"locale/zh-CN.toml": chinese})
    owl = loaded(mod, "mine:owl")
    value = {"rules": [REFRESH], "tier": "rare", "unlock": {"keystones": 5}, "name@zh-CN": "新眼"}
    serve(mods=mod).call("treasures/save", draft={"new_id": "sky_eye", "into": "mine", "value": value})
    content = modwright.load(mod, lang="zh-CN")
    assert [content.text("treasure", f"{owner}:sky_eye") for owner in ("base", "mine")] == ["鹰眼", "新眼"]
    assert loaded(mod, "base:sky_eye")["unlock"] == {"keystones": 77}
    assert loaded(mod, "mine:sky_eye")["unlock"] == {"keystones": 5}
    assert loaded(mod, "mine:owl") == owl


def test_a_new_item_with_a_base_items_id_leaves_the_scenarios_about_that_item(serve, tmp_path):
    scenario = tidy("""
        [scenario.once]
        desc = "incense_stick works once"
        loadout = ["incense_stick"]
        board = ["@ . * .", ". . . *"]
        steps = ["dig b1", { do = "use incense_stick c1", expect = { charges = { "incense_stick" = 0 } } }]
    """)
    mod = write_mod(tmp_path, "mine", files={"tests/a.toml": scenario})
    value = {"rules": [REFRESH], "tier": "rare", "unlock": {"keystones": 5}}
    serve(mods=mod).call("treasures/save", draft={"new_id": "incense_stick", "into": "mine", "value": value})
    assert text(mod / "tests/a.toml") == re.sub("incense_stick(?! works)", "base:incense_stick", scenario)
    cli("test", mod)


def test_deleting_an_item_does_not_hand_its_children_to_bases_namesake(serve, tmp_path):
    written = FLASK.replace("jar", "sky_eye") + '[treasure.urn]\nextends = "sky_eye"\ntier = "legendary"\n'
    mod = write_mod(tmp_path, "mine", written)
    running = serve(mods=mod)
    assert "mine:urn" in running.refusal("treasures/save", draft=deletion(running, "mine:sky_eye"))
    assert text(mod / "items.toml") == written


def test_a_delete_takes_the_scenarios_and_old_translations_of_its_item(serve, tmp_path):
    scenario = '[scenario.{0}]\nloadout = ["{0}"]\nsteps = []\n'.format
    files = {
        "tests/items.toml": f"{scenario('mine:flask').replace('.mine:', '.')}\n{scenario('jar')}",
        "locale/zh-CN.toml": '[treasure.vial]\nname = "瓶"\n',
    }
    renamed = FLASK.replace("# the first\n", '# the first\nrenamed_from = ["vial"]\n')
    mod = write_mod(tmp_path, "mine", renamed, files=files)
    running = serve(mods=mod)
    running.call("treasures/save", draft=deletion(running, "mine:flask"))
    assert text(mod / "tests/items.toml") == scenario("jar")
    assert text(mod / "locale/zh-CN.toml") == ""


def test_an_item_that_a_broken_mod_extends_is_not_deleted(serve, tmp_path):
    mod = write_mod(tmp_path, "mine", FLASK)
    child = '[treasure.urn]\nextends = "mine:jar"\n[treasure.typo]\ntier = 3\n'
    write_mod(tmp_path, "theirs", child, '[depends]\nmine = "*"')
    running = serve(mods=tmp_path)
    assert "mine:jar" in running.refusal("treasures/save", draft=deletion(running, "mine:jar"))
    assert text(mod / "items.toml") == FLASK


def test_a_patches_file_that_is_left_empty_goes(serve, tmp_path):
    mod = write_mod(tmp_path, "mine")
    running = serve(mods=mod)
    save(running, "base:trial_pick", "mine", priced(4))
    save(running, "base:trial_pick", "mine", priced(10))
    assert [path.name for path in mod.iterdir()] == ["mod.toml"]
