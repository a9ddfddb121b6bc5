"""`extends` and patches, on a content kind of a plugin's own: they are the kernel's, not the treasures'."""

from itertools import permutations
from typing import Annotated

import pytest
from pydantic import Field

import modwright
from kit import diagnostics, marked, only, plugin, write_mod
from kit import patch as any_patch
from modwright import (
    ContentKind,
    Definition,
    Imported,
    ImportedEntry,
    Loader,
    Many,
    Model,
    Ref,
    SourceFile,
    Table,
)


class Size(Model):
    width: int = 1
    height: int = 1


class Slot(Model):
    item: Annotated[str, Ref("chest")] | None = None
    label: str = ""
    weight: Annotated[int, Field(ge=0)] = 1


class Chest(Definition):
    gold: int = 10
    size: Size | None = None
    tags: Many[str] = ()
    rates: Many[int] = (5, 15)
    entries: Many[Slot] = ()
    needs: Annotated[Table[int], Ref("chest")] = modwright.empty_table


def read_rows(request):
    file = SourceFile(str(request.path), request.path.read_text())
    rows = [line.split(",") for line in file.text.splitlines()]
    return Imported(
        [ImportedEntry("chest", n, {"gold": int(g)}, file.at(i)) for i, (n, g) in enumerate(rows, 1)]
    )


CHESTS = plugin(
    register_content_kinds=[ContentKind("chest", Chest)], register_loaders=[Loader("rows", read_rows)]
)
BASE = """
    [chest.ruby]
    [chest.box]
    name = "Box"
    size = { width = 2, height = 3 }
    tags = ["a", "b", "a"]
    entries = [{ item = "ruby", weight = 5 }, { label = "Act 1.2 (H)" }]
"""


def patch(entry_id, operations):
    return any_patch(entry_id, operations, "chest")


@pytest.fixture
def mods(tmp_path):
    class Mods:
        options = {"base": write_mod(tmp_path, "base", BASE), "plugins": [CHESTS]}  # noqa: RUF012

        def add(self, name, content="", needs=(), **more):
            more.setdefault("manifest", "[depends]\n" + "".join(f'{other} = "*"\n' for other in needs))
            write_mod(tmp_path / "mods", name, content, **more)
            return self

        def load(self):
            return modwright.load([tmp_path / "mods"], **self.options)

        def get(self, entry_id="base:box"):
            return self.load().get("chest", entry_id)

        def found(self):
            return diagnostics(tmp_path / "mods", **self.options)

    return Mods()


def test_extends_merges_tables_and_replaces_arrays(mods):
    child = mods.add("m", '[chest.tall]\nextends = "box"\nsize = { height = 9 }\ntags = ["z"]').get("m:tall")
    assert (child.name, child.size.width, child.size.height, child.tags) == ("Box", 2, 9, ("z",))
    assert mods.get().size.height == 3


def test_arithmetic_reaches_each_number_of_a_list(mods):
    mods.add("m", patch("box", "add = { rates = 1 }\nmultiply = { rates = 150 }"))
    box = mods.load().find("chest", "box")
    assert box.value.rates == (9, 24)
    assert (box.place("rates", 1).locate().line, box.place("rates", 1).file.mod) == (5, "m")


@pytest.mark.parametrize(
    "order", list(permutations(["entries.0", "tags.0", "tags.1", "entries.1.label"]))[::5]
)
def test_the_indexes_of_one_unset_all_mean_the_list_as_it_was(mods, order):
    box = mods.add("m", patch("box", f"unset = {list(order)}")).get()
    assert (box.tags, box.entries) == (("a",), (Slot(),))


def test_the_history_of_an_appended_element_says_append(mods):
    mods.add("m", patch("box", 'append = { entries = [{ label = "new" }] }'))
    (write,) = mods.load().find("chest", "box").history()["entries.2.label"]
    assert write.operation == "append"


def test_name_and_desc_fall_back_to_the_id(mods):
    ruby = mods.add("m").get("ruby")
    assert (ruby.name, ruby.desc) == ("ruby", "ruby")


