"""Applying twice equals applying the last version once, or is refused."""

import itertools
import json
import shlex
import shutil

import pytest

import modwright
from drops_support import patch, tree, unpack, writable_copy
from kit import cli, cli_json, write_mod
from modwright_drops import Editor
from modwright_drops.reapply import write_back


def rule(rate=10000, item=5001, source=103, name="candle"):
    return f"[drop_rule.{name}]\nsource = {source}\nitem = {item}\nrates = [{rate}, 0, 0, 0, 0]\n"


def own_list(name, item):
    return (
        f"[drop_list.{name}]\nlist = [{{ item = {item} }}]\n"
        f'[drop_rule.pool]\nsource = 104\nmode = "shared"\nlists = ["{name}"]\nrates = [9, 9, 9, 9, 9]\n'
    )


VERSIONS = {
    "nothing": "",
    "rule": rule(),
    "lower rate": rule(5000),
    "other item, source and id": rule(item=6001, source=102, name="blade"),
    "multiplied": patch("monster-102-5002", 'multiply = { "rates.0" = 200, "rates.1" = 200 }'),
    "set": patch("monster-102-5002", 'set = { "rates.0" = 7, item = 6001 }'),
    "disabled": patch("monster-102-0", "disable = true")
    + patch("balance-5001", "disable = true", "drop_balance"),
    "list and balance": patch("list-1", "append = { list = [{ item = 7 }] }", "drop_list")
    + "[drop_balance.b]\nitem = 8\nthreshold = 1\nslope = 10\n",
    "own list": own_list("mine", 6),
    "other own list": own_list("yours", 7),
}


@pytest.fixture
def apply(tmp_path, export):
    def run(target, *flags, status=0, **mods):
        shutil.rmtree(tmp_path / "pack", ignore_errors=True)
        arguments = ["--mods", export.parent]
        for id, text in mods.items():
            arguments += ["--mods", write_mod(tmp_path / "pack", id, text, '[depends]\nmarsh = "*"')]
        return cli("drops", "apply", target, *arguments, *flags, status=status)

    return run


@pytest.fixture
def game(export, tmp_path):
    return writable_copy(export, tmp_path / "game")


def game_files(source):
    if source.is_file():
        # An archive's string table only grows, so its scripts are compared as text.
        return Editor(source).exported(), [path for path, _ in unpack(source.read_bytes())]
    return {name: data for name, data in tree(source).items() if name.endswith((".etc", ".lst"))}


def edit(command, source, text):
    cli("drops", command, source, *shlex.split(text))


def first_rates(source, monster=103, item=5001):
    records = cli_json("drops", "list", source, "--monster", monster, "--mode", 0, "--item", item)["records"]
    return [record["rates"][0] for record in records]


def test_a_lowered_rate_replaces_the_first(apply, game):
    apply(game, m=rule(10000))
    assert "Took back" in apply(game, m=rule(5000)).stderr
    assert first_rates(game) == [5000]
    saved = tree(game)
    assert "Nothing differs" in apply(game, m=rule(5000)).stdout
    assert tree(game) == saved


@pytest.mark.parametrize("source", ["export", "archive"])
def test_each_version_after_the_others_equals_that_version_alone(request, apply, tmp_path, source):
    original = request.getfixturevalue(source)
    again = writable_copy(original, tmp_path / f"again{original.suffix}")
    untouched = writable_copy(original, tmp_path / f"untouched{original.suffix}")
    for number, version in enumerate([*VERSIONS.values(), ""]):
        for target in (again, untouched):
            edit("set", target, f"--index 0 --rate 2={number}")
        once = writable_copy(untouched, tmp_path / f"once{number}{original.suffix}")
        apply(once, m=version)
        apply(again, m=version)
        assert game_files(again) == game_files(once)


def test_every_pair_of_versions(tmp_path, export, plugins, open_editor):
    contents = []
    for number, text in enumerate(VERSIONS.values()):
        mod = write_mod(tmp_path / str(number), "m", text, '[depends]\nmarsh = "*"')
        contents.append(modwright.load([export.parent, mod], plugins=plugins))
    for first, last in itertools.permutations(contents, 2):
        twice, once = open_editor(export), open_editor(export)
        write_back(first, twice)
        write_back(last, twice)
        write_back(last, once)
        assert twice.exported() == once.exported()


