import pytest
from lsprotocol import types

import modwright
from kit import marked, tidy, write_mod

RULE = '[relic.a]\ncounters = { streak = {} }\n[[relic.a.rules]]\non = "card_played"\n'
PATCH = '[[patch]]\nkind = "relic"\nid = "base:shell"\n'
EFFECTS = "gain_block deal_damage gain_energy"
EVENTS = "fight_start turn_start card_played block_gained damage_dealt hit"
FUNCTIONS = "min max abs not true false"
CARDS = "own reef:coral base:strike"

CONTENT = [
    ("[‸", "card relic charm patch"),
    ("[[‸]]", "card relic charm patch"),
    ("[card.a]\ncost = 1\n‸", "name desc extends renamed_from disable"),
    ("[relic.a]\n[[relic.a.‸]]", "counters modifiers rules"),
    ("[relic.a]\n[[relic.‸", "a"),
    ('[relic.a]\nrarity = "‸"', "common rare"),
    ("[relic.a]\ndisable = ‸", "true false"),
    ('[relic.a]\ntags = ["‸"]', "sea"),
    ('[card.a]\nextends = "‸"', CARDS),
    ('[relic.a]\nrules = [{ on = "‸', EVENTS),
    (RULE + "‸", "when every limit priority do"),
    (RULE + 'do = [{ effect = "‸" }]', f"{EFFECTS} add_card add_counter set_counter"),
    ('[charm.a]\nrules = [{ on = "hit", do = [{ effect = "‸" }] }]', EFFECTS),
    ('[relic.a]\nmodifiers = [{ stat = "‸" }]', "hand_size"),
    ('[charm.a]\nmodifiers = [{ stat = "‸" }]', ""),
    (RULE + 'do = [{ effect = "deal_damage", ‸ }]', "amount target"),
    (RULE + 'do = [{ target = "‸", effect = "deal_damage" }]', "one all"),
    (RULE + 'do = [{ effect = "add_card", card = "‸" }]', CARDS),
    (RULE + 'do = [{ effect = "add_counter", counter = "‸', "streak"),
    (RULE + 'limit = { count = 1, per = "‸" }', "fight turn"),
    (RULE + 'when = "‸"', f"hp card_type card is_boss self.streak setting.mood count {FUNCTIONS}"),
    ('[[relic.a.rules]]\nwhen = "hp < 3 and ‸\non = "hit"', f"hp is_boss setting.mood count {FUNCTIONS}"),
    ('[relic.a]\nmodifiers = [{ add = "1 + ‸" }]', f"hp is_boss setting.mood count {FUNCTIONS}"),
    (RULE + "when = \"card_type == '‸'\"", "attack skill"),
    (RULE + "when = \"card_type in ['attack', ‸\"", "attack skill"),
    (RULE + 'when = "card != \'‸"', CARDS),
    (RULE + "when = \"setting.mood == '‸'\"", "calm wild"),
    (RULE + "when = \"count('‸') > 1\"", "sea"),
    ('[[relic.a.rules]]\non = "hit"\nwhen = [{ fact = "‸" }]', "hp is_boss"),
    (RULE + 'when = [{ fact = "card_type", op = "==", value = "‸" }]', "attack skill"),
    ('[[patch]]\nkind = "‸"', "card charm relic"),
    ('[[patch]]\nkind = "card"\nid = "‸"', CARDS),
    ('[[patch]]\nkind = "card"\nwhere = "‸"', f"cost setting.mood {FUNCTIONS}"),
    (PATCH + 'if = "‸"', f"setting.mood {FUNCTIONS}"),
    (
        PATCH + 'add = { "‸" = 1 }',
        "price counters.cracks.max counters.cracks.start rules.0.every rules.0.priority rules.0.do.0.amount",
    ),
    (PATCH + "append = { ‸ }", "tags rules rules.0.do modifiers"),
    (PATCH + 'set = { "rules.0.do.0.effect" = "‸" }', f"{EFFECTS} add_card add_counter set_counter"),
    (
        PATCH + 'set = { "rules[on=card_played].when" = "‸" }',
        f"hp card_type card is_boss self.cracks setting.mood count {FUNCTIONS}",
    ),
    (
        PATCH + '[[patch.append.rules]]\non = "hit"\nwhen = "‸"',
        f"hp is_boss self.cracks setting.mood count {FUNCTIONS}",
    ),
    (
        '[relic.a]\nextends = "shell"\nrules = [{ do = [{ effect = "set_counter", counter = "‸" }] }]',
        "cracks",
    ),
    ('[card.a\ncost = = 1\n[relic.b]\nrules = [{ on = "hit", do = [\n[relic.c]\nrarity = "‸', "common rare"),
    ("[card.a]\n# cost ‸", ""),
    ('[card.a]\nname = "‸"', ""),
]


@pytest.mark.parametrize(("text", "offers"), CONTENT)
def test_it_offers_what_is_legal_there_and_no_more(editor, game, text, offers):
    assert sorted(editor.offers(game.new, text)) == sorted(offers.split())


