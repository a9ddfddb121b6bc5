"""Reloading while a game runs."""

import pytest

import modwright
from game_kit import FACTS, does, relic, write_base
from kit import write_mod


def drum(amount):
    return relic("drum", does("card_played", "gain_block", amount, "every = 3"))


@pytest.fixture(params=["raise", "skip"])
def reloader(request, tmp_path):
    mods = write_mod(tmp_path / "mods", "beat", drum(1)).parent
    options = {"base": write_base(tmp_path), "mod_list": tmp_path / "list.toml", "on_error": request.param}
    return modwright.Reloader(modwright.Workspace(mods, **options))


def play(run):
    return [command.args["amount"] for command in run.emit("card_played", FACTS)]


def test_a_count_goes_on_under_the_edited_rule(reloader, tmp_path):
    run = modwright.Runtime(reloader.content, ["beat:drum"], trace=True)
    assert (play(run), play(run), reloader.poll()) == ([], [], None)
    write_mod(tmp_path / "mods", "beat", drum(7))
    assert reloader.poll().ok
    run.reload(reloader.content)
    assert (play(run), reloader.poll(), len(run.trace)) == ([7], None, 3)


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("mods/beat/items.toml", drum(99)),
        ("mods/beat/items.toml", "[relic"),
        ("mods/beat/mod.toml", "id = 'other"),
        ("base/game.toml", "id = 1"),
    ],
)
def test_a_broken_edit_keeps_the_old_content_and_is_told_once(reloader, tmp_path, file, text):
    old, saved = reloader.content, (tmp_path / file).read_bytes()
    (tmp_path / file).write_text(text, "utf-8")
    result = reloader.poll()
    assert not result.ok and result.diagnostics[0].file.endswith(file)
    assert reloader.content is old and reloader.poll() is None
    (tmp_path / file).write_bytes(saved)
    assert reloader.poll().ok and reloader.content.fingerprint == old.fingerprint


def test_an_entry_leaves_and_returns_with_its_mod(reloader, tmp_path):
    run = modwright.Runtime(reloader.content, ["beat:drum"])
    play(run), play(run)
    for enabled, missing, blocks in [("false", ("beat:drum",), []), ("true", (), [1])]:
        (tmp_path / "list.toml").write_text(f"mod.beat.enabled = {enabled}", "utf-8")
        assert reloader.poll().ok
        run.reload(reloader.content)
        assert (run.missing, play(run)) == (missing, blocks)


def test_a_new_mod_is_noticed_and_a_broken_start_raises(reloader, tmp_path):
    write_mod(tmp_path / "mods", "late")
    assert "late" in reloader.poll().content.mods
    with pytest.raises(modwright.LoadError):
        modwright.Reloader(modwright.Workspace(tmp_path / "absent"))


@pytest.mark.parametrize(
    ("edit", "playing"),
    [
        (lambda menu: menu.enable("rival"), ["beat", "rival"]),
        (lambda menu: menu.disable("beat"), []),
        (lambda menu: menu.remove("beat"), []),
    ],
)
def test_a_players_choice_is_taken_even_if_it_leaves_another_mod_out(tmp_path, edit, playing):
    mods, base, choices = tmp_path / "mods", write_base(tmp_path), tmp_path / "list.toml"
    write_mod(mods, "beat", drum(1))
    write_mod(mods, "rival")
    write_mod(mods, "fan", manifest="depends.beat = '*'\nconflicts.rival = '*'")
    menu = modwright.ModList(choices, [mods], base=base)
    menu.disable("rival")
    reloader = modwright.Reloader(modwright.Workspace(mods, base=base, mod_list=choices, on_error="skip"))
    assert "fan" in reloader.content.mods
    edit(menu)
    assert reloader.poll().ok and list(reloader.content.mods) == ["base", *playing]


def test_a_players_choice_does_not_let_a_broken_edit_through(reloader, tmp_path):
    old = reloader.content
    write_mod(tmp_path / "mods", "beat", "[relic")
    assert not reloader.poll().ok
    write_mod(tmp_path / "mods", "late")
    assert not reloader.poll().ok and reloader.content is old
