"""A made-up game with one term of every sort, for the tests of card text."""

import modwright
from kit import write_mod

WORDED = """
id = "yard"
name = "Yard"

[periods]
fight = { starts = "fight_start", text = { en = "fight", zh-CN = "场战斗" } }
turn = { starts = "turn_start", text = { en = "turn", zh-CN = "回合" } }

[event.fight_start]
[event.turn_start]
at_most = { fight = 30 }
text = { en = "at the start of each turn", zh-CN = "每个回合开始时" }
[event.card_played]
at_most = { turn = 10 }
text = { en = "you play {card_type|a card}", zh-CN = "你打出{card_type|一张牌}" }
[event.hurt]
at_most = { turn = 5 }
text = { en = "you lose HP", zh-CN = "你失去生命" }
[event.won]
at_most = { fight = 1 }
text = { en = "you win a fight", zh-CN = "你赢得战斗" }
[event.shop_entered]

[fact.hp]
range = [0, 200]
text = { en = "your HP", zh-CN = "你的生命" }
[fact.missing]
range = [0, 200]
text = { en = "the HP you are missing", zh-CN = "你已损失的生命" }
[fact.luck]
range = [-5, 5]
text = { en = "your Luck", zh-CN = "你的幸运" }
[fact.is_boss]
bool = true
text = { en = "the enemy is a boss", zh-CN = "敌人是首领" }
[fact.raining]
bool = true
text = { en = "it rains", zh-CN = "正在下雨" }
labels = { false = { en = "it is dry", zh-CN = "没有下雨" } }
[fact.card_type]
words = ["attack", "skill", "power"]
on = ["card_played"]
text = { en = "the card", zh-CN = "该牌" }
labels.attack = { en = "an Attack", zh-CN = "攻击牌" }
labels.skill = { en = "a Skill", zh-CN = "技能牌" }
labels.power = { en = "a Power", zh-CN = "能力牌" }
[fact.card]
ref = "card"
on = ["card_played"]
text = { en = "the card", zh-CN = "该牌" }
[fact.hand]
ref = "card"
list = true
text = { en = "your cards", zh-CN = "你的手牌" }
[fact.gold_held]
range = [0, 999]
[fact.is_night]
bool = true
[fact.weather]
words = ["light_fog", "sun"]

[effect.gain_block]
category = "defence"
args = { amount = { range = [1, 20] } }
text = { en = "gain {amount} Block", zh-CN = "获得{amount}点格挡" }
[effect.draw]
category = "draw"
args = { amount = { range = [1, 50] } }
text = { en = "draw {amount} {amount|card|cards}", zh-CN = "抽{amount}张牌" }
[effect.add_card]
category = "deck"
args = { card = { ref = "card" }, upgraded = { bool = true, default = false } }
text = { en = "add {card} to your hand", zh-CN = "将{card}加入手牌" }
[effect.burn]
category = "offence"
args = { amount = { range = [3, 9] }, turns = { range = [1, 4], default = 2 } }
text = { en = "burn for {amount} over {turns} turns", zh-CN = "在{turns}回合内灼烧{amount}点" }
[effect.gain_gold]
category = "money"
args = { amount = { range = [1, 99] } }
[effect.reroll_shop]
category = "money"

[stat.hand_size]
category = "draw"
start = 5
range = [1, 10]
text = { en = "hand size", zh-CN = "手牌上限" }
[stat.shop_prices]
category = "money"
start = 100
range = [10, 500]

[kind.card.fields]
cost = { range = [0, 5], default = 1 }
[kind.tag]
[kind.relic]
rules = true
carried = 4
[kind.relic.fields]
price = { range = [0, 500], default = 100 }
"""

BASE_CONTENT = """
card.dart.name = "Dart"
tag.fire.name = "Fire"
"""
CHINESE = """
card.dart.name = "飞镖"
tag.fire.name = "火焰"
"""


def write_base(folder, content="", chinese=""):
    files = {"game.toml": WORDED, "names.toml": BASE_CONTENT, "locale/zh-CN.toml": CHINESE + chinese}
    return write_mod(folder, "base", content, 'definition = "game.toml"', files)


def texts(content, entry_id, kind="relic"):
    return tuple(content.text(kind, entry_id, "desc", lang) for lang in ("en", "zh-CN"))


def load_base(folder, content, *mods, chinese=""):
    return modwright.load(mods, base=write_base(folder, content, chinese))
