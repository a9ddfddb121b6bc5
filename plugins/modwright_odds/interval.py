"""The interval for a rate."""

from math import isqrt


def wilson(hits: int, trials: int, scale: int) -> tuple[int, int]:
    """Wilson's interval at z = 2, or just over 95%, in parts of `scale` and with both ends rounded outward.

    It is worked out in whole numbers, so it is the same on every machine and always holds the rate.
    """
    centre = scale * (hits + 2)
    reach = isqrt(4 * scale**2 * (hits * (trials - hits) + trials) // trials) + 1
    low = (centre - reach) // (trials + 4)
    high = -(-(centre + reach) // (trials + 4))
    return max(0, low), min(scale, high)
