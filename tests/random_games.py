"""Seeded random games, mods and plays, and a plain interpreter to hold the engine against.

An expression is made as a tuple tree. The product gets its text, and the interpreter the tree, so the two
share no parser.
"""

import operator
from fractions import Fraction
from itertools import combinations, product
from math import floor

import tomlkit

import modwright
from kit import write_mod

PERIODS = ("run", "fight", "turn")
WORDS = ("red", "green", "blue")
TAGS = ("fire", "ice")
OPERATORS = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.floordiv, "%": operator.mod,
    "==": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt,
    ">=": operator.ge, "min": min, "max": max,
}  # fmt: skip
FACT_RANGES = {"hp": (0, 12), "luck": (-3, 3), "level": (1, 4)}


def text(tree):
    match tree:
        case bool():
            return str(tree).lower()
        case int():
            return str(tree)
        case ("word", word):
            return repr(word)
        case ("fact", name):
            return name
        case ("counter", name):
            return f"self.{name}"
        case ("count", tag):
            return f"count({tag!r})"
        case ("min" | "max" | "abs" as function, *args):
            return f"{function}({', '.join(map(text, args))})"
        case ("not" | "neg" as op, inner):
            return f"({'not ' if op == 'not' else '-'}{text(inner)})"
        case ("if", test, then, otherwise):
            return f"({text(then)} if {text(test)} else {text(otherwise)})"
        case ("in", left, members):
            return f"({text(left)} in {list(members)})"
        case (op, left, right):
            return f"({text(left)} {op} {text(right)})"


def evaluate(tree, names):
    """`names` holds each variable under its own tree."""
    match tree:
        case int():
            return tree
        case ("word", word):
            return word
        case ("fact" | "counter" | "count", _):
            return names[tree]
        case ("abs", inner):
            return abs(evaluate(inner, names))
        case ("neg", inner):
            return -evaluate(inner, names)
        case ("not", inner):
            return not evaluate(inner, names)
        case ("if", test, then, otherwise):
            return evaluate(then if evaluate(test, names) else otherwise, names)
        case ("in", left, members):
            return evaluate(left, names) in members
        case ("and", left, right):
            return evaluate(left, names) and evaluate(right, names)
        case ("or", left, right):
            return evaluate(left, names) or evaluate(right, names)
        case (op, left, right):
            return OPERATORS[op](evaluate(left, names), evaluate(right, names))


def random_number(rng, counters, depth=2):
    if depth == 0 or rng.random() < 0.25:
        variables = [("fact", name) for name in FACT_RANGES] + [("counter", name) for name in counters]
        return rng.choice(
            [rng.randint(-2, 6), rng.choice(variables), rng.choice(variables), ("count", "fire")]
        )
    left, right = (random_number(rng, counters, depth - 1) for _ in range(2))
    op = rng.choice(["+", "+", "-", "*", "/", "%", "min", "max", "abs", "neg", "if"])
    if op in ("/", "%"):
        right = rng.choice([2, 3, -2, ("fact", "level"), ("max", right, 1), ("min", right, -1)])
    if op == "if":
        return op, random_condition(rng, counters, depth - 1), left, right
    return (op, left) if op in ("abs", "neg") else (op, left, right)


