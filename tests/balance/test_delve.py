"""Delve's bots, and Delve in the lab."""

import shutil
from random import Random

import pytest

import modwright
from balance_kit import EXAMPLES, patch_mod
from kit import cli, cli_json, write_mod
from modwright_balance import Axis, Lab, Setup, Streams, compare, explore, sweep
from modwright_delve.board import cells
from modwright_delve.lab.game import Delve

PERFECT = (1000,) * 4


@pytest.fixture(scope="module")
def game():
    return Delve(modwright.load([modwright.bundled_mods() / "lantern_pack"]))


def runs(game, *options, count=12, bot="exact", skill=PERFECT):
    return (
        game.play(Setup(options=options, bot=bot, skill=skill), Streams("test", run)) for run in range(count)
    )


def total(played, field):
    return sum(run.fields[field] for run in played)


@pytest.mark.parametrize("bot", ["single", "subset", "exact"])
def test_a_bot_cannot_tell_two_boards_that_look_alike(game, bot):
    """Before each decision, hazards are moved in a copy without changing anything that is shown."""
    random, moved = Random(0), 0
    for run in range(3):
        player = game.bot(
            Setup(options=("base:incense_stick",), bot=bot, skill=PERFECT), Streams("test", run)
        )
        while player.game.state.phase == "battle":
            player.look()
            twin = player.copy()
            board, view = twin.game.state.board, player.sight.view
            hidden = list(cells(board.everything & ~(view.opened | view.known_safe | view.known_hazards)))
            rings = player.sight.deducer.neighbours
            for _ in range(60):
                layout = board.hazards ^ sum(1 << cell for cell in random.sample(hidden, 2))
                fits = all((rings[cell] & layout).bit_count() == n for cell, n in view.numbers.items())
                if fits and layout.bit_count() == board.hazards.bit_count():
                    board.hazards = layout
            moved += board.hazards != player.game.state.board.hazards
            for each in (player, twin):
                each.game.state.history = []
                each.fight()
            assert twin.game.state.history == player.game.state.history != []
    assert moved > 20


@pytest.mark.parametrize("bot", ["single", "subset", "exact"])
def test_a_mistake_is_always_a_guess(game, bot):
    played = [run.fields for run in runs(game, bot=bot, skill=(1000, 1000, 0, 1000))]
    assert all(run["hazards"] + run["wrong_flags"] <= run["guesses"] for run in played)
    assert any(run["hazards"] + run["wrong_flags"] for run in played)


@pytest.mark.parametrize(
    ("item", "field", "direction"),
    [
        ("incense_stick", "uses", 1),
        ("incense_stick", "guesses", -1),
        ("sky_eye", "uses", 1),
        ("ranged_pick", "moves", -1),
        ("beacon_network", "moves", -1),
        ("reserve_jar", "fresh_boards", 1),
        ("refresh_practice", "refreshes", 1),
        ("refresh_license", "refreshes", 1),
    ],
)
def test_a_bot_uses_what_an_item_gives(game, item, field, direction):
    def share(*options):
        played = list(runs(game, *options, count=20))
        return total(played, field) / total(played, "tiles")

    assert direction * (share(f"base:{item}") - share()) > 0


def test_every_measurable_option_changes_some_run(game):
    bare = list(runs(game, count=60))
    for option in game.options:
        if option.measurable:
            assert any(a != b for a, b in zip(runs(game, option.id, count=60), bare, strict=True)), option.id


@pytest.mark.parametrize("dimension", range(4))
def test_each_proficiency_changes_play(game, dimension):
    skill = tuple(0 if index == dimension else 1000 for index in range(4))
    assert any(a != b for a, b in zip(runs(game, skill=skill), runs(game), strict=True))


@pytest.mark.parametrize(
    "numbers",
    [
        "width = 4, height = 4, hazards = 4, hazards_spread = 4, hazards_per_level = 0",
        "hazards = 1, hazards_spread = 0, picks = [], goods = [], finds = [], ap = 1",
        "width = 16, height = 5, hazard_damage = 0, wrong_flag_damage = 0, flag_percent = 0, reserve_cap = 0",
        "levels = 1, battles = 1, enemy_hp = 900, max_hp = 900, fresh_board_cost = 1, finds_percent = 100",
    ],
)
def test_bots_finish_odd_games(numbers):
    patch = f'[[patch]]\nkind = "delve"\nid = "base:rules"\nset = {{ {numbers} }}'
    odd = Delve(modwright.load(overlay={"odd.toml": patch}))
    for bot, skill in (("exact", PERFECT), ("single", (300,) * 4)):
        for options in (
            (),
            ("base:ranged_pick", "base:sky_eye"),
            ("base:beacon_network", "base:nest_forecast"),
        ):
            for run in runs(odd, *options, count=3, bot=bot, skill=skill):
                assert run.won == (run.fields["hp"] > 0)


