"""`play --watch`, and `play` with a mod list."""

import pytest

from delve_kit import PINNED
from kit import cli, item, patch, rule, rules, write_mod
from modwright_delve import terminal


def flask(amount):
    return item("flask", rules(rule("round_start", f"grant_ap {amount}", when=["round == 2"])), "rare")


@pytest.fixture
def watch(tmp_path, monkeypatch):
    """Play, where a step is a key or the new text of the mod, saved while the game waits."""
    write_mod(tmp_path / "mods", "pinned", PINNED)
    write_mod(tmp_path / "mods", "mine", flask(1))

    def run(steps, *flags):
        def key_is_waiting(_):
            if len(steps[0]) > 1:
                write_mod(tmp_path / "mods", "mine", steps.pop(0))
                return False
            return True

        monkeypatch.setattr(terminal, "_key_is_waiting", key_is_waiting)
        monkeypatch.setattr(terminal, "_typed_text", lambda: steps.pop(0))
        where = ("--mods", tmp_path / "mods", "--profile", tmp_path / "p.json")
        return cli("play", "--watch", "--seed", 1, *where, *flags).output

    return run


def test_an_edit_counts_in_the_same_battle(watch):
    shown = watch([flask(2), "s", "q"], "--equip", "flask")
    assert "Reloaded" in shown and "Round 2   AP 6" in shown


def test_a_broken_edit_is_shown_and_play_goes_on(watch):
    shown = watch([flask(999), "s", "q"], "--equip", "flask")
    assert "out-of-range" in shown and "Round 2   AP 5" in shown


def test_a_removed_item_is_named(watch):
    assert "mine:flask" in watch(["# nothing", "q"], "--equip", "flask").partition("Watching")[2]


def test_a_career_stays_in_its_adventure(watch):
    renamed = patch("base:life_temper", "set.name = 'Vigour'", "talent")
    before, _, after = watch(["g", "s", renamed, "s", "q", "q"]).partition("Reloaded")
    assert "Vigour" not in before and "Round 3" in after and "Vigour" in after


def test_ctrl_c_while_it_waits_leaves_as_q_does(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(terminal, "_key_is_waiting", interrupt)
    assert cli("play", "--watch", "--profile", tmp_path / "p.json", status=0).stderr == ""


def test_a_mod_that_the_list_switches_off_is_not_played(tmp_path):
    flags = ("--mods", write_mod(tmp_path, "mine", flask(1)), "--mod-list", tmp_path / "list.toml")
    cli("play", "--equip", "flask", *flags, input="q")
    cli("mods", "disable", "mine", *flags)
    assert "unknown-id" in cli("play", "--equip", "flask", *flags, input="q", status=1).output
    cli("play", "--watch", "--record", tmp_path / "r.json", status=2)
