"""The interval for a rate."""

from fractions import Fraction
from math import floor, isqrt


def wilson(hits: int, trials: int, scale: int, *, z: Fraction | int = 2) -> tuple[int, int]:
    """Wilson's interval in parts of `scale`, with both ends rounded outward. At z = 2 it is just over 95%.

    It is worked out with no floats, so it is the same on every machine and always holds the rate.
    """
    square = Fraction(z) ** 2
    centre = scale * (hits + square / 2)
    spread = Fraction(hits * (trials - hits), trials) + square / 4
    reach = isqrt(floor(square * scale**2 * spread)) + 1
    low = (centre - reach) // (trials + square)
    high = -(-(centre + reach) // (trials + square))
    return max(0, low), min(scale, high)
