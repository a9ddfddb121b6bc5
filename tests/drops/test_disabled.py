"""A disabled item or list never drops, and the finding points at the patch that disabled it."""

import pytest

import modwright
from drops_support import write
from kit import cli, write_mod
from modwright import Imported, ImportedEntry, Loader, SourceFile, hookimpl
from modwright_drops import Kill, drop_table

RULE = '[drop_rule.rat]\nsource = "rat"\nrates = [9, 9, 9, 9, 9]\n'
SHARED = RULE + 'mode = "shared"\nlists = ["pool"]\n[drop_list.pool]\n'


def disabling(tmp_path, kind, id):
    patch = f'\n[[patch]]\nkind = "{kind}"\nid = "{id}"\ndisable = true\n'
    return write_mod(tmp_path, "b", patch, f'[depends]\n{id.partition(":")[0]} = "*"')


def blamed(mods, **options):
    with pytest.raises(modwright.LoadError) as error:
        modwright.load(mods, **options)
    return {(found.code, found.mod, found.line) for found in error.value.diagnostics}


@pytest.mark.parametrize(
    "user",
    [
        RULE + 'item = "gem"',
        RULE + 'item = "a:gem"',
        RULE + 'mode = "inline"\nlist = [{ item = 7 }, { item = "gem" }]',
        RULE + 'mode = "inline"\nlist = [{ item = 7, weight = 0 }]\nitem = "gem"',
        SHARED + 'list = [{ item = "gem" }]',
        '[drop_balance.x]\nitem = "gem"\nthreshold = 1\nslope = 1',
    ],
)
def test_an_item(tmp_path, user):
    mods = [write_mod(tmp_path, "a", f"[item.gem]\n{user}"), disabling(tmp_path, "item", "a:gem")]
    assert blamed(mods) == {("dangling-reference", "b", 4)}
    assert cli("drops", "odds", "--mods", tmp_path, "--monster", "rat", status=1).stdout == ""
    assert list(modwright.load(mods, on_error="skip").skipped) == ["b"]


def test_an_item_named_in_full_by_a_mod_that_does_not_depend_on_it(tmp_path):
    mods = [write_mod(tmp_path, "a", "[item.gem]"), disabling(tmp_path, "item", "a:gem")]
    mods.append(write_mod(tmp_path, "c", RULE + 'item = "a:gem"'))
    content = modwright.load(mods, on_error="skip")
    dropped = [row.item for row in drop_table(content).odds(Kill("rat")).rows]
    assert not (dropped and content.disabled("item"))


def test_a_list_that_a_games_table_names_by_number(tmp_path, export):
    mods = [export.parent, disabling(tmp_path, "drop_list", "marsh:list-2")]
    assert blamed(mods) == {("dangling-reference", "b", 4)}


class NumberedItems:
    @staticmethod
    @hookimpl
    def register_loaders():
        def load(request):
            place = SourceFile("items.txt", "5003", request.mod).at(1)
            return Imported(entries=[ImportedEntry("item", id, {}, place) for id in ("5003", "6001", "9")])

        return [Loader("numbered", load)]


@pytest.mark.parametrize("number", [5003, 6001])
def test_an_item_that_a_games_table_names_by_number(tmp_path, export, number):
    items = write_mod(tmp_path, "a", "", '[[import]]\nloader = "numbered"\npath = "items.txt"')
    write(items, {"items.txt": "5003"})
    plugins = ["drops", "loot", NumberedItems]
    mods = [export.parent, items, disabling(tmp_path, "item", f"a:{number}")]
    assert blamed(mods, plugins=plugins, base=False) == {("dangling-reference", "b", 4)}
    disabling(tmp_path, "item", "a:9")
    assert modwright.load(mods, plugins=plugins, base=False).disabled("item")