def test_a_later_patch_to_a_parent_reaches_its_children_but_not_over_their_own_fields(mods):
    mods.add("m", '[chest.tall]\nextends = "box"\nsize = { height = 9 }')
    child = mods.add("z", patch("box", "set = { size.width = 7, size.height = 7 }")).get("m:tall")
    assert (child.size.width, child.size.height) == (7, 9)


def test_disable_and_renamed_from_are_not_inherited(mods):
    mods.add(
        "m", '[chest.kind]\ndisable = true\ngold = 4\nrenamed_from = ["old"]\n[chest.real]\nextends = "kind"'
    )
    content = mods.load()
    assert content.get("chest", "m:real").gold == 4
    assert content.get("chest", "m:kind") is content.get("chest", "m:old") is None


def test_a_long_chain_of_extends_needs_no_deep_stack(mods):
    chain = "".join(f'[chest.c{n}]\nextends = "c{n + 1}"\n' for n in range(1999))
    assert mods.add("m", chain + "[chest.c1999]\ngold = 3").get("m:c0").gold == 3
    longer = chain + '[chest.c1999]\nextends = "d"\n[chest.d]\nextends = "ruby"'
    assert only(mods.add("m", longer).found()).code == "limit-exceeded"


@pytest.mark.parametrize(
    ("operations", "field", "expected"),
    [
        ("set = { gold = 7 }", "gold", 7),
        ('set = { "size.width" = 7 }', "size", {"width": 7, "height": 3}),
        ("set = { size.width = 7 }", "size", {"width": 7, "height": 3}),
        ("set.size.width = 7", "size", {"width": 7, "height": 3}),
        ("[patch.set.size]\nwidth = 7", "size", {"width": 7, "height": 3}),
        ("set = { size = { width = 7 } }", "size", {"width": 7, "height": 1}),
        ('unset = ["size.height"]', "size", {"width": 2, "height": 1}),
        ('unset = ["size"]', "size", None),
        ('unset = ["tags.1"]', "tags", ("a", "a")),
        ('remove = { tags = ["a"] }', "tags", ("b",)),
        ('append = { tags = ["c"] }', "tags", ("a", "b", "a", "c")),
        ('set = { "tags[1]" = "x" }', "tags", ("a", "x", "a")),
        ("add = { gold = -3 }", "gold", 7),
        ("multiply = { gold = 159 }", "gold", 15),
        ("multiply = { gold = 150 }\nadd = { gold = 1 }\nset = { gold = 20 }", "gold", 31),
        ('append = { tags = ["a"] }\nremove = { tags = ["a"] }', "tags", ("b", "a")),
        ('unset = ["size"]\nadd = { "size.width" = 1 }', "size", {"width": 2, "height": 1}),
        ('set = { "needs.ruby" = 2 }\nadd = { "needs.base:ruby" = 1 }', "needs", {"base:ruby": 3}),
    ],
)
def test_operations(mods, operations, field, expected):
    assert mods.add("m", patch("base:box", operations)).get().model_dump()[field] == expected


@pytest.mark.parametrize(
    ("operations", "weights"),
    [
        ('set = { "entries.0.weight" = 9 }', [9, 1]),
        ('add = { "entries[item=ruby].weight" = 1 }', [6, 1]),
        ('multiply = { "entries[label=Act 1.2 (H)].weight" = 300 }', [5, 3]),
        ('remove = { entries = [{ item = "ruby" }] }', [1]),
        ("remove = { entries = [{ weight = 1 }] }", [5]),
        ('unset = ["entries[weight=5]"]', [1]),
    ],
)
def test_list_elements(mods, operations, weights):
    assert [slot.weight for slot in mods.add("m", patch("box", operations)).get().entries] == weights


