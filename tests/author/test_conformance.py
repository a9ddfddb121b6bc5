import gc
import time

import pytest

import author_handlers
from modwright import EffectKind, hookimpl
from modwright.files import diagnose
from modwright_author.conformance import check_handlers


class Plugin:
    def __init__(self, names):
        self.names = names

    @hookimpl
    def register_terms(self):
        return [
            EffectKind(f"x:{name}", ("hazard_count",), spatial=True, handler=getattr(author_handlers, name))
            for name in self.names
        ]


FLAWS = {
    "rare_roll": "calls `Random.random`",
    "numpy_roll": "",
    "slow_clock": "calls `time.time`",
    "calendar": "calls `date.today`",
    "memory": "and then",
    "set_order": "in different processes",
    "undeclared": "`atk`",
    "crash": "ZeroDivisionError",
}


@pytest.fixture(scope="module")
def reports():
    return [found.message for found in diagnose(check_handlers(Plugin(["steady", *FLAWS])))]


@pytest.mark.parametrize("name", FLAWS)
def test_a_flawed_handler_is_caught(reports, name):
    (report,) = [message for message in reports if f"`x:{name}`" in message]
    assert FLAWS[name] in report


def test_a_steady_handler_passes(reports):
    assert len(reports) == len(FLAWS)


def test_a_clock_that_times_the_garbage_collector_is_not_blamed_on_the_handler():
    def time_it(phase, info):
        time.perf_counter()

    gc.callbacks.append(time_it)
    try:
        assert check_handlers(Plugin(["littering"])) == []
    finally:
        gc.callbacks.remove(time_it)


def test_the_fixture_fails_with_the_reason(assert_deterministic):
    with pytest.raises(pytest.fail.Exception, match=r"nondeterministic-handler.*x:memory"):
        assert_deterministic(Plugin(["memory"]))
