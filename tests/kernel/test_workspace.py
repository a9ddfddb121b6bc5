"""A workspace gives what a fresh load would, and redoes only what changed."""

import os
import random
import shutil
import zipfile

import pytest

import modwright
from kit import patch, plugin, write_mod

DEFINITION = """
id = "tide"
[event.tick]
at_most = { turn = 2 }
[event.dawn]
[periods]
turn = "dawn"
[effect.heal]
category = "health"
args = { amount = { range = [1, 9] } }
renamed_from = ["cure"]
[effect.draw]
args = { card = { ref = "card" } }
[kind.card.fields]
cost = { range = [0, %d], default = 1 }
next = { ref = "card", list = true, default = [] }
[kind.relic]
rules = true
carried = 2
[red_line.cheap]
kinds = ["card"]
require = "cost < 5"
reason = "Cheap."
[red_line.few]
kinds = ["relic"]
count = { at_most = 5 }
reason = "Few."
[red_line.healing]
budget = { effect = "heal", per = "turn", at_most = 12 }
reason = "Slow."
"""
NO_PLUGINS = modwright.Plugins([])
MODS = ["base", "a", "b", "c"]
NAMES = ["x", "y", "z"]


def random_reference(dice):
    return dice.choice(["", "", "", "", "a:", "b:", "base:"]) + dice.choice([*NAMES, *NAMES, "old"])


def random_table(dice, name):
    def sometimes(line, chance=0.25):
        return f"{line}\n" if dice.random() < chance else ""

    def ref():
        return random_reference(dice)

    card = f"[card.{name}]\n" + sometimes(f"cost = {dice.randrange(7)}", 0.6)
    card += sometimes(f'extends = "{ref()}"') + sometimes(f'next = ["{ref()}"]')
    card += sometimes("disable = true", 0.08) + sometimes('renamed_from = ["old"]', 0.1)
    effect = dice.choice(
        [f'"heal", amount = {dice.randint(1, 10)}', f'"draw", card = "{ref()}"', '"cure", amount = 1']
    )
    relic = f'[relic.{name}]\nrules = [{{ on = "tick", do = [{{ effect = {effect} }}] }}]\n'
    operations = [
        "add = { cost = 2 }",
        f"set = {{ cost = {dice.randrange(4)} }}",
        'set = { name = "New" }',
        f'append = {{ next = ["{ref()}"] }}',
        f'remove = {{ next = ["{ref()}"] }}',
        f"disable = {dice.choice(['true', 'false'])}",
    ]
    change = patch(ref(), sometimes('if_mod = "c"', 0.1) + dice.choice(operations), "card")
    chosen = f'[[patch]]\nkind = "card"\nwhere = "cost > {dice.randrange(3)}"\nadd = {{ cost = 1 }}\n'
    switched = patch(ref(), 'if = "setting.hard"\nadd = { cost = 1 }', "card")
    return dice.choice([card, card, card, card, relic, relic, change, change, change, chosen, switched])


def random_file(dice, mod):
    """A file's name and its new text; None to delete it."""
    roll = dice.random()
    if roll < 0.1 and mod != "base":
        tables = dice.sample(["depends", "optional", "optional", "conflicts", "load_before"], 1)
        others = "".join(f'[{table}]\n{dice.choice("abc")} = "*"\n' for table in tables)
        others += dice.choice(["", "[setting.hard]\nbool = true\ndefault = true\n"])
        return "mod.toml", f'id = "{mod}"\nversion = "1"\n{others}'
    if roll < 0.1:
        return "game.toml", DEFINITION % dice.choice([-1, 3, 9, 9, 9])
    if roll < 0.25:
        return "locale/zh-CN.toml", f'[card."{random_reference(dice)}"]\nname = "{dice.choice("甲乙丙")}"\n'
    name = dice.choice(NAMES)
    if roll < 0.32:
        return f"{name}.toml", dice.choice([None, "[card.x", "[crad.x]"])
    return f"{name}.toml", random_table(dice, name)


