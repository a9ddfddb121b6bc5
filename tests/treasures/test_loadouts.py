"""Red lines on the whole loadout: items that are legal one by one, and not together."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import modwright
from delve_kit import start
from kit import REPOSITORY, codes, diagnostics, item, only, patch, rule, rules, write_mod
from modwright import Refusal

TIERS = ("common", "fine", "rare")


def eye(name, tier, count=3, width=3, when=()):
    body = f'charges = {{ count = {count}, per = "battle" }}\ntarget = {{ width = {width}, height = 3 }}\n'
    return item(name, body + rules(rule("item_used", "reveal_tiles", when=when)), tier)


def eyes(*tiers, **options):
    """Each works in another round, so that none dominates."""
    return [eye(f"e{n}", tier, when=[f"round != {n + 2}"], **options) for n, tier in enumerate(tiers)]


def budget_findings(*paths, **options):
    return [found for found in diagnostics(*paths, **options) if found.code == "vision-budget"]


def test_three_legal_items_may_not_show_the_whole_board(tmp_path):
    found = only(diagnostics(write_mod(tmp_path, "m", "".join(eyes(*TIERS)))))
    assert (found.code, found.severity, found.mod) == ("vision-budget", "error", "m")
    assert "81 tiles" in found.message
    assert "m:e0 27 + m:e1 27 + m:e2 27" in found.message
    assert len(found.notes) == 3


def test_the_budget_is_under_two_thirds_of_the_board_and_the_bundled_mods_meet_it():
    content = modwright.load(
        [REPOSITORY / "mods" / name for name in ("lantern_pack", "camp_tweaks", "trail_craft")]
    )
    board = content.get("delve", "rules")
    assert content.limits["vision_tiles_per_loadout"] * 3 < board.width * board.height * 2
    assert content.diagnostics == ()


def test_rare_items_compete_for_one_slot_until_a_patch_gives_them_more(tmp_path):
    three = "".join(eyes("rare", "rare", "rare"))
    assert codes(write_mod(tmp_path, "m", three)) == []
    wider = patch("att_socket2", 'set = { tier = "rare" }', "talent")
    assert codes(write_mod(tmp_path, "m", three + wider)) == ["vision-budget"]


def test_between_strangers_it_is_a_warning_and_their_company_excuses_nobody(tmp_path):
    for name, text in zip("ab", eyes("fine", "rare"), strict=True):
        write_mod(tmp_path, name, text)
    assert only(budget_findings(tmp_path)).severity == "warning"
    write_mod(tmp_path, "c", "".join(eyes("common", "common", "common", count=2)))
    found = only(budget_findings(tmp_path))
    assert (found.severity, found.mod) == ("error", "c")
    assert modwright.load([tmp_path], on_error="skip").skipped == ("c",)


@given(
    st.lists(st.tuples(st.sampled_from(TIERS), st.integers(1, 3), st.integers(1, 3)), min_size=1, max_size=6)
)
@settings(max_examples=40)
def test_the_figure_is_that_of_trying_every_loadout(designs):
    texts = [eye(f"e{n}", *design, when=[f"round != {n + 2}"]) for n, design in enumerate(designs)]
    # Base's own: the incense stick and the sky eye. A slot may also stay empty.
    tiles = [(tier, count * width * 3) for tier, count, width in designs] + [("common", 1), ("rare", 9)]
    most = max(
        sum(shown for _, shown in loadout)
        for loadout in itertools.permutations([*tiles, ("common", 0), ("common", 0)], 3)
        if all(TIERS.index(tier) <= slot for slot, (tier, _) in enumerate(loadout))
    )
    found = budget_findings(overlay={"x.toml": "".join(texts)})
    assert [f"{most} tiles" in each.message for each in found] == [True] * (most > 42)


def test_the_budget_holds_in_play(tmp_path):
    for name, text in zip("ab", eyes("fine", "rare"), strict=True):
        write_mod(tmp_path, name, text)
    game = start("e0", "e1", content=modwright.load([tmp_path]))
    for action in ("e0 b2", "e0 e2", "e0 b5", "e1 e5"):
        game.act(f"use {action}")
    with pytest.raises(Refusal) as refusal:
        game.act("use e1 g7")
    assert (refusal.value.reason, game.kit.charges("e1")) == ("cannot-use.budget", 2)
    game.act("use e1 h7")  # 36 tiles and 6 more
    assert len(game.kit.overlay.vision) <= 42


def refunds(*refills, amount=1, on="ap_spent"):
    charges = 'charges = { count = 20, per = "battle" }\n'
    return item("x", charges + rules(rule(on, f"grant_ap {amount}"), *refills), "rare")


@pytest.mark.parametrize(
    "content",
    [
        refunds(rule("round_start", "grant_charge 9"), rule("round_end", "grant_charge 9")),
        refunds(rule("round_end", "grant_charge 4")),
        refunds(rule("round_start", "grant_charge 9", when=["round <= 20"]), on="safe_opened"),
        refunds(rule("round_start", "grant_charge 2"), rule("ap_spent", "grant_charge 1", every=2)),
        refunds(rule("round_start", "grant_charge 4"), on="item_used"),
        refunds(rule("round_start", "grant_charge 3"), amount=4),
    ],
)
def test_charges_that_refill_a_whole_rounds_ap_are_no_limit(tmp_path, content):
    assert codes(write_mod(tmp_path, "m", content)) == ["ap-loop"]


@pytest.mark.parametrize(
    "content",
    [
        refunds(),
        refunds(rule("round_start", "grant_charge 3")),
        refunds(rule("round_start", "grant_charge 1"), amount=9, on="item_used"),
        refunds(rule("round_start", "grant_charge 9", every=3)),
        refunds(rule("round_start", "grant_charge 9", when=["round == 5"])),
    ],
)
def test_charges_that_run_out_are_one(tmp_path, content):
    assert codes(write_mod(tmp_path, "m", content)) == []
