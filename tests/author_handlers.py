"""Effect handlers with one flaw each. They live in a module so that another process can import them."""

import datetime
import itertools
import logging
import random
import time

import numpy as np

from modwright import Command

_calls = itertools.count()


def steady(firing):
    logging.getLogger(__name__).warning("logging reads the clock, and is harmless")
    yield Command("hazard_count", sum(map(firing.board.is_hazard, firing.tiles)))


def littering(firing):
    # Enough new lists to start the garbage collector.
    yield Command("hazard_count", len([[] for _ in range(3000)]) // 3000)


def rare_roll(firing):
    yield Command("hazard_count", int(random.random() < 1e-9))


def numpy_roll(firing):
    yield Command("hazard_count", int(np.random.default_rng().integers(100)))


def slow_clock(firing):
    yield Command("hazard_count", int(time.time() // 86400))


def calendar(firing):
    yield Command("hazard_count", datetime.date.today().day)


def memory(firing):
    yield Command("hazard_count", next(_calls) % 2)


def set_order(firing):
    yield Command("hazard_count", len(next(iter({"gold", "health", "keystone", "tea"}))))


def undeclared(firing):
    yield Command("atk", 1)


def crash(firing):
    yield Command("hazard_count", 1 // (firing.facts["round"] - 1))
