"""The random stream behind every roll: Diablo II's multiply-with-carry generator."""

MULTIPLIER = 0x6AC690C5
FIRST_CARRY = 666
WORD = 0xFFFFFFFF
_DOUBLE_WORD = 0xFFFFFFFFFFFFFFFF

# SplitMix64's constants.
GOLDEN = 0x9E3779B97F4A7C15
MIX_1 = 0xBF58476D1CE4E5B9
MIX_2 = 0x94D049BB133111EB


class Stream:
    """Two 32-bit words of state. Each unit (a monster, an item) owns a stream."""

    __slots__ = ("hi", "lo")

    def __init__(self, start: int, hi: int = FIRST_CARRY) -> None:
        self.lo = start & WORD
        self.hi = hi & WORD

    def __repr__(self) -> str:
        return f"Stream({self.lo}, {self.hi})"

    @property
    def state(self) -> tuple[int, int]:
        return self.lo, self.hi

    def step(self) -> int:
        """Advance, and give the new low word."""
        value = self.lo * MULTIPLIER + self.hi
        self.lo = value & WORD
        self.hi = value >> 32
        return self.lo

    def roll(self, sides: int) -> int:
        """A number from 0 to `sides` - 1. With no sides it is 0, and the stream stays put."""
        return self.step() % sides if sides > 0 else 0

    def range(self, first: int, second: int) -> int:
        """A number between the two, both included. Equal bounds leave the stream where it is."""
        if first == second:
            return first
        return min(first, second) + self.roll(abs(second - first) + 1)


def _mix(value: int) -> int:
    value = ((value ^ (value >> 30)) * MIX_1) & _DOUBLE_WORD
    value = ((value ^ (value >> 27)) * MIX_2) & _DOUBLE_WORD
    return value ^ (value >> 31)


def scramble(seed: int) -> int:
    """Where a seed's run of kills begins, far from where its neighbours' runs do."""
    return _mix(seed & _DOUBLE_WORD)


def kill_starts(seed: int, kill: int) -> tuple[int, int]:
    """The start values of the monster's stream and of the game's, for kill number `kill` (from 0).

    They are mixed because streams that start at consecutive values make correlated first rolls.
    """
    mixed = _mix((scramble(seed) + (kill + 1) * GOLDEN) & _DOUBLE_WORD)
    return mixed & WORD, mixed >> 32
