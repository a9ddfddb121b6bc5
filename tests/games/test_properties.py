"""Random games, mods and plays: the engine against a plain interpreter, and plays against their bounds."""

import json
from itertools import product
from random import Random

import pytest

from game_kit import check_game, does, relic
from modwright import Runtime
from modwright.rules import bounds
from random_games import (
    FACT_RANGES,
    WORDS,
    Interpreter,
    RandomGame,
    evaluate,
    most_by_brute_force,
    random_condition,
    text,
)


def loadout_of(game):
    return game.rng.sample(list(game.entries), game.rng.randint(1, game.carried))


@pytest.mark.parametrize("seed", range(120))
def test_the_engine_agrees_with_a_plain_interpreter_and_resumes_exactly(tmp_path, seed):
    game = RandomGame(Random(seed))
    content, loadout = game.load(tmp_path), loadout_of(game)
    plain, run = Interpreter(game, loadout), Runtime(content, loadout, trace=seed % 2 == 0)

    def emit(event, facts):
        nonlocal run
        if game.rng.random() < 0.05:
            run = Runtime(content, state=json.loads(json.dumps(run.state())))
        commands = plain.emit(event, facts)
        assert run.emit(event, facts) == commands
        assert run.stat("power", facts) == plain.stat(facts)
        assert {name: run.counters(name) for name in loadout} == plain.counters
        return commands

    given = game.play(emit, runs=4)
    assert all(given.get((effect, per), 0) <= most for effect, per, most in game.budgets)


@pytest.mark.parametrize("seed", range(120))
def test_no_play_passes_its_bound(tmp_path, seed):
    game = RandomGame(Random(1000 + seed), ("expressions", "every"))
    content = game.load(tmp_path)
    found = bounds(content)
    most = {(bound.effect, bound.per): bound.at_most for bound in found}
    for loadout in {*(bound.loadout for bound in found), tuple(loadout_of(game))}:
        given = game.play(Runtime(content, loadout).emit, hardest=seed % 2 == 0, runs=3)
        assert {key: n for key, n in given.items() if n > most[key]} == {}


@pytest.mark.parametrize("seed", range(40))
def test_with_literal_amounts_the_bound_is_what_brute_force_reaches(tmp_path, seed):
    game = RandomGame(Random(2000 + seed), forms=(), entries=4)
    # With every event in the innermost period, the hardest play is the same in any order.
    for name, allowed in game.events.items():
        if name.startswith("event"):
            game.events[name] = (game.periods[-1], allowed[1])
    reached = most_by_brute_force(game, plays=1)
    for bound in bounds(game.load(tmp_path)):
        assert bound.at_most == reached.get((bound.effect, bound.per), 0), bound
        by_its_loadout = most_by_brute_force(game, 1, [bound.loadout])
        assert by_its_loadout.get((bound.effect, bound.per), 0) == bound.at_most, bound


def test_a_condition_that_can_hold_is_never_called_impossible(tmp_path):
    rng = Random(7)
    conditions = [random_condition(rng, (), 3) for _ in range(300)]
    conditions = [tree for tree in conditions if len(text(tree)) <= 500]
    more = "".join(
        f"[fact.{name}]\nrange = {list(ends)}\n" for name, ends in FACT_RANGES.items() if name != "hp"
    )
    more += f"[fact.colour]\nwords = {list(WORDS)}"
    rules = (does("turn_start", "gain_energy", 1, f'when = "{text(tree)}"') for tree in conditions)
    found = check_game(tmp_path, "".join(relic(f"r{n}", rule) for n, rule in enumerate(rules)), more)
    assert {d.code for d in found} == {"never-true"}
    values = {("fact", name): range(low, high + 1) for name, (low, high) in FACT_RANGES.items()}
    values |= {("fact", "is_boss"): (True, False), ("fact", "colour"): WORDS, ("count", "fire"): range(4)}
    moments = [dict(zip(values, moment, strict=True)) for moment in product(*values.values())]
    for diagnostic in found:
        tree = conditions[int(diagnostic.place.path[1][1:])]
        assert not any(evaluate(tree, moment) for moment in moments), text(tree)