def described(content):
    """All that a tool can learn from content."""
    entries = {}
    for kind in content.kinds:
        for name, entry in content.entries(kind).items():
            writes = [
                (path, write.mod, write.operation, write.value, write.order, write.place.locate())
                for path, history in entry.history().items()
                for write in history
            ]
            entries[kind, name] = writes, content.text(kind, name, lang="zh-CN")
            assert entry.mod is content.mods[entry.mod.id]
        entries[kind] = [list(some(kind)) for some in (content.entries, content.damaged, content.disabled)]
    hashes = {name: mod.sha256 for name, mod in content.mods.items()}
    return content.fingerprint, list(hashes.items()), content.skipped, entries


def assert_like_a_fresh_load(snapshot, paths, **options):
    try:
        content, diagnostics = modwright.load(paths, **options), None
    except modwright.LoadError as error:
        content, diagnostics = None, error.diagnostics
    assert snapshot.ok == (content is not None)
    assert snapshot.diagnostics == (content.diagnostics if content else diagnostics)
    content = content or modwright.Workspace(paths, **options).refresh().content
    assert (snapshot.content and described(snapshot.content)) == (content and described(content))


def write_game(folder):
    files = {"game.toml": DEFINITION % 9} | {f"{name}.toml": f"[card.{name}]" for name in NAMES}
    return write_mod(folder, "base", "", 'definition = "game.toml"', files)


@pytest.mark.parametrize("seed", range(6))
def test_after_any_edits_it_equals_a_fresh_load(tmp_path, seed):
    dice = random.Random(seed)
    options = {"base": write_game(tmp_path), "on_error": "skip" if seed % 3 == 0 else "raise"}
    options["plugins"] = NO_PLUGINS
    folders = {"base": options["base"]}
    for mod, earlier in (("a", ""), ("b", 'a = "*"'), ("c", 'a = "*"')):
        folders[mod] = write_mod(tmp_path / "mods", mod, "", f"[optional]\n{earlier}", {"x.toml": "[card.x]"})
    workspace, unsaved = modwright.Workspace(tmp_path / "mods", **options), {}
    for step in range(40):
        mod = dice.choice(MODS)
        name, text = random_file(dice, mod)
        file, on_disk = folders[mod] / name, text is None or dice.random() < 0.5
        if on_disk:
            unsaved.pop(file, None)
            workspace.set_text(file, None)
            file.parent.mkdir(exist_ok=True)
            file.unlink(missing_ok=True)
            if text is not None:
                file.write_text(text, "utf-8")
                # Old enough for its time to be trusted, or just written.
                os.utime(file, dice.choice([None, (step, step)]))
        else:
            unsaved[file] = text
            workspace.set_text(file, text)
        snapshot = workspace.refresh(rescan=on_disk)
        assert_like_a_fresh_load(snapshot, tmp_path / "mods", overrides=unsaved, **options)


def test_edits_to_the_bundled_mods_equal_a_fresh_load(tmp_path):
    dice = random.Random(1)
    mods = shutil.copytree(modwright.bundled_mods(), tmp_path / "mods", ignore=shutil.ignore_patterns("_*"))
    options = {"base": shutil.move(mods / "base", tmp_path), "plugins": modwright.Plugins()}
    workspace, unsaved = modwright.Workspace(mods, **options), {}
    files = sorted(tmp_path.rglob("*.toml"))
    for _ in range(25):
        file = dice.choice(files)
        lines = file.read_text("utf-8").splitlines()
        at = dice.choice([index for index, line in enumerate(lines) if "=" in line])
        lines[at] = dice.choice(["", lines[at].replace("1", "3").replace("2", "1")])
        if len(unsaved) > 1:
            workspace.set_text(unsaved.popitem()[0], None)
        unsaved[file] = "\n".join(lines)
        workspace.set_text(file, unsaved[file])
        assert_like_a_fresh_load(workspace.refresh(), mods, overrides=unsaved, **options)


def test_content_comes_with_errors_too(tmp_path):
    write_mod(tmp_path, "m", "[item.good]\n[item.bad]\nslip = 1")
    snapshot = modwright.Workspace(tmp_path).refresh()
    assert (snapshot.ok, [found.code for found in snapshot.diagnostics]) == (False, ["unknown-key"])
    assert (list(snapshot.content.all("item")), list(snapshot.content.damaged("item"))) == (
        ["m:good"],
        ["m:bad"],
    )


def test_there_is_no_content_without_a_usable_base(tmp_path):
    snapshot = modwright.Workspace(base=tmp_path / "nowhere").refresh()
    assert (snapshot.content, snapshot.ok, snapshot.diagnostics[0].code) == (None, False, "path-not-found")


