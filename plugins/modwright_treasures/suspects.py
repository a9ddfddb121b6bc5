"""What a made-up word was probably meant to do, so that its author hears of the red line behind it.

This only improves a message: a word outside the vocabularies is refused either way.
"""

from __future__ import annotations

import re

from modwright import Category, Lookalike

_CHANGE = "add|remove|move|clear|destroy|delete|place|spawn|swap|shift|set|change|reduce|exclude|ban|convert"
_PATTERNS = {
    Category.RANDOMNESS: r"chance|random\w*|roll|dice|rng|prob\w*|odds|luck|proc|.*(概率|几率|随机).*",
    Category.DELAY: r"delay\w*|wait|sleep|timer|async|await|after|defer\w*|later|seconds|ms|.*延迟.*",
    Category.BOARD_FACT: (
        f"({_CHANGE}|shuffle|neutrali[sz]e) (\\w+ )*(mines?|hazards?|bombs?|numbers?|board|tiles?)"
        "|(mines?|hazards?) (remov\\w+|count (bonus|mult))|defuse|disarm|detonate"
    ),
    Category.POOL_STRUCTURE: f"pools?|({_CHANGE}) (\\w+ )*(rewards?|loot)",
    Category.LOADOUT: f"slots?|sockets?|(un)?equip\\w*|loadout|({_CHANGE}|grant) (\\w+ )*(items?|treasures?)",
    Category.COMBAT_STAT: (
        "atk|attack|armou?r|ac|def|defen[cs]e|hp|health|heal|hit|accuracy|strength|stats?|.*(攻击|护甲|生命).*"
    ),
    Category.COMBAT_RESOLUTION: (
        r"damage|dmg|crit\w*|dodge|evasion|shield|block|lifesteal|stun|.*(伤害|暴击).*"
    ),
}
_NEVER_READ = (Category.RANDOMNESS, Category.DELAY)
LOOKALIKES = tuple(Lookalike(name, pattern, name in _NEVER_READ) for name, pattern in _PATTERNS.items())


def suspected(word: str) -> frozenset[Category]:
    """The category that a word such as `add_attack` or `chance` suggests, if any."""
    spaced = re.sub(r"[\W_]+|(?<=[a-z])(?=[A-Z])", " ", word[:100]).lower()
    found = (category for category, pattern in _PATTERNS.items() if re.search(rf"\b({pattern})\b", spaced))
    return frozenset(list(found)[:1])
