"""A small game with no Python, for the tests of the author's commands."""

from kit import tidy, write_defined_base

DEFINITION = tidy("""
    id = "kiln"
    name = "Kiln"

    [periods]
    day = "dawn"
    firing = "lit"

    [event.dawn]
    [event.lit]
    at_most = { day = 3 }
    [event.stoked]
    at_most = { firing = 4 }
    renamed_from = ["fed"]

    [fact.heat]
    range = [0, 100]
    [fact.fuel]
    words = ["wood", "coal"]
    on = ["stoked"]
    [fact.windy]
    bool = true
    default = false
    [fact.ware]
    ref = "pot"
    on = ["lit"]

    [effect.earn]
    category = "money"
    args = { amount = { range = [1, 20] } }
    text = { en = "earn {amount} gold", zh-CN = "获得 {amount} 金币" }
    [effect.throw_pot]
    category = "wares"
    args = { pot = { ref = "pot" }, copies = { range = [1, 3], default = 1 } }

    [stat.shelves]
    start = 5
    range = [1, 10]

    [kind.pot.fields]
    size = { range = [1, 5] }

    [kind.tool]
    rules = true
    carried = 2
    [kind.tool.fields]
    price = { range = [0, 500], default = 100 }
""")

TOOLS = tidy("""
    [tool.bellows]
    name = "Bellows"
    counters = { puffs = { max = 9, resets = "firing" } }
    modifiers = [{ stat = "shelves", add = 1, when = "heat < 20" }]

    [[tool.bellows.rules]]
    on = "stoked"
    when = "fuel == 'wood'"
    do = [{ effect = "add_counter", counter = "puffs", amount = 1 }]

    [[tool.bellows.rules]]
    on = "stoked"
    when = "self.puffs >= 3 and not windy"
    limit = { count = 1, per = "firing" }
    do = [{ effect = "earn", amount = "2 * self.puffs + 1" }]

    [tool.wheel]
    rules = [{ on = "lit", when = "ware == 'base:jug'", do = [{ effect = "throw_pot", pot = "base:jug" }] }]
""")


def write_game(folder, definition=DEFINITION, content="[pot.jug]\nsize = 2\n", version="1.0.0"):
    """Returns the folder of its base."""
    return write_defined_base(folder, definition, content, version)