@pytest.mark.parametrize(
    ("operations", "code", "text"),
    [
        ('set = { "entries.2.weight" = 1 }', "patch-path", '"entries.2.weight"'),
        ('set = { "entries[item=rubby].weight" = 1 }', "patch-path", '"entries[item=rubby].weight"'),
        ('set = { "entries.first" = 1 }', "patch-path", '"entries.first"'),
        ('set = { "gold.x" = 1 }', "patch-path", '"gold.x"'),
        ('set = { "size..width" = 1 }', "patch-path", '"size..width"'),
        ('set = { extends = "ruby" }', "patch-path", "extends"),
        ("add = { glod = 1 }", "patch-path", "glod"),
        ("add = { name = 1 }", "patch-path", "name"),
        ("append = { gold = [1] }", "patch-path", "gold"),
        ("multiply = { gold = 9223372036854775807000 }", "patch-path", "gold"),
        ("add = { gold = true }", "wrong-type", "true"),
        ("multiply = { gold = 1.5 }", "wrong-type", "1.5"),
        ('append = { tags = "c" }', "wrong-type", '"c"'),
        ("append = { tags = [3] }", "wrong-type", "3"),
        ("set = { glod = 1 }", "unknown-key", "glod"),
        ('set = { "sise.width" = 1 }', "unknown-key", '"sise.width"'),
        ("sett = { gold = 1 }", "unknown-key", "sett"),
        ('add = { "entries.0.weight" = -9 }', "out-of-range", "-9"),
        ('append = { entries = [{ item = "rubby" }] }', "dangling-reference", '"rubby"'),
        ('remove = { "needs.ruby" = [1] }', "patch-no-effect", "[1]"),
        ('remove = { tags = ["q"] }', "patch-no-effect", '["q"]'),
    ],
)
def test_a_faulty_patch_is_reported_at_the_patch(mods, operations, code, text):
    found = only(mods.add("m", patch("box", operations)).found())
    assert (found.code, found.mod, found.line, marked(found)) == (code, "m", 4, text)


def test_a_patch_to_nothing_suggests_the_entry(mods):
    found = only(mods.add("m", patch("base:bxo", "disable = true")).found())
    assert (found.code, found.line) == ("dangling-reference", 3)


def test_a_fault_that_children_inherit_is_reported_once(mods):
    mods.add("m", "".join(f'[chest.c{n}]\nextends = "box"\n' for n in range(5)))
    assert only(mods.add("z", patch("box", 'set = { gold = "x" }')).found()).mod == "z"


def test_a_reference_resolves_in_the_mod_that_wrote_it(mods):
    own = '[chest.ruby]\n[chest.copy]\nextends = "box"\n' + patch(
        "box", 'append = { entries = [{ item = "ruby" }] }'
    )
    mods.add("m", own)
    for entry_id in ("base:box", "m:copy"):
        assert [slot.item for slot in mods.get(entry_id).entries] == ["base:ruby", None, "m:ruby"]


def test_disabling_what_is_still_used_blames_the_patch(mods):
    found = only(mods.add("m", patch("ruby", "disable = true")).found())
    assert (found.code, found.mod, found.notes[0].mod) == ("dangling-reference", "m", "base")


def test_if_mod(mods):
    mods.add("a", patch("z:gem", 'if_mod = "z"\nset = { gold = 1 }'))
    assert not mods.found()
    assert mods.add("z", "[chest.gem]").get("z:gem").gold == 1


def test_renamed_from_carries_other_mods_over(mods):
    mods.add("a", '[chest.new]\nrenamed_from = ["old"]')
    user = '[chest.x]\nextends = "a:old"\nneeds = { "a:old" = 1 }\n' + patch("a:old", "set = { gold = 2 }")
    mods.add("b", user, ["a"])
    assert (mods.get("b:x").gold, mods.get("b:x").needs, mods.get("a:old").name) == (2, {"a:new": 1}, "new")


