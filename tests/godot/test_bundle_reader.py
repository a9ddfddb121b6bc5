"""The add-on reads what Python wrote, and answers anything else with an error value."""

import json
import re
import struct

import pytest

import modwright
from godot_kit import ROOT
from godot_plays import call
from kit import cli, diagnostics, item, only, patch, plugin, rule, rules, with_plugins, write_mod
from modwright import Category, EffectKind, Operator, Resource, Trigger
from modwright_author.bundle import bundle
from modwright_author.portable import python_only

CARAVAN = ROOT / "examples" / "caravan"
# A grey PNG of 3 by 2.
PICTURE = bytes.fromhex(
    "89504e470d0a1a0a0000000d4948445200000003000000020800000000b81f39c6000000"
    "0e49444154789c63686868600062000c080301c5a1b9860000000049454e44ae426082"
)


def test_entries_texts_and_icons(godot, conformance, tmp_path):
    lamp = item("lamp", 'icon = "lamp.png"\n' + rules(rule("hazard_hit", "grant_ap 1", every=2)))
    lamp += item("wick", 'icon = "wick.svg"\n' + rules(rule("flag_placed", "grant_ap 1", every=9)))
    outdated = patch("lantern_pack:packed_satchel", "set = { params = { rap_transfer_mult = 111 } }")
    files = {"lamp.png": PICTURE, "locale/fr.toml": '[treasure.lamp]\nname = "Lampe"\n'}
    files["wick.svg"] = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="4"/>'
    mods = [
        ROOT / "mods" / "lantern_pack",
        write_mod(tmp_path, "pack", lamp + outdated, '[depends]\nlantern_pack = "*"', files),
    ]
    output = tmp_path / "out" / "bundle.json"
    cli("build", *mods, "--portable", "-o", output, "--lock", tmp_path / "m.lock")
    content = modwright.load(mods)
    found = godot.script(conformance, "probe.gd", "entries", output, "en", "zh_CN", "zh_TW", "fr_CA", "de")
    # As text, so that 1.0 does not pass for 1.
    assert json.dumps(found["entries"], sort_keys=True) == json.dumps(
        bundle(content)["content"], sort_keys=True
    )
    assert found["ids"]["treasure"] == list(content.all("treasure"))
    assert [mod["id"] for mod in found["mods"]] == list(content.mods)
    assert [each for each in found["texts"] if each[4] != content.text(*each[:4])] == []
    assert ["treasure", "pack:lamp", "name", "fr_CA", "Lampe"] in found["texts"]
    assert found["icons"] == {"pack:lamp": [3, 2], "pack:wick": [8, 4]}
    (tmp_path / "out" / "bundle.assets" / "pack" / "lamp.png").write_bytes(PICTURE[:30])
    assert godot.script(conformance, "probe.gd", "entries", output)["icons"] == {"pack:wick": [8, 4]}


def test_a_missing_damaged_or_newer_bundle(godot, conformance, tmp_path):
    sound = bundle(modwright.load([]))
    text = json.dumps(sound, indent=1).encode()
    older = {key: value for key, value in sound.items() if key not in ("game", "rules", "text")}
    damaged = [b"", b"null", b"[]", text[:5000], b"\0" * 99, b"[" * 5000, json.dumps(older).encode(), PICTURE]
    files = {f"damaged{n}": data for n, data in enumerate(damaged)}
    files |= {"newer": b'{"format": 2}', "sound": b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n")}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    found = godot.script(
        conformance, "probe.gd", "errors", tmp_path, tmp_path / "none", *(tmp_path / n for n in files)
    )
    codes = ["bundle-missing"] * 2 + ["bundle-damaged"] * len(damaged) + ["bundle-newer"]
    assert found == [*([code] * 3 for code in codes), ["", "unknown-id", ""]]


@pytest.mark.parametrize(
    ("base", "mods", "rounds"),
    [(CARAVAN / "base", CARAVAN / "mods", 600), (True, ROOT / "mods" / "field_kit", 200)],
    ids=["caravan", "delve"],
)
def test_random_damage_never_stops_a_script(godot, conformance, tmp_path, base, mods, rounds):
    (tmp_path / "b.json").write_text(json.dumps(bundle(modwright.load([mods], base=base))), "utf-8")
    outcomes = godot.script(conformance, "fuzz.gd", tmp_path / "b.json", str(rounds))
    assert min(outcomes[code] for code in ("ok", "bundle-damaged", "state-damaged")) > rounds / 10


def test_content_that_needs_python_is_named_and_never_played(suite, tmp_path):
    terms = [
        Resource("acme:torch", Category.INFORMATION),
        Operator("acme:divides", lambda fact, value: fact % value == 0),
        EffectKind("acme:plain", ("acme:torch",)),
        EffectKind("acme:coded", ("acme:torch",), handler=lambda firing: []),
        EffectKind(
            "acme:key",
            ("acme:torch",),
            used_in=("fork",),
            trigger=Trigger("round_end"),
            handler=lambda firing: [],
        ),
    ]
    text = item("plain", rules(rule("round_end", "acme:plain"))) + item(
        "coded", rules(rule("round_end", "acme:coded"))
    )
    text += item("odd", rules(rule("hazard_hit", "acme:plain", when=["round acme:divides 2"])))
    text += patch("opening_stance", 'set = { a.effects = { "acme:key" = 1 } }', "talent")
    content = modwright.load(
        [write_mod(tmp_path, "pack", text)], plugins=with_plugins(plugin(register_terms=terms))
    )
    assert sorted(finding.message.render("en") for finding in python_only(content)) == [
        "`base:opening_stance` uses `acme:key`, which only Python can carry out",
        "`pack:coded` uses `acme:coded`, which only Python can carry out",
        "`pack:odd` uses `acme:divides`, which only Python can carry out",
    ]
    calls = [call("new", "kit"), call("start", ["pack:plain"], {}, None)]
    calls += [call("start", [name], {}, None, refused="needs-python") for name in ("pack:coded", "pack:odd")]
    calls.append(call("start", [], {"base:opening_stance": {"acme:key": 1}}, None, refused="needs-python"))
    suite.add("python", content, [*calls, call("loadout", result=["pack:plain"])])
    suite.play()


def test_every_picture_that_the_checker_allows_can_be_shown(godot, conformance, tmp_path):
    folder = tmp_path / "mods"
    mod = write_mod(
        folder, "art", files={"a.svg": '<svg xmlns="http://www.w3.org/2000/svg" width="3" height="2"/>'}
    )
    godot.script(conformance, "probe.gd", "pictures", mod)
    pixels = bytes(12 * 2)
    header = struct.pack("<2sI4xIIiiHH24x", b"BM", 54 + len(pixels), 54, 40, 3, 2, 1, 24)
    (mod / "a.bmp").write_bytes(header + pixels)
    (mod / "a.gif").write_bytes(b"GIF89a")

    def with_icon(name):
        return write_mod(folder, "art", patch("base:sky_eye", f"set.icon = '{name}'"))

    refused = only(diagnostics(with_icon("a.gif")))
    allowed = re.findall(r"\.[a-z]+", refused.help)
    assert refused.code == "invalid-asset" and {".png", ".bmp", ".svg"} <= set(allowed)
    for suffix in allowed:
        output = tmp_path / suffix[1:] / "bundle.json"
        cli("build", with_icon(f"a{suffix}"), "-o", output, "--lock", output.with_name("m.lock"))
        assert godot.script(conformance, "probe.gd", "entries", output)["icons"] == {"base:sky_eye": [3, 2]}
