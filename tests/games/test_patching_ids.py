"""A patch picks a part of a list by the entry that it names, however either side spells the id."""

import pytest

import modwright
from game_kit import write_base
from kit import diagnostics, write_mod

MORE = """
    [effect.burn]
    args = { cards = { ref = "card", list = true } }
"""
REEF = """
    [card.coral]
    cost = 1
    renamed_from = ["polyp"]

    [[relic.net.rules]]
    on = "card_played"
    when = [{ fact = "card", op = "!=", value = "coral" }, { fact = "hp", op = ">", value = 5 }]
    do = [
      { effect = "add_card", card = "coral" },
      { effect = "add_card", card = "strike" },
      { effect = "burn", cards = ["coral", "strike"] },
    ]
"""


def write_mods(folder, operation, own=""):
    write_mod(folder / "mods", "reef", REEF)
    patch = f'[[patch]]\nkind = "relic"\nid = "reef:net"\n{operation}\n{own}'
    write_mod(folder / "mods", "mine", patch, 'depends.reef = "*"')
    return folder / "mods", write_base(folder, more=MORE)


def patched_rule(folder, operation):
    mods, base = write_mods(folder, operation)
    content = modwright.load([mods], base=base)
    assert not content.diagnostics
    return content.entries("relic")["reef:net"].value.rules[0]


@pytest.mark.parametrize("name", ["coral", "reef:coral", "polyp", "reef:polyp"])
@pytest.mark.parametrize(
    "operation", ['unset = ["rules.0.do[card=ID]"]', 'remove = { "rules.0.do" = [{ card = "ID" }] }']
)
def test_an_effect_is_picked_by_its_entry(tmp_path, operation, name):
    rule = patched_rule(tmp_path, operation.replace("ID", name))
    assert [effect.args.get("card") for effect in rule.do] == ["base:strike", None]


def test_a_condition_is_picked_by_its_entry(tmp_path):
    rule = patched_rule(tmp_path, 'unset = ["rules.0.when[value=reef:coral]"]')
    assert [condition.fact for condition in rule.when] == ["hp"]


def test_an_id_is_removed_from_an_effects_list(tmp_path):
    rule = patched_rule(tmp_path, 'remove = { "rules.0.do.2.cards" = ["base:strike"] }')
    assert list(rule.do[2].args["cards"]) == ["reef:coral"]


def test_another_mods_entry_of_the_same_name_picks_nothing(tmp_path):
    mods, base = write_mods(tmp_path, 'unset = ["rules.0.do[card=mine:coral]"]', "[card.coral]\ncost = 2")
    assert [found.code for found in diagnostics(mods, base=base)] == ["patch-path"]


def test_a_bare_id_picks_another_mods_entry_after_it_is_renamed(tmp_path):
    loot = """
        [item.garnet]
        renamed_from = ["ruby"]
        [item.opal]
        [treasure_class.gems]
        entries = [{ item = "garnet", weight = 1 }, { item = "opal", weight = 1 }]
    """
    patch = '[[patch]]\nkind = "treasure_class"\nid = "reef:gems"\nset = { "entries[item=ruby].weight" = 7 }'
    write_mod(tmp_path, "reef", loot)
    write_mod(tmp_path, "mine", patch, 'depends.reef = "*"')
    gems = modwright.load([tmp_path]).entries("treasure_class")["reef:gems"].value
    assert [(each.item, each.weight) for each in gems.entries] == [("reef:garnet", 7), ("reef:opal", 1)]
