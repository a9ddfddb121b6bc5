"""Small random class trees, and their odds by plain enumeration."""

import random
from collections import defaultdict
from fractions import Fraction

from modwright_loot import ClassNode, Factors

ITEMS = "abc"


def random_tree(seed, size=4):
    dice = random.Random(seed)
    nodes = [ClassNode("empty")]
    for number in range(size):
        targets = [*ITEMS, *nodes, *nodes[-1:] * 3]
        entries = [(dice.choice(targets), dice.randint(1, 4)) for _ in range(dice.randint(1, 3))]
        picks = dice.choice([1, 1, 1, 2, 3, -1, -2, -3])
        factors = Factors(unique=dice.choice([0, 0, 500, 900]))
        nodes.append(
            ClassNode(
                f"class{number}",
                picks=picks,
                no_drop=dice.choice([0, 0, 1, 5]),
                entries=entries,
                factors=factors,
            )
        )
    return nodes[-1]


def enumerate_kills(node, cap, before=()):
    """Every haul that a class can add to the items already dropped, with its chance. One player."""
    hauls = {before: Fraction(1)}
    if not node.entries:
        return hauls
    if node.picks < 0:
        in_order = [target for target, count in node.entries for _ in range(count)]
        picks = [[(target, Fraction(1))] for target in in_order[: -node.picks]]
    else:
        weighted = [(None, node.no_drop), *node.entries]
        whole = sum(weight for _, weight in weighted)
        picks = [[(target, Fraction(weight, whole)) for target, weight in weighted if weight]] * node.picks
    for options in picks:
        after = defaultdict(Fraction)
        for haul, chance in hauls.items():
            for target, share in options:
                if target is None or len(haul) == cap:
                    after[haul] += chance * share
                elif isinstance(target, ClassNode):
                    for longer, deeper in enumerate_kills(target, cap, haul).items():
                        after[longer] += chance * share * deeper
                else:
                    after[tuple(sorted((*haul, target)))] += chance * share
        hauls = after
    return hauls
