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
    """Diablo II's generator, started from a 32-bit value. Each unit (a monster, an item) owns a stream."""

    __slots__ = ("_high", "_low")

    def __init__(self, start: int) -> None:
        self._low, self._high = start & WORD, FIRST_CARRY

    @property
    def state(self) -> tuple[int, int]:
        """Its low and its high word. Set it to go on from a saved one."""
        return self._low, self._high

    @state.setter
    def state(self, words: tuple[int, int]) -> None:
        self._low, self._high = (word & WORD for word in words)

    def step(self) -> int:
        """Advance, and give the new low word."""
        value = self._low * MULTIPLIER + self._high
        self._low, self._high = value & WORD, value >> 32
        return self._low

    def roll(self, sides: int) -> int:
        """A number from 0 to `sides` - 1. With no sides it is 0, and the stream stays put."""
        return self.step() % sides if sides > 0 else 0

    def between(self, first: int, second: int) -> int:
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


def kill_starts(seed: int, number: int) -> tuple[int, int]:
    """The start values of the monster's stream and of the game's, for kill `number` (from 0) of a run.

    They are mixed because streams that start at consecutive values make correlated first rolls.
    """
    mixed = _mix((scramble(seed) + (number + 1) * GOLDEN) & _DOUBLE_WORD)
    return mixed & WORD, mixed >> 32
