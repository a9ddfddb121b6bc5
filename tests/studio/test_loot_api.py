import shutil

import pytest

from d2_tables import SAMPLE
from kit import cli, cli_json, write_mod
from modwright import bundled_mods

QUEEN = {"game": "d2", "monster": "queen", "difficulty": "nightmare", "players": 5, "party": 2, "mf": 150}
QUEEN_FLAGS = ["--sample", "--difficulty", "nightmare", "--players", 5, "--party", 2, "--mf", 150]
KING = {"game": "toml", "treasure_class": "barrow_king", "players": 3, "cap": 4}
KING_FLAGS = ["barrow_king", "--mods", bundled_mods() / "barrow_loot", "--players", 3, "--cap", 4]
OGRE = {"game": "rules", "source": "monster-ogre", "rank": 2, "party": 3, "level": 30, "party_level": 40}
OGRE_FLAGS = ["--mods", bundled_mods() / "ogre_drops", "--monster", "ogre", "--difficulty", 2, "--party", 3]
RUN, RUN_FLAGS = {"kills": 500, "seed": 7}, ["--kills", 500, "--seed", 7]


def exported(running, function, **arguments):
    return running.fetch(f"/api/loot/{function}_csv", arguments)[2].decode("utf-8-sig")


def printed(*arguments):
    return cli(*arguments, "--format", "csv").stdout.removeprefix("\ufeff")


@pytest.mark.parametrize(
    ("kill", "command", "flags"),
    [
        (QUEEN | {"quality": "unique"}, "d2", [*QUEEN_FLAGS, "--monster", "queen", "--quality", "unique"]),
        (KING, "loot", KING_FLAGS),
        (OGRE, "drops", [*OGRE_FLAGS, "--level", 30, "--party-level", 40]),
    ],
)
def test_an_export_is_what_the_command_prints(serve, kill, command, flags):
    running = serve()
    assert exported(running, "odds", kill=kill) == printed(command, "odds", *flags)
    job = running.call("loot/simulate", kill=kill, **RUN)
    assert running.finish(job) == "done"
    assert exported(running, "tally", job=job) == printed(command, "simulate", *flags, *RUN_FLAGS)
    assert "no longer kept" in running.refusal("balance/report", run=job)


def test_sources_and_single_kills_are_those_of_the_commands(serve):
    running = serve()
    assert exported(running, "where", kill=QUEEN, item="rin") == printed("d2", "where", "rin", *QUEEN_FLAGS)
    rolled = cli_json("d2", "roll", "--monster", "queen", *QUEEN_FLAGS, "--kills", 5, "--seed", 7)["drops"]
    hauls = running.call("loot/hauls", kill=QUEEN, kills=5, seed=7)["kills"]
    shown = [item["lines"][0]["text"] for haul in hauls for item in haul["items"]]
    assert shown == [item["name"] for item in rolled] != []


def test_a_choice_that_does_not_suit_the_monster_gives_way_to_one_that_does(serve):
    asked = {"game": "d2", "monster": "Reed Witch", "kind": "quest", "area": "Coast 1"}
    found = serve().call("loot/choices", kill=asked)
    assert found["chosen"] == {
        "monster": "reedwitch",
        "kind": "regular",
        "difficulty": "hell",
        "area": "Coast 2",
    }
    assert "berserker" in found["kinds"]


def test_a_monster_that_no_table_places_needs_an_area_only_where_that_sets_its_level(serve, shared):
    running = serve(tables=shared / "d2/1.13c")

    def needs_area(**more):
        return running.call("loot/choices", kill={"game": "d2", "monster": "Winged Death", **more})[
            "needs_area"
        ]

    assert needs_area(difficulty="hell")
    assert not needs_area(difficulty="hell", area="Act 4 - Mesa 1")
    assert not needs_area(difficulty="normal")


def test_a_mods_patch_to_imported_tables_reaches_the_page(serve, tmp_path):
    coast = write_mod(tmp_path, "coast", manifest='[[import]]\nloader = "d2-tables"\npath = "excel"')
    shutil.copytree(SAMPLE, coast / "excel", dirs_exist_ok=True)
    patch = '[[patch]]\nkind = "treasure_class"\nid = "coast:Drowned Queen"\nset = { picks = 1 }'
    write_mod(tmp_path, "fewer", patch, manifest='[depends]\ncoast = "*"')
    running = serve(mods=tmp_path)
    assert running.call("loot/overview")["game"] == "d2"
    assert running.call("loot/catalogue", game="d2")["is_sample"] is False
    assert running.call("loot/tree", kill=QUEEN)["root"]["picks"] == 1
    assert serve().call("loot/tree", kill=QUEEN)["root"]["picks"] > 1


@pytest.mark.parametrize(
    ("kill", "cause"),
    [
        (QUEEN | {"party": 6}, "party of 6"),
        (QUEEN | {"quality": "shiny"}, "shiny"),
        (QUEEN | {"difficulty": "easy"}, "easy"),
        (QUEEN | {"mf": "much"}, "whole number"),
        (OGRE | {"source": "monster-orge"}, "orge"),
        (OGRE | {"rank": 5}, "5"),
        (KING | {"cap": 0}, "cap"),
        (KING | {"treasure_class": "barrow_kong"}, "barrow_kong"),
    ],
)
def test_a_bad_address_is_refused_with_its_cause(serve, kill, cause):
    assert cause in serve().refusal("loot/odds", kill=kill)


def test_a_folder_without_tables_says_so(serve, tmp_path):
    assert "table" in serve(tables=tmp_path).refusal("loot/catalogue", game="d2")
