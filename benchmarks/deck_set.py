"""A large set of mods for a game that is defined in TOML alone."""

from __future__ import annotations

from pathlib import Path

DEFINITION = """
id = "deck"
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
[fact.hp]
range = [0, 500]
[fact.gold]
range = [0, 999]
[fact.card_type]
words = ["attack", "skill"]
on = ["card_played"]
[effect.gain_block]
category = "defence"
args = { amount = { range = [1, 20] } }
causes = ["block_gained"]
[effect.gain_energy]
category = "energy"
args = { amount = { range = [1, 3] } }
[effect.heal]
category = "health"
args = { amount = { range = [1, 9] } }
[effect.add_card]
category = "deck"
args = { card = { ref = "card" } }
[stat.hand_size]
start = 5
range = [1, 10]
[kind.card.fields]
cost = { range = [0, 5] }
type = { words = ["attack", "skill"] }
damage = { range = [0, 99], default = 0 }
upgrades = { ref = "card", list = true, default = [] }
[kind.relic]
rules = true
carried = 3
[kind.relic.fields]
rarity = { words = ["common", "rare"] }
price = { range = [0, 500] }
[red_line.no-healing]
kinds = ["relic"]
forbid = ["health"]
reason = "Only rests heal."
[red_line.cheap-commons]
kinds = ["relic"]
require = "rarity != 'common' or price <= 150"
reason = "A first shop must be able to sell any common."
[red_line.fair-damage]
kinds = ["card"]
require = "damage <= 10 + 10 * cost"
reason = "Damage is paid for."
[red_line.energy-budget]
budget = { effect = "gain_energy", per = "turn", at_most = 3 }
reason = "More energy than this plays the whole hand."
"""


def entry(number: int) -> str:
    """Of every ten: three cards, an heir of one, and six relics. Few expressions come twice."""
    text = f'name = "Entry {number}"\ndesc = "第 {number} 个条目。"\n'
    position, hp, gold = number % 10, 10 + number % 487, number % 991
    if position < 3:
        upgrades = f'upgrades = ["e{number + 1}"]\n'
        return f'[card.e{number}]\n{text}cost = {position}\ntype = "attack"\ndamage = 6\n{upgrades}'
    if position == 3:
        return f'[card.e{number}]\nextends = "e{number - 1}"\n{text}damage = 9\nupgrades = []\n'
    rule = f"[[relic.e{number}.rules]]\n"
    bodies = (
        f'{rule}on = "turn_start"\nwhen = "hp < {hp} and gold >= {gold}"\n'
        'do = [{ effect = "gain_energy", amount = 1 }]\n',
        f'{rule}on = "card_played"\nwhen = "card_type == \'attack\'"\nevery = {2 + number % 7}\n'
        f'do = [{{ effect = "gain_block", amount = "min(1 + hp / {hp}, 8)" }}]\n',
        f'modifiers = [{{ stat = "hand_size", add = 1, when = "gold > {gold}" }}]\n',
        f'{rule}on = "fight_start"\ndo = [{{ effect = "add_card", card = "e{number - position}" }}]\n',
        'counters = { streak = { max = 9, resets = "turn" } }\n'
        f'{rule}on = "block_gained"\ndo = [{{ effect = "add_counter", counter = "streak", amount = 1 }}]\n'
        f'{rule}on = "card_played"\nwhen = "self.streak >= 3 and hp > {hp}"\n'
        'limit = { count = 1, per = "turn" }\ndo = [{ effect = "gain_block", amount = "2 * self.streak" }]\n',
        f'{rule}on = "turn_start"\nwhen = [{{ fact = "hp", op = "<", value = {hp} }}]\n'
        'do = [{ effect = "gain_block", amount = 3 }]\n',
    )
    return f'[relic.e{number}]\n{text}rarity = "common"\nprice = {number % 150}\n{bodies[position - 4]}'


def write_base(folder: Path) -> Path:
    folder.mkdir(parents=True)
    (folder / "mod.toml").write_text('id = "base"\nversion = "1"\ndefinition = "game.toml"\n', "utf-8")
    (folder / "game.toml").write_text(DEFINITION, "utf-8")
    (folder / "content.toml").write_text("".join(map(entry, range(50))), "utf-8")
    return folder
