"""Where GDScript differs from Python: wide numbers, rounding, floats, faults; and what random plays lack."""

import json
from fractions import Fraction
from math import floor, prod
from random import Random

import modwright
from game_kit import FACTS, load_game, relic
from godot_kit import ROOT
from godot_plays import call, kit_play
from kit import item, patch, plugin, rule, rules, with_plugins, write_mod
from modwright import Category, EffectKind, Event, Fact, Resource, Runtime, Trigger
from modwright_author.bundle import bundle
from modwright_author.scenarios.recording import RecordingRuntime
from modwright_talents import Profile, Projection
from modwright_treasures import Kit, RecordingKit

NUMBERS = """
    [fact.a]
    range = [-1_000_000, 1_000_000]
    [fact.b]
    range = [0, 1_000_000]
    [fact.luck]
    range = [0, 9]
    default = 4
    [fact.marks]
    words = ["burn", "chill"]
    list = true
    [stat.wide]
    start = 0
    range = [-1_000_000, 1_000_000]
    [effect.show]
    args = { amount = { range = [-1_000_000, 1_000_000] } }
"""


def shows(amount, more=""):
    return f'on = "card_played", {more} do = [{{ effect = "show", amount = "{amount}" }}]'


def shown(*amounts):
    return [{"effect": "show", "args": {"amount": amount}, "source": "base:r"} for amount in amounts]


def carrying(name):
    return [call("new", "runtime"), call("add", name, "")]


def test_a_stat_is_exact_where_its_product_passes_64_bits(suite, tmp_path):
    rng = Random(1)
    many = [rng.randint(60, 150) for _ in range(20)]
    parts = ['add = "a"', 'add = "a * b * 9000"', 'percent = "b"', *(f"percent = {each}" for each in many)]
    parts += ['percent = "1 if b > 9 else 100"'] * 8
    modifiers = ", ".join(f'{{ stat = "wide", {part} }}' for part in parts)
    content = load_game(tmp_path, relic("r", body=f"modifiers = [{modifiers}]"), NUMBERS)
    calls, values = carrying("r"), set()
    for _ in range(300):
        a, b = (
            rng.choice([-1, 1]) * rng.randint(0, 10 ** rng.randint(0, 6)),
            rng.randint(0, 10 ** rng.randint(0, 6)),
        )
        percents = [b, *many, *[1 if b > 9 else 100] * 8]
        exact = floor((a + a * b * 9000) * prod(Fraction(each, 100) for each in percents))
        value = min(max(exact, -(10**6)), 10**6)
        values.add(value)
        calls.append(call("stat", "wide", {"a": a, "b": b}, None, result=value))
    assert len(values) > 40
    assert {-(10**6), -1, 0, 10**6} <= values
    suite.add("wide", content, calls)
    suite.play()


def test_rounding_lists_defaults_and_faulty_facts(suite, tmp_path):
    parts = [shows("a / (b + 2)"), shows("a % (b + 2)"), shows("a / (-2 - b)"), shows("a % (-2 - b)")]
    parts += [
        shows("min(luck, 9, b + 5, 7, 8)", "when = \"'burn' in marks and a in [-7, 3]\","),
        shows("a * b / 1000000"),
    ]
    calls = carrying("r")
    given = {"a": -7, "b": 0, "marks": ["burn"]}
    calls.append(call("emit", "card_played", given, commands=shown(-4, 1, 3, -1, 4, 0)))
    calls.append(call("emit", "card_played", given | {"marks": []}, commands=shown(-4, 1, 3, -1, 0)))
    for faulty in (
        {"a": None},
        {"a": "7"},
        {"a": 0.5},
        {"b": -2},
        {"marks": "burn"},
        {"a": 2**53, "b": 2**53},
    ):
        calls.append(call("emit", "card_played", given | faulty, refused="bad-fact"))
    calls.append(call("emit", "turn_start", {"card_type": "atack"}, refused="bad-fact"))
    calls.append(call("emit", "card_plaid", given, refused="unknown-term"))
    calls.append(call("stat", "narrow", given, None, refused="unknown-term"))
    calls.append(call("emit", "card_played", given | {"luck": 2}, commands=shown(-4, 1, 3, -1, 2, 0)))
    suite.add("rounding", load_game(tmp_path, relic("r", *parts), NUMBERS), calls)
    suite.play()


def test_a_save_follows_renames_and_outlives_a_mod(suite, tmp_path):
    counts = 'on = "card_played", every = 2, do = [{ effect = "add_counter", counter = "n", amount = 3 }]'
    plain = "".join(relic(name) for name in "abc")
    pack = write_mod(tmp_path, "pack", relic("gone", counts, body="counters = { n = {} }"))
    old = load_game(tmp_path / "old", plain + relic("old", counts, body="counters = { n = {} }"), mods=[pack])
    new = load_game(
        tmp_path / "new",
        plain + relic("new", counts, body='counters = { n = { max = 2 } }\nrenamed_from = ["old"]'),
    )
    before = Runtime(old, ["old", "pack:gone"])
    for _ in range(3):
        before.emit("card_played", FACTS)
    after = Runtime(new, state=before.state())
    calls = [
        call("new", "runtime"),
        call("resume", before.state()),
        call("get", "missing", result=["pack:gone"]),
    ]
    calls.append(call("counters", "old", "", result={"n": 2}))
    for name in "ab":
        after.add(name)
        calls += [call("add", name, ""), call("state", result=after.state())]
    calls += [call("get", "missing", result=[]), call("add", "c", "", refused="cannot-carry")]
    calls += [call("add", "a", "", refused="cannot-carry"), call("add", "strike", "", refused="unknown-id")]
    calls += [
        call("resume", {"format": 2}, refused="state-newer"),
        call("resume", [], refused="state-damaged"),
    ]
    suite.add("renamed", new, [*calls, call("state", result=after.state())])
    suite.play()


