import pytest

import modwright
from kit import cli, cli_json, codes, diagnostics, item, only, plugin, rule, rules, with_plugins, write_mod
from manual import blocks
from modwright import Category, ContentKind, EffectKind, Event, Fact, Messages, Operator, Plugins, Resource

TORCH = [Resource("acme:torch", Category.OPERATING_ABILITY), EffectKind("acme:light", ("acme:torch",))]


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Makes a module into an installed distribution with an entry point."""

    def installed(name, source):
        info = tmp_path / f"{name}-2.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Name: {name}\nVersion: 2.0\n", "utf-8")
        (info / "entry_points.txt").write_text(f"[modwright]\n{name} = {name}\n", "utf-8")
        (tmp_path / f"{name}.py").write_text(f"from modwright import *\n{source}", "utf-8")
        monkeypatch.syspath_prepend(tmp_path)

    return installed


def test_a_plugin_is_found_by_its_entry_point(install, tmp_path):
    install("found_one", "@hookimpl\ndef register_terms():\n    return [Event('found:rest')]")
    mod = write_mod(
        tmp_path, "pack", item("x", rules(rule("found:rest", "grant_ap 1"))), '[plugins]\nfound_one = ">=2"'
    )
    assert codes(mod) == []
    assert "--plugin found_one" in only(diagnostics(mod, plugins=with_plugins())).help
    assert {"found_one": ["found:rest"]}.items() <= {
        p["name"]: p["terms"] for p in cli_json("plugins")["plugins"]
    }.items()


def test_a_plugin_that_fails_on_import_is_named_and_can_be_left_out(install):
    install("sick_one", "import not_installed_anywhere")
    found = only(diagnostics(on_error="skip"))
    assert found.code == "plugin-failed"
    assert "`sick_one`" in found.message
    assert "not_installed_anywhere" in found.message
    assert "sick_one" in cli("plugins", status=1).output
    assert cli_json("check", "--plugin", "treasures")["ok"]


def test_a_plugins_command_that_crashes_is_named(install):
    source = "import click\n@click.command()\ndef boom():\n    1 / 0\n"
    source += "@hookimpl\ndef register_commands():\n    return [Subcommand('boom', boom)]"
    install("loud_one", source)
    assert "`loud_one` failed during boom: ZeroDivisionError" in cli("boom", status=1).stderr


def test_a_plugin_that_fails_in_a_hook_is_named():
    def check_content(content):
        yield from ()
        raise KeyError("oops")

    found = only(diagnostics(plugins=with_plugins(plugin(check_content=check_content))))
    assert "`acme` failed during check_content: KeyError" in found.message


def test_a_misspelt_hook_is_not_silently_ignored():
    assert "Did you mean `register_terms`?" in only(diagnostics(plugins=[plugin(register_term=TORCH)])).help


def test_two_plugins_cannot_claim_one_name():
    found = diagnostics(
        plugins=[plugin("one", register_terms=TORCH[:1]), plugin("two", register_terms=TORCH[:1])]
    )
    assert "`acme:torch` is claimed twice, by `one`, `two`" in only(found).message
    assert codes(plugins=[plugin(register_terms=[Event("round_start")])]) == ["plugin-conflict"]
    kind = plugin(register_content_kinds=[ContentKind("treasure", modwright.Definition)])
    assert codes(plugins=with_plugins(kind)) == ["plugin-conflict"]


@pytest.mark.parametrize(
    "term",
    [
        Event("rest"),
        "acme:rest",
        Resource("acme:luck", "harmless"),
        EffectKind("acme:x", ()),
        EffectKind("acme:x", ("acme:nothing",)),
        EffectKind("acme:x", ("ap",)),
        Fact("acme:x", on=("acme:never",)),
    ],
)
def test_invalid_terms(term):
    assert codes(plugins=[plugin(register_terms=[term])]) == ["invalid-term"]


def test_the_vocabularies_are_sealed_and_not_shared():
    vocabulary = Plugins([plugin(register_terms=TORCH)]).vocabulary
    with pytest.raises(TypeError):
        vocabulary.effects["acme:late"] = TORCH[1]
    assert "acme:light" in vocabulary.effects
    assert "acme:light" not in Plugins().vocabulary.effects


def test_a_plugins_fact_and_operator_are_typed_like_the_others(tmp_path):
    terms = [
        Fact("acme:sky", type=("sun", "rain")),
        Operator("acme:divides", lambda fact, value: fact % value == 0),
    ]
    options = {"plugins": with_plugins(plugin(register_terms=terms))}

    def load(*when):
        return codes(
            write_mod(tmp_path, "pack", item("x", rules(rule("round_start", "grant_ap 1", when=when)))),
            **options,
        )

    assert load('acme:sky == "rain"', "round acme:divides 2") == []
    assert load('acme:sky == "snow"') == ["unknown-term"]
    assert load('acme:sky == "rain"', 'acme:sky == "sun"') == ["never-true"]


def test_a_plugin_can_add_a_red_line_of_its_own():
    messages = Messages(
        {"en": {"too-dear": {"severity": "red-line", "explain": "x", "message": "{id} is dear"}}}
    )

    def check_content(content):
        for entry in content.entries("treasure").values():
            if (entry.value.unlock.keystones or 0) > 20:
                yield messages.finding("too-dear", entry.place("unlock", "keystones"), id=entry.id)

    found = only(diagnostics(plugins=with_plugins(plugin(check_content=check_content)), lang="zh-CN"))
    assert (found.code, found.message, found.source_line) == (
        "too-dear",
        "base:twin_loader is dear",
        "unlock = { keystones = 25 }",
    )


def test_choosing_plugins_leaves_the_rest_of_base_out(tmp_path):
    assert modwright.load(plugins=["treasures"]).kinds == ("treasure",)
    assert codes(write_mod(tmp_path, "pack", "[talent.x]"), plugins=["treasures"]) == ["unknown-kind"]
    assert "Did you mean `treasures`?" in only(diagnostics(plugins=["treasure"])).help


def test_the_manuals_kind_with_rules_has_its_red_line(tmp_path):
    names = {}
    exec("".join(text for language, text in blocks("plugins.md") if language == "python"), names)
    omens = plugin(
        register_content_kinds=[ContentKind("omen", names["Omen"])], check_content=names["check_omens"]
    )
    for effect, expected in (("grant_ap 1", []), ("add_attack 1", ["owl-too-strong"])):
        mod = write_mod(tmp_path, "m", "[omen.a]\n" + rules(rule("round_start", effect)))
        assert codes(mod, plugins=[omens]) == expected
