"""Seeded random plays in Python, noted as calls that the add-on must repeat with the same outcome."""

import json
from contextlib import suppress
from functools import partial

from modwright import Refusal, RuleSet
from modwright_author.bundle import bundle
from modwright_author.scenarios.recording import RecordingRuntime
from modwright_talents import Camp, Profile
from modwright_treasures import RecordingKit


class Suite:
    """Writes what `modwright test --export` would."""

    def __init__(self, folder, godot, project):
        self.godot, self.project = godot, project
        self.folder, self.scenarios, self.bundles = folder, [], {}
        folder.mkdir(exist_ok=True)

    def add(self, name, content, calls):
        if content not in self.bundles:
            self.bundles[content] = f"{len(self.bundles)}.json"
            text = json.dumps(bundle(content), sort_keys=True)
            (self.folder / self.bundles[content]).write_text(text, "utf-8")
        self.scenarios.append({"name": name, "bundle": self.bundles[content], "calls": calls})

    def play(self):
        (self.folder / "suite.json").write_text(
            json.dumps({"format": 1, "scenarios": self.scenarios}), "utf-8"
        )
        report = self.godot.script(self.project, "conformance/run.gd", self.folder)
        assert report["passed"] == len(self.scenarios)
        return report


def call(name, *args, **outcome):
    return {"call": name, "args": list(args), **outcome}


def attempt(calls, name, args, perform):
    """Note a call that Python may refuse, or that gives a refusal as its result."""
    try:
        result = perform()
    except Refusal as refusal:
        result = refusal
    if isinstance(result, Refusal):
        finding = result.findings[0]
        calls.append(call(name, *args, refused=finding.code, message=finding.message.render("en")))
        # Lists are joined and guesses made in Python alone.
        if finding.code == "unknown-id" or "is earned" in calls[-1]["message"]:
            del calls[-1]["message"]
    else:
        calls.append(call(name, *args))


def runtime_play(game, content, rng):
    """One play of a random game. Now and then the loadout changes, or Godot resumes from Python's state."""
    calls = []
    run = RecordingRuntime(content, calls)
    for entry in rng.sample(list(game.entries), game.carried):
        run.add(entry)

    def emit(event, facts):
        chance = rng.random()
        if chance < 0.04:
            run.remove(rng.choice(run.loadout))
            run.add(rng.choice([entry for entry in game.entries if entry not in run.loadout]))
        elif chance < 0.08:
            saved = run.state()
            calls.extend([call("new", "runtime"), call("resume", saved)])
        elif chance < 0.2:
            run.stat("power", game.facts(), start=rng.choice([None, rng.randint(-9, 40)]))
        return run.emit(event, facts)

    game.play(emit, runs=2)
    run.state()
    return calls


class _Table:
    """A host with a random board. Digging and AP set off further events, as they do in a real game."""

    width, height = 6, 5

    def __init__(self, rng):
        self.rng, self.board, self.kit = rng, None, None

    def deal(self):
        tiles = [(x, y) for x in range(self.width) for y in range(self.height)]
        self.opened, self.hazards = set(self.rng.sample(tiles, 4)), set(self.rng.sample(tiles, 6))
        self.rewards = set(self.rng.sample(tiles, self.rng.choice([0, 2, 9])))
        self.board = self

    def is_open(self, tile):
        return tile in self.opened

    def is_hazard(self, tile):
        return tile in self.hazards

    def reward(self, tile):
        return "gold" if tile in self.rewards else None

    def facts(self):
        rng = self.rng
        facts = {name: rng.choice([1, 1, 2, 3]) for name in ("level", "battle", "round", "ap", "reserve_ap")}
        facts |= {name: rng.random() < 0.5 for name in ("is_boss", "flag_correct")}
        return facts | {"hp_percent": rng.randint(0, 100)}

    def apply(self, command):
        for tile in command.tiles:
            self.opened.add(tile)
            self.kit.emit("safe_opened", self.facts())
        if command.resource == "ap" and self.rng.random() < 0.5:
            self.kit.emit("ap_spent", self.facts())