@pytest.mark.parametrize(
    ("name", "text", "offers"),
    [
        ("mod.toml", 'id = "mine"\nversion = "1"\n[depends]\nreef = "*"\n‸', "base stranger"),
        ("mod.toml", 'id = "mine"\ngame = "‸', "tide"),
        ("locale/zh-CN.toml", "card.‸", CARDS),
        ("locale/zh-CN.toml", "[card.own]\n‸", "name desc"),
        ("tests/a.toml", '[scenario.a]\nloadout = ["‸"]', "base:shell"),
        ("tests/a.toml", '[scenario.a]\nsteps = [{ emit = "‸" }]', EVENTS),
        ("tests/a.toml", '[scenario.a]\nfacts = { card = "‸" }', CARDS),
        ("tests/a.toml", "[scenario.a]\nexpect.counters.shell.‸", "cracks"),
    ],
)
def test_the_other_files_of_a_mod(editor, game, name, text, offers):
    assert sorted(editor.offers(game.mine.parent / name, text)) == sorted(offers.split())


@pytest.mark.parametrize(
    ("text", "offers"),
    [
        ('[event.rest]\n[fact.x]\non = ["‸', f"{EVENTS} rest"),
        ("[event.rest]\nat_most = { ‸", "fight turn"),
        ("[stat.luck]\nstart = 1\n‸", "desc text renamed_from category range"),
        ('[red_line.x]\nforbid = ["‸"]', "defence damage energy deck draw"),
        ('[red_line.x]\nkinds = ["card"]\nrequire = "‸', f"cost {FUNCTIONS}"),
    ],
)
def test_the_definition(editor, game, text, offers):
    editor.type(game.definition)
    editor.diagnostics(game.definition)
    whole = game.definition.read_text("utf-8") + text
    assert sorted(editor.offers(game.definition, whole)) == sorted(offers.split())


def test_a_definition_that_never_loaded_still_has_its_keys(editor, game):
    assert "category" in editor.offers(game.definition, "[effect.x]\n‸\n[")


def test_a_locked_field_is_not_offered_to_a_patch(editor, game):
    offers = editor.offers(game.new, PATCH + "set = { ‸ }")
    assert {"price", "rules.0.when", "rules.0.limit"} <= set(offers)
    assert "rarity" not in offers


@pytest.mark.parametrize(
    ("text", "label", "result"),
    [
        ("[relic.a]\r\nrarity = ra‸\r\n", "rare", '[relic.a]\r\nrarity = "rare"\r\n'),
        (
            'relic.a = { name = "潮🌊", rarity = "c‸om" }',
            "rare",
            'relic.a = { name = "潮🌊", rarity = "rare" }',
        ),
        ('[card.a]\nextends = "reef:‸', "reef:coral", '[card.a]\nextends = "reef:coral"'),
        (RULE + 'when = "1 < self.‸ + 2"', "self.streak", RULE + 'when = "1 < self.streak + 2"'),
        (RULE + 'when = "card_type == ‸"', "skill", RULE + "when = \"card_type == 'skill'\""),
        (RULE + 'when = "card_type == \\"s‸\\""', "skill", RULE + 'when = "card_type == \\"skill\\""'),
        (PATCH + "set = { ru‸ }", "rules.0.on", PATCH + 'set = { "rules.0.on" }'),
    ],
)
def test_accepting_an_offer_writes_it_with_the_quotes_that_it_needs(editor, game, text, label, result):
    assert editor.accept(game.new, text, label) == result


def test_a_long_list_is_cut_and_narrowed_as_the_word_grows(editor, game):
    game.reef.write_text("".join(f"[card.c{n}]\ncost = 1\n" for n in range(500)), "utf-8")
    first = editor.completion(editor.type(game.new, '[card.a]\nextends = "‸"'))
    assert (first.is_incomplete, len(first.items)) == (True, 200)
    assert editor.offers(game.new, '[card.a]\nextends = "c499‸"') == ["reef:c499"]


def test_an_offer_explains_itself(editor, game):
    items = editor.completion(editor.type(game.new, '[relic.a]\nrules = [{ on = "‸" }]')).items
    (hit,) = [item for item in items if item.label == "hit"]
    explained: types.CompletionItem = editor.run(editor.client.completion_item_resolve_async, hit)
    assert "The enemy struck." in explained.documentation.value


TALENT = "[talent.x]\ncost = [1]\nkind = "


@pytest.mark.parametrize(
    "entry",
    [
        '[treasure.x]\ntier = "rare"\nunlock.keystones = 10\nparams = { ‸ = 1 }',
        '[treasure.x]\ntier = "rare"\nunlock.keystones = 10\n'
        'rules = [{ on = "adventure_start", do = [{ effect = "‸" }] }]',
        TALENT + '"stat"\nvein = "spine"\neffects = { ‸ = 1 }',
        TALENT + '"stat"\nvein = "forge"\neffects = { ‸ = 1 }',
        TALENT + '"rule"\nvein = "forge"\neffects = { ‸ = 1 }',
    ],
)
def test_a_plugins_kind_is_offered_the_effects_that_check_accepts(editor, tmp_path, entry):
    accepted = []
    workspace = modwright.Workspace(write_mod(tmp_path, "mine"))
    file = tmp_path / "mine" / "items.toml"
    for name in workspace.refresh().content.vocabulary.effects:
        workspace.set_text(file, entry.replace("‸", name))
        errors = [found for found in workspace.refresh().diagnostics if found.severity == "error"]
        # A missing or wrong value is no fault of the word.
        if not any(marked(found).strip('"') == name and found.code != "missing-key" for found in errors):
            accepted.append(name)
    assert accepted or '"stat"\nvein = "forge"' in entry
    assert sorted(editor.offers(file, tidy(entry))) == sorted(accepted)