@pytest.mark.parametrize(
    ("content", "code"),
    [
        ('[chest.a]\nrenamed_from = ["b"]\n[chest.b]', "invalid-rename"),
        ('[chest.a]\nrenamed_from = ["c"]\n[chest.b]\nrenamed_from = ["c"]', "invalid-rename"),
        ('[chest.a]\nrenamed_from = ["base:box"]', "invalid-rename"),
        ('[chest.a]\nrenamed_from = "b"', "wrong-type"),
        ('[chest.a]\nextends = "b"\n[chest.b]\nextends = "a"\n[chest.c]\nextends = "a"', "cycle"),
        ('[chest.a]\nextends = "nope"\n[chest.b]\nextends = "a"\nneeds = { a = 1 }', "dangling-reference"),
        ("[chest.a]\nextends = 3", "wrong-type"),
        ("[chest.Big]", "invalid-id"),
        ('[chest."base:box"]\ngold = 1', "invalid-id"),
        ("[chests.a]\n[chest.b]\nneeds = { a = 1 }", "unknown-kind"),
        ("[chest]\ngold = 1\nname = 'x'", "wrong-type"),
        ("[[chest]]\ngold = 1", "wrong-type"),
        ("[[chest.a]]\ngold = 1", "wrong-type"),
        ('[patch]\nkind = "chest"', "wrong-type"),
    ],
)
def test_one_root_cause_gives_one_message(mods, content, code):
    assert only(mods.add("m", content).found()).code == code


def test_a_duplicate_id_points_at_both(mods):
    found = only(mods.add("m", "[chest.a]", files={"more.toml": "\n# x\n[chest.a]"}).found())
    assert (found.code, found.line, found.notes[0].line) == ("duplicate-id", 2, 1)


@pytest.mark.parametrize(
    ("first", "second", "conflict"),
    [
        ("set = { gold = 1 }", "set = { gold = 2 }", True),
        ("set = { gold = 1 }", "set = { gold = 1 }", False),
        ("set = { gold = 1 }", "add = { gold = 2 }", False),
        ("add = { gold = 1 }", "set = { gold = 2 }", True),
        ("set = { size.width = 5 }", "set = { size.height = 5 }", False),
        ("set = { size.width = 5 }", "set = { size = { width = 6 } }", True),
        ("set = { size.width = 5 }", "set = { size = { width = 5, height = 9 } }", False),
        ("set = { size = { width = 6 } }", "set = { size.width = 5 }", True),
        ("set = { size.width = 5 }", 'unset = ["size"]', True),
        ('append = { tags = ["x"] }', 'append = { tags = ["y"] }', False),
        ('remove = { tags = ["b"] }', 'remove = { tags = ["b"] }', False),
        ("disable = true", "disable = false", True),
    ],
)
def test_unrelated_mods_conflict_only_when_a_change_is_lost(mods, first, second, conflict):
    found = mods.add("a", patch("box", first)).add("b", patch("box", second)).found()
    assert [(d.code, d.severity, d.mod) for d in found] == [("patch-conflict", "warning", "b")] * conflict
    assert all("`a` and `b`" in d.message and "`b` wins" in d.message for d in found)
    assert not mods.add("b", patch("box", second), ["a"]).found()


@pytest.mark.parametrize(
    "change", ['remove = { tags = ["b"] }', 'set = { tags = ["b", "a", "a"] }', 'unset = ["tags.0"]']
)
def test_an_index_into_a_list_that_a_stranger_changed_is_refused(mods, change):
    mods.add("a", patch("box", change)).add("b", patch("box", 'set = { "tags.0" = "x" }'))
    assert (only(mods.found()).code, only(mods.found()).mod) == ("patch-path", "b")
    assert not mods.add("b", patch("box", 'set = { "tags.0" = "x" }'), ["a"]).found()


def test_an_index_survives_a_strangers_append(mods):
    mods.add("a", patch("box", 'append = { tags = ["c"] }')).add(
        "b", patch("box", 'set = { "tags.0" = "x" }')
    )
    assert mods.get().tags == ("x", "b", "a", "c")


@pytest.mark.parametrize("other", ["set = { size.width = 5 }", "set = { size = { height = 5 } }"])
def test_one_mod_cannot_set_a_path_from_two_files(mods, other):
    mods.add("m", patch("box", "set = { size.width = 4 }"), files={"more.toml": patch("box", other)})
    assert only(mods.found()).code == "patch-duplicate"