def test_only_the_entries_that_an_edit_reaches_are_checked_again(tmp_path):
    alone, looking = [], []

    def check_content(content):
        items = content.entries("item").values()
        content.check_each("alone", items, lambda entry: alone.append(entry.id))
        content.check_each("looking", items, lambda entry: looking.append(content.get("item", entry.id)))

    files = {"one.toml": "[item.one]", "two.toml": "[item.two]", "heir.toml": '[item.heir]\nextends = "one"'}
    folder = write_mod(tmp_path, "a", files=files)
    write_mod(tmp_path, "b", "[item.other]")
    workspace = modwright.Workspace(
        tmp_path, base=False, plugins=["loot", plugin(check_content=check_content)]
    )
    before = workspace.refresh().content
    alone.clear()
    workspace.set_text(folder / "one.toml", '[item.one]\nname = "One"')
    after = workspace.refresh().content
    assert (alone, len(looking)) == (["a:heir", "a:one"], 8)
    assert [content.get("item", "a:heir").name for content in (before, after)] == ["heir", "One"]


def test_an_edit_that_keeps_the_size_and_the_time_is_noticed(tmp_path):
    file = write_mod(tmp_path, "m", "[item.aaa]") / "items.toml"
    workspace, written = modwright.Workspace(tmp_path), file.stat()
    workspace.refresh()
    file.write_text("[item.bbb]", "utf-8")
    os.utime(file, ns=(written.st_atime_ns, written.st_mtime_ns))
    assert list(workspace.refresh().content.all("item")) == ["m:bbb"]


def test_mods_and_zips_come_change_and_go(tmp_path):
    def zip_with(text, time):
        with zipfile.ZipFile(tmp_path / "z.zip", "w") as archive:
            archive.writestr("mod.toml", 'id = "z"\nversion = "1"')
            archive.writestr("items.toml", text)
        os.utime(tmp_path / "z.zip", (time, time))

    def items():
        return list(workspace.refresh().content.all("item"))

    workspace = modwright.Workspace(tmp_path)
    zip_with("[item.old]", 10**9)
    assert items() == items() == ["z:old"]
    zip_with("[item.new]", 10**9 + 5)
    folder = write_mod(tmp_path, "m", "[item.own]")
    assert items() == ["m:own", "z:new"]
    shutil.rmtree(folder)
    assert items() == ["z:new"]


def test_a_loader_runs_again_only_when_its_files_change(tmp_path):
    runs = []

    def read(request):
        runs.append(request.path.read_text())
        return modwright.Imported([modwright.ImportedEntry("item", runs[-1], {}, request.place)])

    manifest = '[[import]]\nloader = "names"\npath = "names.txt"'
    folder = write_mod(tmp_path, "m", "[item.own]", manifest, {"names.txt": "Gem"})
    os.utime(folder / "names.txt", (1, 1))
    loader = plugin(register_loaders=[modwright.Loader("names", read)])
    workspace = modwright.Workspace(folder, base=False, plugins=["loot", loader])
    workspace.refresh()
    workspace.set_text(folder / "items.toml", patch("Gem", 'set = { name = "Jewel" }', "item"))
    assert workspace.refresh().content.get("item", "m:Gem").name == "Jewel"
    (folder / "names.txt").write_text("Ore", "utf-8")
    assert [found.code for found in workspace.refresh().diagnostics] == ["dangling-reference"]
    assert runs == ["Gem", "Ore"]


@pytest.mark.parametrize("edit", ["[item.gem]\ndisable = true", "[item.jewel]"])
def test_an_edit_breaks_an_entry_in_another_file_until_it_is_undone(tmp_path, edit):
    folder = write_mod(tmp_path, "m", '[item.rock]\nelite = "gem"', files={"gem.toml": "[item.gem]"})
    workspace = modwright.Workspace(folder, base=False, plugins=["loot"])
    assert workspace.refresh().ok
    workspace.set_text(folder / "gem.toml", edit)
    found = [(each.code, each.file) for each in workspace.refresh().diagnostics]
    assert found == [("dangling-reference", (folder / "items.toml").as_posix())]
    workspace.set_text(folder / "gem.toml", None)
    assert workspace.refresh().ok