def test_an_endless_adventure_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("modwright_delve.lab.bot.MOST_ROUNDS", 200)
    numbers = "max_hp = 100000, armor = 100000, enemy_hp = 100000, rage_rounds = 100000"
    mod = write_mod(tmp_path, "slog", f'[[patch]]\nkind = "delve"\nid = "rules"\nset = {{ {numbers} }}')
    said = cli("balance", "check", mod, "--workers", 1, status=1).stderr
    assert "seed default/0: an adventure was not over after 200 rounds" in said


def test_loadouts_follow_the_sockets(game):
    def allows(*names):
        return game.allows([f"base:{name}" for name in names])

    assert allows("sky_eye", "ranged_pick", "trial_pick", "life_temper") and allows(
        "ranged_pick", "twin_loader"
    )
    assert not allows("sky_eye", "beacon_network") and not allows("wealth_path.a", "wealth_path.b")
    assert not allows("sky_eye", "ranged_pick", "twin_loader")


def test_compare_names_the_changed_kinds_that_the_game_does_not_use():
    loot, items = (modwright.bundled_mods() / name for name in ("barrow_loot", "lantern_pack"))
    lab = Lab(loot, workers=1)
    alone = compare(lab, seeds=1)
    assert alone.to_data()["kinds_not_measured"] == ["item", "treasure_class"]
    assert compare(lab, against=loot, seeds=1).to_data()["kinds_not_measured"] == []
    for mods in ([loot], [loot, items]):
        shown = cli("balance", "compare", *mods, "--seeds", "1", "--workers", "1").output
        assert ("`item`, `treasure_class`" in shown, "No item or talent" in shown) == (True, False)


@pytest.mark.parametrize("argument", ["ids", "taking", "metrics"])
def test_one_string_is_not_taken_for_a_list_of_names(argument):
    with pytest.raises(TypeError, match="a list of names"):
        compare(Lab(workers=1), seeds=1, **{argument: "sky_eye"})


def test_a_mod_compared_with_itself_differs_by_exactly_zero(tmp_path, monkeypatch):
    monkeypatch.setattr(Delve, "isolated", False)
    # The copy's name differs, so its fingerprint does, and both sides are really played.
    mod = patch_mod(tmp_path / "a", "delve", "rules", "hazards", 20)
    copy = shutil.copytree(mod, tmp_path / "b" / "tweak")
    (copy / "name.toml").write_text(
        '[[patch]]\nkind = "delve"\nid = "base:rules"\nset = { name = "x" }', "utf-8"
    )
    played = []
    lab = Lab(mod, workers=1, progress=lambda done, _: played.append(done))
    (row,) = compare(lab, against=copy, seeds=40).to_data()["comparisons"]
    assert (row["change"]["value"], row["words"], played[-1]) == (0, "every run went the same way", 80)
    assert not row["saturated"]


def test_what_no_bot_can_use_is_not_measured(tmp_path):
    mod = write_mod(
        tmp_path,
        "pack",
        '[treasure.crown]\ntier = "legendary"\nunlock = { keystones = 1 }\nparams = { dig_range_bonus = 2 }',
    )
    report = compare(Lab(mod, workers=1), ids=["crown", "hit_temper", "att_socket1"], seeds=1)
    assert [row["verdict"] for row in report.to_data()["comparisons"]] == ["not-measured"] * 3


def item(folder, body):
    return write_mod(folder, "pack", f'[treasure.thing]\ntier = "rare"\nunlock = {{ keystones = 1 }}\n{body}')


def test_an_item_that_never_fires_is_not_measured(tmp_path):
    rule = 'on = "round_start", when = [{ fact = "round", op = "==", value = 500 }]'
    mod = item(tmp_path, f'rules = [{{ {rule}, do = [{{ effect = "grant_ap", amount = 1 }}] }}]')
    (row,) = compare(Lab(mod, workers=1), ids=["thing"], seeds=12).to_data()["comparisons"]
    assert (row["verdict"], row["words"]) == ("not-measured", "not measured: it never came into play")