def test_patches_in_one_file_apply_top_to_bottom(mods):
    assert (
        mods.add("m", patch("box", "multiply = { gold = 200 }") + patch("box", "add = { gold = 1 }"))
        .get()
        .gold
        == 21
    )


def test_every_field_remembers_who_wrote_it(mods):
    mods.add("a", patch("box", "set = { size.width = 4 }"))
    mods.add(
        "b",
        '[chest.c]\nextends = "box"\ntags = []\n'
        + patch("c", 'add = { "size.width" = 1 }\nunset = ["name"]'),
    )
    history = mods.load().entries("chest")["b:c"].history()
    steps = {
        path: [(w.mod, w.operation, w.value, w.place.locate().line) for w in ws]
        for path, ws in history.items()
    }
    assert steps["size.width"] == [("base", "define", 2, 4), ("a", "set", 4, 4), ("b", "add", 5, 7)]
    assert steps["name"] == [("base", "define", "Box", 3), ("b", "unset", None, 8)]
    assert steps["size.height"] == [("base", "define", 3, 4)]


def test_imported_rows_keep_their_names_and_order_and_can_be_patched(mods):
    importing = '[[import]]\nloader = "rows"\npath = "Data\\\\Rows.csv"'
    mods.add("a", manifest=importing, files={"data/rows.csv": "Zed (H),1\nAct: 2,2\n"})
    content = mods.add("b", patch("a:Act: 2", "add = { gold = 5 }"), ["a"]).load()
    assert [(n, c.gold) for n, c in content.all("chest").items()][2:] == [("a:Zed (H)", 1), ("a:Act: 2", 7)]
    assert content.entries("chest")["a:Zed (H)"].place("gold").locate().line == 1


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("../base/items.toml", "path-escape"),
        ("/etc/hostname", "path-escape"),
        ("x", "path-not-found"),
        ("mod.toml", "plugin-failed"),
    ],
)
def test_faulty_imports(mods, path, code):
    assert only(mods.add("a", manifest=f'[[import]]\nloader = "rows"\npath = "{path}"').found()).code == code


def test_translations_fall_back_and_follow_inheritance(mods):
    locale = '[chest."base:box"]\nname = "盒"\n[chest.gone]\nname = "无"'
    content = '[chest.same]\nextends = "box"\n[chest.own]\nextends = "box"\nname = "Own"'
    loaded = mods.add("m", content, files={"locale/zh_cn.toml": locale}).load()
    assert [loaded.text("chest", name, lang="zh-CN") for name in ("box", "m:same", "m:own")] == [
        "盒",
        "盒",
        "Own",
    ]
    assert [loaded.text("chest", "box", lang=lang) for lang in ("zh", "fr")] == ["盒", "Box"]
    assert only(loaded.diagnostics).code == "unused-translation"


def test_rewriting_a_text_drops_the_translation_of_the_old_one(mods):
    mods.add("a", files={"locale/fr.toml": '[chest.box]\nname = "Boîte"'})
    assert (
        mods.add("b", patch("box", 'set = { name = "Crate" }')).load().text("chest", "box", lang="fr")
        == "Crate"
    )


def test_translations_in_a_misnamed_folder_are_not_taken_for_content(mods):
    mods.add("m", "[chest.x]", files={"locales/zh-CN.toml": '[chest.x]\nname = "盒"'})
    assert "`locale`" in only(mods.found()).help


def test_a_translation_cannot_change_anything_but_text(mods):
    assert (
        only(mods.add("m", files={"locale/fr.toml": "[chest.box]\ngold = 9"}).found()).code == "unknown-key"
    )


def test_loaded_content_is_frozen(mods):
    box = mods.add("m", patch("box", 'set = { "needs.ruby" = 1 }')).get()
    with pytest.raises(ValueError, match="frozen"):
        box.gold = 1
    with pytest.raises(TypeError):
        box.needs["x"] = 1
