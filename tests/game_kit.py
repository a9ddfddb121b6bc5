"""A small made-up game, for tests of definitions and rules."""

import modwright
from kit import diagnostics, tidy, write_defined_base

DEFINITION = tidy("""
    id = "tide"
    name = "Tide"

    [periods]
    fight = "fight_start"
    turn = "turn_start"

    [event.fight_start]
    [event.turn_start]
    at_most = { fight = 30 }
    [event.card_played]
    at_most = { turn = 10 }
    [event.block_gained]
    at_most = { turn = 10 }
    [event.damage_dealt]
    at_most = { turn = 0 }

    [fact.hp]
    range = [0, 200]
    [fact.card_type]
    words = ["attack", "skill"]
    on = ["card_played"]
    [fact.card]
    ref = "card"
    on = ["card_played"]
    [fact.is_boss]
    bool = true

    [effect.gain_block]
    category = "defence"
    args = { amount = { range = [1, 20] } }
    causes = ["block_gained"]
    text = "gain {amount} Block"
    [effect.deal_damage]
    category = "damage"
    args = { amount = { range = [1, 50] }, target = { words = ["one", "all"], default = "one" } }
    causes = ["damage_dealt"]
    [effect.gain_energy]
    category = "energy"
    args = { amount = { range = [1, 3] } }
    [effect.add_card]
    category = "deck"
    args = { card = { ref = "card" } }

    [stat.hand_size]
    category = "draw"
    start = 5
    range = [1, 10]

    [kind.card.fields]
    cost = { range = [0, 5] }

    [kind.relic]
    rules = true
    carried = 3
    [kind.relic.fields]
    rarity = { words = ["common", "rare"], default = "common" }
    price = { range = [0, 500], default = 100 }
""")
CARDS = "[card.strike]\ncost = 1\n"
FACTS = {"hp": 40, "is_boss": False, "card_type": "attack", "card": "base:strike"}


def write_base(folder, content="", more="", definition=DEFINITION):
    """A base whose definition is `definition`, then `more`."""
    return write_defined_base(folder, definition + tidy(more), CARDS + tidy(content))


def load_game(folder, content="", more="", mods=(), **options):
    return modwright.load(mods, base=write_base(folder, content, more), **options)


def check_game(folder, content="", more="", mods=(), **options):
    return diagnostics(*mods, base=write_base(folder, content, more), **options)


def relic(name, *rules, body=""):
    """Each rule is the inside of an inline table."""
    tables = ", ".join(f"{{ {rule} }}" for rule in rules)
    return f"[relic.{name}]\n{tidy(body)}\nrules = [{tables}]\n"


def does(on, effect, amount=1, more=""):
    """A rule with one effect. An amount that is text is an expression."""
    written = f'"{amount}"' if isinstance(amount, str) else amount
    return f'on = "{on}", do = [{{ effect = "{effect}", amount = {written} }}]' + (
        f", {more}" if more else ""
    )
