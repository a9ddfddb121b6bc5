"""`tune --output`."""

import os
import shutil
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import modwright
from balance_kit import DUEL, disk_full, patch_mod
from kit import write_mod
from modwright.files import TomlFile
from modwright_balance import Axis, Lab, tune
from modwright_balance.studies.saving import _with_patch


def ogre_health(*mods):
    return modwright.load(mods, base=DUEL / "base").get("fighter", "ogre").health


def test_tune_writes_a_mod_and_then_updates_it(duel, tmp_path):
    folder = tmp_path / "new" / "Easy Mode"
    for mods, target in (((), 800), ((folder,), 200)):
        answer = tune(duel(*mods), win_rate=target, seeds=32, output=folder).to_data()["answer"]
        assert ogre_health(folder) == answer != 77
    assert len(tomllib.loads((folder / "tuned.toml").read_text("utf-8"))["patch"]) == 1


@pytest.mark.parametrize("old", ["attack = 2", "health = 60"])
def test_tune_keeps_what_the_file_holds(duel, tmp_path, old):
    text = f'\ufeff# 注释\r\n[[patch]]\r\nkind = "fighter"\r\nid = "base:ogre"\r\nset = {{ {old} }} # why\r\n'
    mod = write_mod(tmp_path, "mine", files={"p.toml": text.encode()})
    answer = tune(duel(mod), seeds=32, output=mod / "p.toml").to_data()["answer"]
    saved = (mod / "p.toml").read_bytes().decode()
    assert saved.startswith(text.replace("60", str(answer))) and "\n" not in saved.replace("\r\n", "")
    assert ogre_health(mod) == answer


@pytest.mark.parametrize(("operation", "said"), [("set", "would not load"), ("add", "would still get")])
def test_a_patch_that_would_not_take_effect_is_not_kept(duel, tmp_path, operation, said):
    patch = f'[[patch]]\nkind = "fighter"\nid = "base:ogre"\n{operation} = {{ health = 5 }}\n'
    mod = write_mod(tmp_path, "mine", files={"z.toml": patch})
    with pytest.raises(modwright.Refusal, match=said):
        tune(duel(mod), seeds=16, output=mod)
    assert sorted(path.name for path in mod.iterdir()) == ["mod.toml", "z.toml"]


@pytest.mark.parametrize("target", ["pack.zip", "."])
def test_a_bad_target_is_refused_before_the_search(duel, tmp_path, target):
    (tmp_path / "pack.zip").write_bytes(b"kept")
    with pytest.raises(modwright.Refusal, match="neither a TOML file nor a mod folder"):
        tune(duel(progress=lambda done, _: done and pytest.fail("it played")), output=tmp_path / target)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"kept"]


def files(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("target", ["tweak/items.toml", "new/mod"])
def test_the_answer_is_all_that_is_ever_written(duel, tmp_path, monkeypatch, target):
    """So a kill at any moment leaves the old value or the answer, never one that was being tried."""
    mod, flushed, fsync = patch_mod(tmp_path, "fighter", "ogre", "health", 60), [], os.fsync
    before = files(tmp_path)

    def unchanged(*_):
        assert files(tmp_path) == before

    monkeypatch.setattr("os.fsync", lambda file: flushed.append(fsync(file)))
    tune(duel(*[mod] * (target != "new/mod"), progress=unchanged), seeds=8, output=tmp_path / target)
    # Two files also flush their journal, before and after.
    assert len(flushed) == (4 if target == "new/mod" else 1)


@pytest.mark.parametrize(("target", "good_writes"), [("tweak/items.toml", 0), ("new/mod", 0), ("new/mod", 1)])
def test_a_full_disk_leaves_nothing_half_done_and_still_tells_the_answer(
    duel, tmp_path, monkeypatch, target, good_writes
):
    patch_mod(tmp_path, "fighter", "ogre", "health", 60)
    before, answer = files(tmp_path), tune(duel(), seeds=8).to_data()["answer"]
    writes = iter([os.fsync] * good_writes)
    monkeypatch.setattr("os.fsync", lambda file: next(writes, disk_full)(file))
    with pytest.raises(modwright.Refusal, match=f"No space left.*\n.*set `health` to {answer}"):
        tune(duel(), seeds=8, output=tmp_path / target)
    assert files(tmp_path) == before


def test_what_a_killed_save_left_is_no_obstacle(duel, tmp_path):
    (tmp_path / ".mod.toml.0a1b2c3d.tmp").write_text("id = ", "utf-8")
    assert tune(duel(), seeds=8, output=tmp_path).to_data()["answer"] == ogre_health(tmp_path)


def test_a_patch_with_a_bare_id_is_updated_under_a_manifest_in_any_case(duel, tmp_path):
    mod = write_mod(tmp_path, "mine", '[[patch]]\nkind = "fighter"\nid = "ogre"\nset.health = 60')
    (mod / "mod.toml").rename(mod / "Mod.TOML")
    answer = tune(duel(mod), seeds=8, output=mod / "items.toml").to_data()["answer"]
    (patch,) = tomllib.loads((mod / "items.toml").read_text("utf-8"))["patch"]
    assert patch["set"] == {"health": answer}
    with pytest.raises(modwright.Refusal, match="would not load"):
        tune(duel(mod), seeds=8, output=mod / "second.toml")


def test_a_host_tunes_its_own_base(duel_installed, tmp_path):
    base = shutil.copytree(DUEL / "base", tmp_path / "base")
    answer = tune(Lab(base=base, workers=1), win_rate=200, seeds=8, output=base).to_data()["answer"]
    assert modwright.load(base=base).get("fighter", "ogre").health == answer != 77


LINES = [
    "# 注释",
    "",
    "[charm.x]",
    '[[patch]]\nkind = "charm"\nid = "base:x"',
    '[[patch]]\nkind = "charm"\nid = "y"',
    "[patch.set]",
    "set.a.b = 1",
    'set = { "a.b" = 1, c = 2 } # why',
    "set = { a = { b = 1 } }",
    "set = 3",
    "a.b = 1",
    "patch = []",
    'patch = [\n  { kind = "charm", id = "y", set = { c = 2 } }, # why\n]',
    'patch = [{ kind = "charm", id = "x", set.a.b = 1 }]',
]


@settings(max_examples=150)
@given(st.lists(st.sampled_from(LINES), max_size=5), st.sampled_from(["\n", "\r\n"]))
def test_any_file_gains_the_value_and_keeps_the_rest(lines, newline):
    text = "\n".join(lines).replace("\n", newline)
    try:
        before = tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return
    if isinstance(before.get("patch"), dict):
        return
    saved = _with_patch(TomlFile(Path("p.toml"), None, text), Axis("charm", "base:x", "a.b"), 777).text
    after = tomllib.loads(saved)
    patches, old = after.pop("patch"), before.pop("patch", [])
    (ours,) = [patch for patch in patches if "777" in str(patch)]
    assert after == before and saved.count("#") == text.count("#")
    assert ours["id"] in ("x", "base:x") and 777 in (
        ours["set"].get("a.b"),
        ours["set"].get("a", {}).get("b"),
    )
    place = patches.index(ours)
    assert patches[:place] + patches[place + 1 :] == old[:place] + old[place + 1 :]