class NoHost:
    board = None

    def apply(self, command):
        pass


def test_what_godot_saves_resumes_in_python(godot, conformance, tmp_path):
    content = modwright.load([ROOT / "mods" / "field_kit", ROOT / "mods" / "lantern_pack"])
    items = [
        n
        for n, each in content.all("treasure").items()
        if each.counters or any(r.every > 1 for r in each.rules)
    ][-3:]
    facts = dict.fromkeys(("level", "battle", "round", "ap", "reserve_ap", "hp_percent"), 1)
    facts |= {"is_boss": False, "flag_correct": False}
    (tmp_path / "b.json").write_text(json.dumps(bundle(content)), "utf-8")
    saved = godot.script(conformance, "probe.gd", "saves", tmp_path / "b.json", json.dumps(facts), *items)
    fork = [modwright.RuleSet("base:hazard_sense", keyed={"wrong_flag_refund": 2})]
    run, kit = Runtime(content, items), Kit(content, items, NoHost(), others=fork)
    for event in ("battle_start", "round_start", "safe_opened", "flag_placed"):
        run.emit(event, facts)
        kit.emit(event, facts)
    assert Runtime(content, state=saved["runtime"]).state() == run.state() != Runtime(content, items).state()
    assert Kit(content, items, NoHost(), others=fork, state=saved["kit"]).state() == kit.state()
    assert Profile.model_validate(saved["camp"]).tree_nodes == {"base:life_temper": 1}
    assert Projection.from_json(saved["projection"]).stats["max_hp"] > 0


def test_a_cascade_stops_where_pythons_does(godot, conformance, tmp_path):
    content = load_game(
        tmp_path, relic("r", 'on = "card_played", do = [{ effect = "gain_energy", amount = 1 }]')
    )
    (tmp_path / "b.json").write_text(json.dumps(bundle(content)), "utf-8")
    assert godot.script(conformance, "probe.gd", "cascades", tmp_path / "b.json", "r", "card_played") == [
        commands_in_a_cascade(content, times) for times in (1, 2)
    ]


def commands_in_a_cascade(content, times):
    run, commands = Runtime(content, ["r"]), []

    def again(command):
        commands.append(command)
        for _ in range(times):
            run.dispatch("card_played", {}, again)

    run.dispatch("card_played", {}, again)
    return len(commands)


def test_the_price_of_the_thousandth_refresh(suite):
    content, calls = modwright.load([]), []
    kit = RecordingKit(content, [], NoHost(), calls=calls)
    while kit.refresh_price < 2**52:
        kit.take_refresh()
    assert len(calls) > 60
    state = kit.state()
    state = state | {"refreshes": state["refreshes"] | {"paid": 5000}}
    calls += [call("start", [], {}, state), call("refresh_price")]
    suite.add("dear", content, calls)
    suite.play()


def test_a_plugins_words_without_handlers(suite, tmp_path):
    terms = [
        Resource("acme:torch", Category.INFORMATION),
        Event("acme:lit"),
        Fact("acme:left", on="always", high=9),
        EffectKind("acme:mark", ("acme:torch",), spatial=True),
        EffectKind("acme:both", ("acme:torch", "charge"), args={"amount": (1, 3)}),
        EffectKind("acme:grant", ("acme:torch",), args={"amount": (1, 3)}),
        EffectKind(
            "acme:opening", ("acme:torch",), used_in=("fork",), range=(1, 3), trigger=Trigger("battle_start")
        ),
    ]
    parts = [rule("acme:lit", "acme:grant 2", "acme:mark"), rule("acme:lit", "acme:grant 2")]
    parts += [
        rule("round_start", "acme:grant 1", when=["acme:left > 1"]),
        rule("hazard_hit", "acme:both 1", every=2),
    ]
    text = item("torch", 'charges = { count = 3, per = "battle" }\n' + rules(*parts), "rare")
    text += patch(
        "opening_stance", 'set = { a.effects = { "acme:opening" = 2, first_round_ap = 1 } }', "talent"
    )
    plugins = with_plugins(plugin(register_terms=terms))
    content = modwright.load([write_mod(tmp_path, "pack", text)], plugins=plugins)
    for seed in range(10):
        suite.add(f"torch {seed}", content, kit_play(content, Random(seed), ["pack:torch"]))
    calls = []
    run = RecordingRuntime(content, calls)
    run.add("pack:torch")
    assert [len(run.emit("round_start", facts)) for facts in ({}, {"acme:left": 2})] == [0, 1]
    suite.add("a fact that the game lacks", content, calls)
    suite.play()
