"""Seeded random entries: every legal one gets text, and entries that read alike play alike."""

import random
import re

import pytest
import tomlkit

import modwright
from kit import write_mod
from text_kit import texts, write_base

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
EVENTS = ("fight_start", "turn_start", "card_played", "hurt", "won", "shop_entered")


def number(pick, depth):
    if depth == 0 or pick.random() < 0.3:
        return pick.choice(
            ["hp", "missing", "luck", "self.a", "self.b", "count('fire')", "0", "1", "2", "-3", "10"]
        )
    first, second = number(pick, depth - 1), number(pick, depth - 1)
    forms = [
        f"({first} {pick.choice('+-*')} {second})",
        f"({first} {pick.choice('/%')} {pick.choice(['2', '10', '-3', '(1 + hp)'])})",
        f"{pick.choice(['min', 'max'])}({first}, {second}{pick.choice(['', ', 4'])})",
        f"{pick.choice(['abs', '-'])}({first})",
        f"({first} if {condition(pick, depth - 1)} else {second})",
    ]
    return pick.choice(forms)


def condition(pick, depth):
    if depth == 0 or pick.random() < 0.2:
        words = ["weather == 'sun'", "weather in []", "'dart' not in hand", "is_night in [true, false]"]
        return pick.choice(["is_boss", "raining", "is_night", "true", "self.a > 0", "self.b >= 2", *words])
    first, second = condition(pick, depth - 1), condition(pick, depth - 1)
    forms = [
        f"({first} {pick.choice(['and', 'or'])} {second})",
        f"(not {first})",
        f"(({first}) {pick.choice(['==', '!='])} ({pick.choice([second, 'false'])}))",
        f"({number(pick, depth - 1)} {pick.choice(COMPARISONS)} {number(pick, depth - 1)})",
        f"({number(pick, depth - 1)} in {pick.choice(['[1]', '[0, 2, 3]'])})",
        f"({first} if {condition(pick, 0)} else {second})",
        f"(('sun' if {first} else 'light_fog') == weather)",
    ]
    return pick.choice(forms)


def effect(pick):
    def amount():
        return pick.choice([3, 4, number(pick, 2)])

    effects = [
        {"effect": pick.choice(["gain_block", "draw", "gain_gold"]), "amount": amount()},
        {"effect": "burn", "amount": amount(), "turns": amount()},
        {"effect": "add_card", "card": "dart"},
        {"effect": "reroll_shop"},
        {"effect": "add_counter", "counter": pick.choice("ab"), "amount": pick.choice([1, -2, amount()])},
        {"effect": "set_counter", "counter": pick.choice("ab"), "amount": pick.choice([0, 2, amount()])},
    ]
    return pick.choice(effects)


def some(pick, **keys):
    return {key: value for key, value in keys.items() if pick.random() < 0.4}


def relic(pick):
    rules = []
    for _ in range(pick.randint(1, 3)):
        limit = {"count": pick.randint(1, 3), "per": pick.choice(["turn", "fight"])}
        optional = some(pick, when=condition(pick, 3), every=pick.randint(2, 30), limit=limit, priority=-2)
        rules.append(
            {"on": pick.choice(EVENTS), **optional, "do": [effect(pick) for _ in range(pick.randint(1, 3))]}
        )
    change = {pick.choice(["add", "percent"]): pick.choice([2, 150, number(pick, 2)])}
    modifiers = [{"stat": "hand_size", **change, **some(pick, when=condition(pick, 2))}]
    counters = {name: {"max": 4, **some(pick, start=1, resets="fight", decays="turn")} for name in "ab"}
    return {"counters": counters, "rules": rules, **some(pick, modifiers=modifiers, tags=["fire"])}


def load_legal(folder, relics):
    """Each is a mod of its own, so that an illegal one is skipped alone."""
    for index, entry in enumerate(relics):
        write_mod(folder / "mods", f"m{index}", tomlkit.dumps({"relic": {"it": entry}}))
    return modwright.load([folder / "mods"], base=write_base(folder), on_error="skip")