def test_an_axis_is_addressed_as_a_patch_addresses_it():
    lab = Lab(workers=1)
    data = sweep(
        lab, Axis("treasure", "trial_pick", "rules[on=safe_opened].every"), low=1, high=9, steps=2, seeds=1
    ).to_data()
    # One AP for every tile is the red line `ap-loop`.
    assert (data["with"], data["axis"]["present"], data["axis"]["low"]) == (["base:trial_pick"], 8, 2)
    side = sweep(lab, Axis("talent", "wealth_path", "b.effects.gp_cost_mult"), steps=2, seeds=1)
    assert side.to_data()["with"] == ["base:wealth_path.b"]


def test_abstract_actions():
    data = explore(Lab(workers=1), only=["space", "policies"], depth=3, seeds=3).to_data("zh-CN")
    assert 3 < data["space"]["states"] <= data["space"]["legal"] < 6**3
    policies = data["policies"]["policies"]
    assert set(policies["only:stop"]["rates"].values()) == {0} and policies["methodical"]["sequences"] == 3


def test_a_copy_of_a_match_goes_the_same_way(game):
    match = game.start(
        Setup(options=("base:sky_eye", "base:trial_pick"), bot="exact", skill=(500,) * 4), Streams("test", 0)
    )
    random = Random(0)
    while match.won is None:
        twin, action = match.copy(), random.choice(match.legal()[:2])
        before = twin.key()
        match.act(action)
        assert twin.key() == before
        twin.act(action)
        assert twin.key() == match.key() != before


@pytest.fixture
def few_items(tmp_path):
    """Flags for a quick check: base cut to one item of each direction. The benchmark checks all of it."""
    kept = ("base:morning_order", "base:incense_stick", "base:refresh_practice")
    others = [name for name in modwright.load().all("treasure") if name not in kept]
    text = "".join(f'[[patch]]\nkind = "treasure"\nid = "{name}"\ndisable = true\n' for name in others)
    mod = write_mod(tmp_path, "few", text)
    return "--mods", mod, "--against", mod, "--seeds", 24, "--workers", 1, "--only", "tiers"


def test_a_legal_but_overpowered_mod_fails_the_check(few_items):
    mod = EXAMPLES / "golden_hourglass"
    cli("check", mod, "--strict")
    (gate,) = cli_json("balance", "check", "--mods", mod, *few_items, status=1)["gates"]
    assert (gate["status"], gate["figures"]["dominant"]) == ("fail", "golden_hourglass:golden_hourglass")


def test_a_harmless_mod_passes_the_check(few_items):
    mod = EXAMPLES / "pocket_compass"
    gates = cli_json("balance", "check", "--mods", mod, *few_items, "--only", "playtest", "--full")["gates"]
    assert {gate["gate"] for gate in gates} == {"tiers", "playtest"}
    watched = {gate["figures"].get("name") for gate in gates}
    assert watched == {None, "item-reliance", "reserve-farming", "blind-guesses"}
    assert gates[0]["status"] == "pass"


def test_sky_eye_dominates_the_rare_tier_and_a_modest_rare_item_is_not_blamed(tmp_path):
    content = '[treasure.kite]\ntier = "rare"\nunlock = { keystones = 60 }\nparams = { dig_range_bonus = 1 }'
    mod = write_mod(tmp_path, "pack", content)
    gates = cli_json("balance", "check", mod, "--only", "tiers", "--strict", "--workers", 1)["gates"]
    assert [gate["status"] for gate in gates] == ["not-played", "not-played", "inherited"]
    assert gates[-1]["figures"]["dominant"] == "base:sky_eye"


def test_the_playtest_warnings_catch_a_crutch_and_a_flood_of_ap(few_items, tmp_path):
    rules = """
    charges = { count = 1, per = "battle" }
    rules = [
      { on = "item_used", do = [{ effect = "grant_ap", amount = 9 }] },
      { on = "round_start", do = [{ effect = "grant_charge", amount = 1 }] },
    ]
    """
    flags = (
        "--mods",
        item(tmp_path, rules),
        *few_items[:-1],
        "playtest",
        "--playtest-limit",
        "reserve-farming=0",
    )
    gates = cli_json("balance", "check", *flags, "--strict", status=1)["gates"]
    warned = {(gate["figures"]["name"], gate["subject"]) for gate in gates if gate["status"] == "warning"}
    assert warned == {("item-reliance", "pack:thing"), ("reserve-farming", "pack:thing")}
