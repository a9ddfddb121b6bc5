import pytest
from lsprotocol import types
from markdown_it import MarkdownIt

import modwright
from game_kit import does, relic
from kit import patch, tidy, write_mod

MINE = tidy("""
    [relic.net]
    counters = { fish = { max = 4 } }

    [[relic.net.rules]]
    on = "card_played"
    when = "card in ['reef:coral', 'strike'] and self.fish < hp and setting.mood == 'calm'"
    do = [{ effect = "add_card", card = "reef:coral" }, { effect = "gain_block", amount = 2 }]

    [[patch]]
    kind = "relic"
    id = "base:shell"
    add = { price = 25 }
""")


@pytest.fixture(autouse=True)
def mine(game):
    game.mine.write_text(MINE, "utf-8")


def as_read(markdown):
    """What a reader sees, and every sort of markup that it holds."""
    parts = [part for block in MarkdownIt().parse(markdown) for part in (block, *(block.children or ()))]
    text = " ".join(part.content for part in parts if part.type == "text" and part.content)
    return " ".join(text.split()), {part.type.removesuffix("_open").removesuffix("_close") for part in parts}


@pytest.mark.parametrize(
    ("marked", "told"),
    [
        ("< h‸p", "hp · fact A whole number from 0 to 200"),
        ('"card_pl‸ayed', "Facts: hp, card_type, card, is_boss At most 10 per turn"),
        ('"gain_b‸lock', "amount: A whole number from 1 to 20 Category: defence May cause block_gained"),
        ("am‸ount", "amount A whole number from 1 to 20"),
        ("self.f‸ish", "within 0 to 4"),
        ("setting.m‸ood", 'One of calm, wild; "calm" if left out'),
        ("wh‸en", "An expression such as"),
        ("'reef:co‸ral'", "Coral · card reef:coral cost = 2"),
        ("base:sh‸ell", "gain 2 Block"),
        ("base:sh‸ell", "price = 75 Patched by mine"),
        ("pr‸ice", "price = 50 (define, by base at items.toml:5) price = 75 (add, by mine at items.toml:12)"),
    ],
)
def test_hover(editor, game, marked, told):
    assert told in as_read(editor.hover(editor.point(game.mine, marked)))[0]


def test_a_field_of_base_tells_who_patched_it(editor, game):
    assert "by mine" in editor.hover(editor.point(game.base, "pr‸ice"))


def test_a_faulty_entry_is_not_put_into_words(editor, game):
    at = editor.type(game.new, relic("ba‸d", does("nothing", "gain_block", "1 +")))
    assert "until the errors are fixed" in editor.hover(at)


@pytest.mark.parametrize(
    "text",
    [
        "[run](command:workbench.action.quit) ![x](picture.png) <img src=x> <b>",
        "# big `code` **bold** _thin_ &amp; $(zap) a\\",
        "1. one",
        "- one ~~two~~ | three",
    ],
)
def test_a_mods_text_stays_text(editor, game, text):
    at = editor.type(game.new, f"[card.‸x]\ncost = 1\nname = '{text}'\ndesc = '''{text}\n\n---\n    end'''")
    shown, markup = as_read(editor.hover(at))
    assert shown == f"{text} · card mine:x {text} --- end cost = 1"
    assert markup == {"paragraph", "inline", "text", "strong"}


@pytest.mark.parametrize(
    ("marked", "place"),
    [
        ('card = "reef:c‸oral', "reef/items.toml:1 coral"),
        ("'str‸ike'", "base/items.toml:1 strike"),
        ("self.fi‸sh", "mine/items.toml:2 fish"),
        ("setting.mo‸od", "mine/mod.toml:5 mood"),
        ("< h‸p", "base/game.toml:18 hp"),
        ("pr‸ice", "base/items.toml:5 price"),
    ],
)
def test_go_to_definition(editor, game, marked, place):
    assert editor.definition(editor.point(game.mine, marked)) == place


def test_definitions_are_found_from_a_file_that_does_not_parse(editor, game):
    text = '[card.a]\n[card.b]\nextends = "a"\n[card.c]\nextends = "strike"\n['
    editor.type(game.new, text)
    assert editor.definition(editor.point(game.new, '"a‸"')) == "mine/new.toml:1 a"
    assert editor.definition(editor.point(game.new, '"str‸ike"')) == "base/items.toml:1 strike"


def test_a_definition_in_the_bundled_base(editor, tmp_path):
    file = write_mod(tmp_path / "elsewhere", "tune") / "items.toml"
    (tmp_path / "modwright.toml").unlink()
    found = editor.definition(editor.type(file, patch("base:reserve‸_jar", "add.unlock.keystones = 1")))
    lines = (modwright.bundled_mods() / found.partition(":")[0]).read_text("utf-8").split("\n")
    assert lines[int(found.split(":")[1].split()[0]) - 1] == "[treasure.reserve_jar]"


def test_references_cross_mods_and_pass_over_a_namesake(editor, game):
    write_mod(
        game.root / "mods", "twin", '[card.coral]\ncost = 1\n[card.b]\nextends = "coral"\nname = "reef:coral"'
    )
    at = editor.point(game.reef, "co‸ral")
    uses = ["mine/items.toml:6 reef:coral", "mine/items.toml:7 reef:coral"]
    assert editor.references(at, with_declaration=False) == uses
    assert editor.references(at) == [*uses, "reef/items.toml:1 coral"]


def test_references_to_a_term_include_its_earlier_name(editor, game):
    editor.type(game.new, relic("a", does("struck", "gain_block")))
    found = editor.references(editor.point(game.definition, "event.h‸it"), with_declaration=False)
    assert found == ["mine/new.toml:3 struck"]


def test_symbols(editor, game):
    editor.type(game.mine)
    assert [
        (s.name, s.detail, s.range.start.line, s.range.end.line) for s in editor.symbols_in(game.mine)
    ] == [
        ("net", "relic", 0, 6),
        ("base:shell", "patch relic", 8, 11),
    ]
    found = editor.run(editor.client.workspace_symbol_async, types.WorkspaceSymbolParams("CORAL"))
    assert [(s.name, editor.described(s.location)) for s in found] == [
        ("reef:coral Coral", "reef/items.toml:1 coral")
    ]
