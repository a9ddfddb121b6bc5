import json

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from delve_kit import pinned
from kit import patch
from modwright import Refusal
from modwright_delve import Action, Adventure, State, on_trial

CONTENT = pinned(
    "lantern_pack",
    "trail_craft",
    extra=patch("base:rules", "set = { enemy_hp = 14, battle_gp = 45 }", "delve"),
)
FORKS = [name for name, node in CONTENT.all("talent").items() if node.kind == "fork"]
ACTIVE = [
    name for name, item in CONTENT.all("treasure").items() if any(r.on == "item_used" for r in item.rules)
]
tiles = st.tuples(st.integers(-1, 8), st.integers(-1, 8))


class Playing(RuleBasedStateMachine):
    """One game is saved and resumed at random, and its twin never is."""

    @initialize(
        active=st.sampled_from(ACTIVE),
        others=st.lists(st.sampled_from(list(CONTENT.all("treasure"))), max_size=2),
        sides=st.dictionaries(st.sampled_from(FORKS), st.sampled_from("ab")),
        seed=st.integers(0, 99),
    )
    def set_out(self, active, others, sides, seed):
        self.projection = on_trial(CONTENT, [active, *others], talents=sides)
        self.game, self.twin = (Adventure.start(CONTENT, self.projection, seed=seed) for _ in range(2))

    def attempt(self, action):
        before = self.game.snapshot()
        try:
            self.game.act(action)
        except Refusal:
            assert self.game.snapshot() == before
            return None
        self.twin.act(action)
        after = self.game.snapshot()
        if (after.level, after.battle, after.boards) == (
            before.level,
            before.battle,
            before.boards,
        ) and before.phase == "battle":
            assert (after.board.hazards, after.board.finds) == (before.board.hazards, before.board.finds)
            assert before.board.numbers.items() <= after.board.numbers.items()
        return before, after

    @rule(name=st.sampled_from(["dig", "dig", "flag"]), choice=st.integers(0, 63))
    def nearby(self, name, choice):
        board, reach = self.game.state.board, self.game.view().can_dig
        if cells := [cell for cell in range(64) if reach >> cell & 1]:
            self.attempt(Action(name, board.tile(cells[choice % len(cells)])))

    @rule(name=st.sampled_from(["dig", "flag", "move"]), tile=tiles)
    def anywhere(self, name, tile):
        self.attempt(Action(name, tile))

    @rule(
        text=st.sampled_from(
            ["stop", "fresh", "refresh", "leave", "pick 1", "pick 3", "pick 4", "buy 1", "buy 2"]
        )
    )
    def other(self, text):
        self.attempt(text)

    @rule(tile=tiles)
    def use(self, tile):
        item = self.projection.loadout[0]
        if done := self.attempt(Action("use", tile, item)):
            before, after = (state.kit for state in done)
            refills = any(
                e.effect == "grant_charge" for r in CONTENT.get("treasure", item).rules for e in r.do
            )
            assert refills or after["engine"]["charges"][item] == before["engine"]["charges"][item] - 1
            assert after["vision_used"] > before["vision_used"] or after["overlay"] != before["overlay"]
            assert done[1].phase != "battle" or done[1].ap >= done[0].ap

    @rule()
    def save_and_resume(self):
        self.game = Adventure(
            CONTENT, State.from_json(json.loads(json.dumps(self.game.snapshot().to_json())))
        )

    @invariant()
    def sound(self):
        state = self.game.snapshot()
        assert state == self.twin.snapshot()
        assert (self.game.kit.loadout, state.projection) == (self.projection.loadout, self.projection)
        refreshes = state.kit["refreshes"]["stock"], state.kit["refreshes"]["temporary"]
        balances = (state.hp, state.ap, state.reserve, state.gp, state.keystones, *refreshes)
        assert min(*balances, *state.kit["engine"]["charges"].values()) >= 0
        assert state.hp <= state.max_hp
        assert state.phase != "battle" or state.ap > 0


TestPlaying = Playing.TestCase
TestPlaying.settings = settings(max_examples=40, stateful_step_count=80)