@pytest.mark.parametrize("seed", range(2))
def test_any_legal_entry_gets_whole_sentences_in_both_languages(tmp_path, seed):
    pick = random.Random(seed)
    content = load_legal(tmp_path, [relic(pick) for _ in range(150)])
    assert len(content.all("relic")) > 100
    for entry_id in content.all("relic"):
        english, chinese = texts(content, entry_id)
        assert english.endswith(".") and english.isascii() == (not re.search("[×÷“]", english))
        assert chinese.endswith("。")
        assert not re.search(r"[{}_]|self\.|None|  ", english + chinese), english
        assert english.count("(") == english.count(")") and chinese.count("（") == chinese.count("）")
        # Only the names of terms that have no text stay in English, and those are quoted.
        assert not re.search("[a-z]", re.sub("「[a-z ]*」", "", chinese)), chinese


def near_idiom(pick):
    """A streak, duration, charge or single use, or a near miss. Small choices make many read alike."""
    block = {"effect": "gain_block", "amount": 4}
    if pick.random() < 0.1:
        return {"rules": [{"on": "hurt", "every": pick.choice([1, 2, 3]), "do": [block]}]}

    def change(*choices):
        verb, amount = pick.choice(choices)
        return {"effect": f"{verb}_counter", "counter": "a", "amount": amount}

    def rarely(**keys):
        return {key: value for key, value in keys.items() if pick.random() < 0.12}

    limit = {"count": 1, "per": "turn"}
    counter = {"max": pick.choice([2, 3]), **rarely(start=1, resets="fight")}
    if pick.random() < 0.2:
        test = pick.choice(["self.a == 0", "self.a < 1", "self.a < 2"])
        marking = change(("set", 1), ("add", 1), ("set", 0))
        rule = {"on": "hurt", "when": test, "do": [block, marking], **rarely(limit=limit, every=2)}
        return {"counters": {"a": counter | rarely(decays="turn")}, "rules": [rule]}
    if pick.random() < 0.5:
        first = {"on": "hurt", "do": [change(("add", 1), ("add", 1), ("add", 2))], **rarely(limit=limit)}
        test = pick.choice(["self.a >= 2", "self.a > 1", "self.a == 2", "self.a >= 3", "self.a > 0"])
        payment = change(("set", 0), ("set", 0), ("add", -2), ("add", -1))
        second = {
            "on": "hurt",
            "when": test,
            "do": [block, payment],
            **rarely(limit=limit, priority=1, on="won"),
        }
        rules = [first, second] if pick.random() < 0.8 else [second, first]
        return {"counters": {"a": counter | rarely(decays="turn")}, "rules": rules}
    winding = {"on": "hurt", "do": [change(("set", 2), ("set", 3), ("set", 1), ("add", 2))]}
    test = pick.choice(["self.a > 0", "self.a != 0", "self.a >= 2"])
    entry = {"counters": {"a": counter | {"decays": "turn"}}, "rules": [winding]}
    if pick.random() < 0.5:
        return entry | {"modifiers": [{"stat": "hand_size", "add": 1, "when": test}]}
    return entry | {"rules": [winding, {"on": "turn_start", "when": test, "do": [block], **rarely(every=2)}]}


def test_entries_that_read_alike_play_alike(tmp_path):
    pick = random.Random(0)
    content = load_legal(tmp_path, [near_idiom(pick) for _ in range(400)])
    events = pick.choices(["hurt", "turn_start", "won", "fight_start"], [6, 5, 1, 1], k=200)
    plays, shapes = {}, {}
    for entry_id, entry in content.all("relic").items():
        run = modwright.Runtime(content, [entry_id])
        play = [(len(run.emit(event)), run.stat("hand_size")) for event in events]
        for text in texts(content, entry_id):
            assert plays.setdefault(text, play) == play, text
            shapes.setdefault(text, set()).add(repr((entry.rules, entry.counters, entry.modifiers)))
    # The folds were put to the test: differently written entries did share these texts.
    for words in (
        "Every second time",
        "for this turn and the next",
        "at the start of the next turn",
        "spend 2",
        "Only once",
    ):
        assert any(words in text and len(written) > 1 for text, written in shapes.items()), words