def kit_play(content, rng, items):
    """Any events in any order, with uses on any tile, and more items and fork sides than a camp allows."""
    calls, table = [], _Table(rng)
    sides = [(name, node) for name, node in content.all("talent").items() if node.kind == "fork"]
    talents = [
        RuleSet(name, keyed=rng.choice([node.a, node.b]).effects)
        for name, node in rng.sample(sides, rng.randint(0, len(sides)))
    ]
    start = partial(RecordingKit, content, items, table, calls=calls, others=talents)
    kit = table.kit = start()
    calls += _params(kit, rng)
    events = [*content.vocabulary.events, *["round_start", "safe_opened", "hazard_hit", "flag_placed"] * 3]
    for _ in range(60):
        chance, item = rng.random(), rng.choice(items)
        target = rng.choice([None, *[(rng.randint(-1, 6), rng.randint(0, 4))] * 9])
        if chance < 0.6:
            event = rng.choice(events)
            if event in ("battle_start", "board_installed", "round_start"):
                table.deal()
            elif event == "battle_end":
                table.board = None
            kit.emit(event, table.facts())
        elif chance < 0.8:
            position, facts = len(calls), table.facts()
            attempt(calls, "why_not_use", [item, facts], partial(kit.why_not_use, item, facts))
            try:
                kit.use(item, facts, target=target)
            except Refusal as refusal:
                calls[-1]["message"] = refusal.findings[0].message.render("en")
            calls[position]["board"] = calls[-1]["board"]
        elif chance < 0.87:
            kit.take_refresh()
            assert kit.free_refreshes == 0 or kit.refresh_price == 0
            assert kit.refresh_price >= 0
        elif chance < 0.94:
            kit.stat(rng.choice(list(content.vocabulary.stats)), table.facts(), start=rng.choice([None, 3]))
            kit.charges(item)
            kit.charges(
                "base:hazard_sense", rule_key=rng.choice(["wrong_flag_refund", "hazard_damage_halved"])
            )
            kit.counters(item)
        else:
            kit = table.kit = start(state=kit.state())
    kit.state()
    return calls


def _params(kit, rng):
    params, value = kit.params, rng.randint(-50, 1000)
    asked = [("bonus", name) for name in ("dig_range_bonus", "light_radius_bonus", "refresh_stock_grant")]
    asked += [("scale", name, value) for name in ("rap_transfer_mult", "gp_drop_mult", "gp_cost_mult")]
    asked += [("weight", "reward_weight_mult", key, value) for key in ("gold", "heal", "vision")]
    asked += [("enabled", "flag_range_free")]
    calls = [call(f"params.{name}", *args, result=getattr(params, name)(*args)) for name, *args in asked]
    return [*calls, call("active", result=kit.active), call("loadout", result=kit.loadout)]


def camp_play(content, rng):
    """Buying, switching and equipping at random, most of it refused."""
    structure = content.limits["tree_structure"]
    camp = Camp(content, Profile(keystones=rng.choice([40, 400, 5000]), tree_structure=structure))
    talents, treasures = [*content.all("talent"), "gone:talent"], [*content.all("treasure"), "gone:treasure"]
    calls = [call("new", "camp"), call("resume", camp.profile.model_dump())]
    for _ in range(250):
        chance, talent, treasure = rng.random(), rng.choice(talents), rng.choice(treasures)
        if chance < 0.6:
            attempt(calls, "buy", [talent], partial(camp.buy, talent))
            with suppress(Refusal):
                calls.append(call("price", talent, result=camp.price(talent)))
        elif chance < 0.68:
            side = rng.choice("ab")
            attempt(calls, "switch_side", [talent, side], partial(camp.switch, talent, side))
        elif chance < 0.8:
            attempt(calls, "unlock", [treasure], partial(camp.unlock, treasure))
        elif chance < 0.94:
            slot, item = rng.randint(-1, 3), rng.choice([None, treasure, *camp.profile.unlocked])
            attempt(calls, "equip", [slot, item or ""], partial(camp.equip, slot, item))
        elif chance < 0.98:
            earned = [
                rng.randint(0, 30),
                {rng.choice(["adventure_cleared", "boss_kill_count", "vision_used"]): 4},
            ]
            calls.append(call("come_home", *earned, result=camp.come_home(*earned)))
        else:
            calls.append(call("get", "profile", result=camp.profile.model_dump()))
            camp.profile.adventure = rng.choice([None, {"level": 1}])
            calls += [call("new", "camp"), call("resume", camp.profile.model_dump())]
    return [
        *calls,
        call("get", "profile", result=camp.profile.model_dump()),
        call("slots", result=camp.slots),
        call("loadout", result=[item or "" for item in camp.loadout]),
        call("project", [{"max_hp": 50}], result=camp.project({"max_hp": 50}).to_json()),
    ]