@pytest.mark.parametrize("output", ["copy/", "copy.etc"])
def test_a_copy_knows_what_was_applied_to_it(apply, game, tmp_path, output):
    apply(game / "etc/independent_drop.etc", m=rule(10000))
    cli("drops", "set", game, "--index", 0, "--cap", 2, "-o", f"{tmp_path}/{output}")
    apply(tmp_path / output, m=rule(5000, item=6001))
    assert (first_rates(tmp_path / output), first_rates(tmp_path / output, item=6001)) == ([], [5000])


def test_a_record_edited_since_is_given_up_only_by_force(apply, game):
    apply(game, m=rule(10000))
    edit("set", game, "--index 7 --rate 0=7000")
    saved = tree(game)
    assert "has changed since" in apply(game, m=rule(5000), status=1).stderr
    assert tree(game) == saved
    apply(game, "--force", m=rule(5000))
    assert first_rates(game) == [5000]


def test_work_done_since_stays(apply, game):
    apply(game, m=VERSIONS["multiplied"] + VERSIONS["own list"] + VERSIONS["list and balance"])
    edit("set", game, "--index 2 --rate 0=3")
    edit("add", game, "--monster 105 --list 3 --rate 1")
    edit("add-list", game, "--entry 9=9")
    edit("set-balance", game, "--entry 5001=6,400")
    apply(game, m="")
    records = cli_json("drops", "list", game)["records"]
    assert records[2]["rates"][:2] == [3, 187500.5]
    assert [record["source_id"] for record in records[7:]] == [105]
    lists = {row["id"]: len(row["list"]) for row in cli_json("drops", "lists", game)["lists"]}
    assert (lists[1], lists[3], lists[4]) == (2, 1, 1)
    assert cli_json("drops", "balance", game)["balance"] == [{"item": 5001, "threshold": 6, "slope": 400}]


def test_files_that_an_update_replaced_take_the_mod_afresh(apply, game, export):
    version = rule() + VERSIONS["multiplied"] + VERSIONS["disabled"]
    apply(game, m=version)
    applied = game_files(game)
    writable_copy(export, game)
    apply(game, m=version)
    assert game_files(game) == applied


def test_mods_applied_apart_stay_apart(apply, game):
    apply(game, a=rule())
    apply(game, b=rule(item=6001))
    apply(game, a=rule(5000))
    assert (first_rates(game), first_rates(game, item=6001)) == ([5000], [10000])
    apply(game, "--remove", "b")
    assert (first_rates(game), first_rates(game, item=6001)) == ([5000], [])
    assert "no changes of `b`" in apply(game, "--remove", "b", status=1).stderr
    assert "cannot be removed" in apply(game, "--remove", "a", a="", status=1).stderr


def test_a_mod_left_out_is_not_taken_back_unasked(apply, game):
    apply(game, a=rule(), b=rule(item=6001))
    assert "--remove b" in apply(game, a=rule(5000), status=1).stderr
    apply(game, "--remove", "b", a=rule(5000))
    assert (first_rates(game), first_rates(game, item=6001)) == ([5000], [])


def test_without_the_record_a_twin_is_refused(apply, game):
    apply(game, m=rule(10000))
    (game / "etc/independent_drop.etc.applied.json").unlink()
    assert "same source and item" in apply(game, m=rule(5000), status=1).stderr
    assert "Both now drop" in apply(game, "--force", m=rule(5000)).stderr
    assert first_rates(game) == [10000, 5000]


@pytest.mark.parametrize("version", ["lower rate", "multiplied", "set"])
def test_the_import_itself_takes_a_mod_only_once(apply, export, version):
    apply(export, m=rule() if version == "lower rate" else VERSIONS[version])
    saved = tree(export)
    apply(export, m=VERSIONS[version], status=1)
    assert tree(export) == saved


ESCAPING = {"format": 1, "runs": [{"mods": ["m"], "files": {"../../x": {"before": "1", "after": None}}}]}


@pytest.mark.parametrize(
    ("text", "words"),
    [("{", "damaged"), ("[]", "damaged"), (json.dumps(ESCAPING), "damaged"), ('{"format": 2}', "newer")],
)
def test_an_unreadable_record_is_named(apply, game, text, words):
    (game / "etc/independent_drop.etc.applied.json").write_text(text, "ascii")
    assert words in apply(game, m=rule(), status=1).stderr
