"""The fixtures come with Modwright. pytest also runs the scenarios in torch_pack/tests."""

ENDLESS = """
    [treasure.everflame]
    tier = "common"
    unlock = { keystones = 10 }
    rules = [{ on = "acme:torch_lit", do = [{ effect = "acme:grant_torch", amount = 1 }] }]
"""


def test_handlers_are_deterministic(assert_deterministic):
    assert_deterministic("acme")


def test_endless_torches_cross_the_red_line(check_mod):
    assert [(found.code, found.line) for found in check_mod(ENDLESS)] == [("acme-endless-torch", 4)]


def test_no_mod_can_allow_the_red_line(check_mod):
    found = check_mod(ENDLESS, manifest='[allow]\nacme-endless-torch = "it is cosy"')
    assert {each.code for each in found} == {"acme-endless-torch", "cannot-allow"}


def test_charges_make_it_legal(play_mod):
    scenario = """
        [scenario.twice_only]
        loadout = ["everflame"]
        steps = [{ emit = "acme:torch_lit", times = 5 }]
        expect = { resources = { "acme:torch" = 2 } }
    """
    play_mod(ENDLESS + 'charges = { count = 2, per = "battle" }', scenario)