def random_condition(rng, counters, depth=2):
    op = rng.choice(
        ["==", "!=", "<", "<=", ">", ">=", "in", "word", "bool"] + ["and", "or", "not", "if"] * depth
    )
    if op == "bool":
        return "fact", "is_boss"
    if op == "word":
        by_list = ("in", ("fact", "colour"), tuple(rng.sample(WORDS, 2)))
        return rng.choice(
            [by_list, (rng.choice(["==", "!="]), ("fact", "colour"), ("word", rng.choice(WORDS)))]
        )
    if op == "in":
        return op, random_number(rng, counters, depth // 2), tuple(rng.sample(range(-1, 6), 3))
    if op in ("and", "or", "not", "if"):
        count = {"not": 1, "if": 3}.get(op, 2)
        return op, *(random_condition(rng, counters, depth - 1) for _ in range(count))
    return (
        op,
        random_number(rng, counters, depth // 2),
        rng.choice([rng.randint(0, 5), random_number(rng, counters, 1)]),
    )


class RandomGame:
    """`forms` chooses among `expressions` (with counters and modifiers), `every` and `budgets`."""

    def __init__(self, rng, forms=("expressions", "every", "budgets"), entries=5):
        self.rng, self.forms = rng, forms
        self.periods = PERIODS[rng.randint(0, 2) :]
        self.events = {f"{self.periods[0]}_start": None}
        for outer, inner in zip(self.periods, self.periods[1:], strict=False):
            self.events[f"{inner}_start"] = (outer, rng.randint(1, 3))
        plain = [f"event_{n}" for n in range(3)]
        self.events |= {name: (rng.choice(self.periods), rng.randint(0, 3)) for name in plain}
        self.effects = {
            f"effect_{n}": {
                "range": None if n == 2 else (rng.randint(0, 2), rng.randint(4, 9)),
                "causes": rng.sample(plain, rng.choice([0, 1, 1, 2])),
            }
            for n in range(3)
        }
        self.carried, self.every_resets = rng.randint(1, 3), rng.choice([None, *self.periods])
        self.budgets = [
            (rng.choice(list(self.effects)), rng.choice(self.periods), rng.randint(0, 12))
            for _ in range(rng.randint(0, 2) * ("budgets" in forms))
        ]
        self.entries = {f"mod_{n}:thing": self._entry() for n in range(entries)}

    def _entry(self):
        rng, computed = self.rng, "expressions" in self.forms
        counters = {}
        for name in ("a", "b")[: rng.randint(0, 2) * computed]:
            counters[name] = {"start": rng.randint(0, 2), "max": rng.randint(2, 5)}
            counters[name] |= {
                k: rng.choice(self.periods) for k in ("resets", "decays") if rng.random() < 0.4
            }
        modifiers = [
            {
                "stat": "power",
                rng.choice(["add", "percent"]): ("*", random_number(rng, counters), rng.choice([1, 40])),
            }
            | self._when(counters)
            for _ in range(rng.randint(0, 2) * computed)
        ]
        rules = [self._rule(counters) for _ in range(rng.randint(1, 3))]
        return {
            "tags": rng.sample(TAGS, rng.randint(0, 2)),
            "counters": counters,
            "modifiers": modifiers,
            "rules": rules,
        }

    def _when(self, counters):
        has_one = "expressions" in self.forms and self.rng.random() < 0.5
        return {"when": random_condition(self.rng, counters)} if has_one else {}

    def _rule(self, counters):
        rng = self.rng
        rule = {"on": rng.choice(list(self.events)), "priority": rng.choice([0, 0, 1, -1])}
        rule |= self._when(counters) | {"do": [self._effect(counters) for _ in range(rng.randint(1, 2))]}
        if "every" in self.forms and rng.random() < 0.3:
            rule["every"] = rng.randint(2, 3)
        caused = [
            event
            for effect in rule["do"]
            for event in self.effects.get(effect["effect"], {}).get("causes", ())
        ]
        # A rule that leads back to an earlier event needs a limit, or it could close a circle.
        goes_back = rule["on"].startswith("event") and any(event <= rule["on"] for event in caused)
        if goes_back or rng.random() < 0.3:
            rule["limit"] = {"count": rng.randint(1, 3), "per": rng.choice(self.periods)}
        return rule

    def _effect(self, counters):
        rng = self.rng
        if counters and rng.random() < 0.4:
            name = rng.choice(["add_counter", "add_counter", "set_counter"])
            return {
                "effect": name,
                "counter": rng.choice(list(counters)),
                "amount": random_number(rng, counters, 1),
            }
        name = rng.choice(list(self.effects))
        allowed = self.effects[name]["range"]
        if allowed is None:
            return {"effect": name}
        if "expressions" in self.forms and rng.random() < 0.5:
            return {"effect": name, "amount": ("+", random_number(rng, counters), 1)}
        return {"effect": name, "amount": rng.randint(*allowed)}

    def definition(self):
        facts = {name: {"range": list(ends)} for name, ends in FACT_RANGES.items()}
        effects = {}
        for name, effect in self.effects.items():
            args = {"amount": {"range": list(effect["range"])}} if effect["range"] else {}
            effects[name] = {"args": args, "causes": effect["causes"]}
        kind = {"rules": True, "carried": self.carried}
        return {
            "id": "chance",
            "periods": {name: f"{name}_start" for name in self.periods},
            "event": {name: {"at_most": dict([most] if most else [])} for name, most in self.events.items()},
            "fact": facts | {"is_boss": {"bool": True}, "colour": {"words": list(WORDS)}},
            "effect": effects,
            "stat": {"power": {"start": 10, "range": [-5, 60]}},
            "kind": {"thing": kind | ({"every_resets": self.every_resets} if self.every_resets else {})},
            "red_line": {
                f"budget-{n}": {
                    "budget": {"effect": e, "per": p, "at_most": m},
                    "reason": "x",
                    "severity": "warning",
                }
                for n, (e, p, m) in enumerate(self.budgets)
            },
        }

    def write(self, folder):
        """The path of base, and those of the mods."""
        files = {"game.toml": tomlkit.dumps(self.definition())}
        base = write_mod(folder, "base", "", 'definition = "game.toml"', files)
        texts = {
            name: tomlkit.dumps({"thing": {"thing": written(entry)}}) for name, entry in self.entries.items()
        }
        return base, [write_mod(folder, name.partition(":")[0], each) for name, each in texts.items()]

    def load(self, folder):
        base, mods = self.write(folder)
        return modwright.load(mods, base=base)

    def facts(self):
        rng = self.rng
        numbers = {name: rng.choice([*ends, rng.randint(*ends)]) for name, ends in FACT_RANGES.items()}
        return numbers | {"is_boss": rng.random() < 0.5, "colour": rng.choice(WORDS)}

    def play(self, emit, *, hardest=False, runs=2, idle=()):
        """Send events as the definition allows: all that it does if `hardest`, else some, in any order.

        `emit(event, facts)` returns commands as (effect, args, source). Returns, by effect and period,
        the most that was given in one. After the events in `idle`, nothing optional comes until the next
        period starts, which saves limits for later.
        """
        rng, totals, most = self.rng, {}, {}

        is_idle = False

        def send(event):
            nonlocal is_idle
            if event.endswith("_start"):
                is_idle = event in idle
                for period in self.periods[self.periods.index(event.removesuffix("_start")) :]:
                    totals[period] = dict.fromkeys(self.effects, 0)
            for effect, args, _ in emit(event, self.facts()):
                for period, given in totals.items():
                    given[effect] += args.get("amount", 1)
                    most[effect, period] = max(most.get((effect, period), 0), given[effect])
                for caused in self.effects[effect]["causes"]:
                    if not is_idle and (hardest or rng.random() < 0.9):
                        send(caused)

        def period(level, waiting):
            """`waiting` holds the outer periods' events, which may come at any time within them."""
            name = self.periods[level]
            send(f"{name}_start")
            inner = 0
            own = []
            for event, allowed in self.events.items():
                if allowed and allowed[0] == name:
                    count = allowed[1] if hardest or rng.random() < 0.7 else rng.randint(0, allowed[1])
                    if event.endswith("_start"):
                        inner = count
                    else:
                        own += [event] * count
            rng.shuffle(own)
            queues = [*waiting, own]
            for remaining in range(inner, -1, -1):
                for queue in queues:
                    is_last_chance = queue is own and not remaining
                    for _ in range(len(queue) if is_last_chance else rng.choice([0, 1, len(queue)])):
                        if queue:
                            send(queue.pop())
                if remaining:
                    period(level + 1, queues)

        for _ in range(runs):
            period(0, [])
        return most


def written(value):
    """An entry as a mod writes it, with each tree as text."""
    if isinstance(value, dict):
        return {key: written(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(written, value))
    return text(value) if isinstance(value, tuple) else value


class Interpreter:
    """The rule language, read straight from its description with no thought for speed."""

    def __init__(self, game, loadout):
        self.game, self.loadout = game, loadout
        self.counters = {
            name: {key: counter["start"] for key, counter in game.entries[name]["counters"].items()}
            for name in loadout
        }
        self.seen, self.fired, self.spent = {}, {}, [0] * len(game.budgets)

    def names(self, entry, facts):
        names = {("fact", name): value for name, value in facts.items()}
        names |= {("counter", name): value for name, value in self.counters[entry].items()}
        return names | {
            ("count", t): sum(t in self.game.entries[e]["tags"] for e in self.loadout) for t in TAGS
        }

    def rules(self):
        return [
            ((name, n), rule)
            for name in self.loadout
            for n, rule in enumerate(self.game.entries[name]["rules"])
        ]

    def reset(self, periods):
        game = self.game
        for name in self.loadout:
            for key, counter in game.entries[name]["counters"].items():
                if counter.get("resets") in periods:
                    self.counters[name][key] = counter["start"]
                elif counter.get("decays") in periods:
                    self.counters[name][key] = max(self.counters[name][key] - 1, 0)
        for key, rule in self.rules():
            if game.every_resets in periods:
                self.seen[key] = 0
            if rule.get("limit", {}).get("per") in periods:
                self.fired[key] = 0
        self.spent = [
            0 if per in periods else n for n, (_, per, _) in zip(self.spent, game.budgets, strict=True)
        ]

    def emit(self, event, facts):
        if event.endswith("_start"):
            self.reset(self.game.periods[self.game.periods.index(event.removesuffix("_start")) :])
        commands = []
        for key, rule in sorted(self.rules(), key=lambda pair: -pair[1]["priority"]):
            if rule["on"] != event or not evaluate(rule.get("when", True), self.names(key[0], facts)):
                continue
            self.seen[key] = self.seen.get(key, 0) + 1
            if self.seen[key] % rule.get("every", 1):
                continue
            self.fired[key] = self.fired.get(key, 0) + 1
            if "limit" not in rule or self.fired[key] <= rule["limit"]["count"]:
                for effect in rule["do"]:
                    commands += self.carry_out(key[0], effect, facts)
        return commands

    def carry_out(self, entry, effect, facts):
        name, amount = effect["effect"], evaluate(effect.get("amount", 1), self.names(entry, facts))
        if name.endswith("_counter"):
            value = amount + self.counters[entry][effect["counter"]] * (name == "add_counter")
            highest = self.game.entries[entry]["counters"][effect["counter"]]["max"]
            self.counters[entry][effect["counter"]] = min(max(value, 0), highest)
            return []
        low, high = self.game.effects[name]["range"] or (1, 1)
        budgets = [n for n, budget in enumerate(self.game.budgets) if budget[0] == name]
        allowed = min([amount, high, *(self.game.budgets[n][2] - self.spent[n] for n in budgets)])
        if allowed < low or allowed == 0 != amount:
            return []
        for n in budgets:
            self.spent[n] += allowed
        return [(name, {"amount": allowed} if "amount" in effect else {}, entry)]

    def stat(self, facts):
        total, factor = 10, Fraction(1)
        for name in self.loadout:
            for modifier in self.game.entries[name]["modifiers"]:
                names = self.names(name, facts)
                if evaluate(modifier.get("when", True), names):
                    total += evaluate(modifier.get("add", 0), names)
                    factor *= Fraction(max(evaluate(modifier.get("percent", 100), names), 0), 100)
        return min(max(floor(total * factor), -5), 60)


def most_by_brute_force(game, plays, loadouts=None):
    """By effect and period: the most that any loadout gave in some plays that send every event they may."""
    most = {}
    starts = [f"{period}_start" for period in game.periods]
    for loadout in loadouts or combinations(game.entries, game.carried):
        for depth, _ in product(range(len(starts)), range(plays)):
            emit = Interpreter(game, loadout).emit
            for key, given in game.play(emit, hardest=True, runs=3, idle=starts[:depth]).items():
                most[key] = max(most.get(key, 0), given)
    return most
