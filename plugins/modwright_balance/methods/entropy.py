"""Shannon entropy in fixed point, so that every machine gets the same figure."""

from collections.abc import Iterable


def _log2(number: int) -> int:
    """With 32 bits after the point."""
    result = number.bit_length() - 1
    rest = (number << 62) >> result
    for _ in range(32):
        rest = rest * rest >> 62
        result <<= 1
        if rest >> 63:
            rest >>= 1
            result |= 1
    return result


def entropy(counts: Iterable[int]) -> int:
    """In millibits."""
    present = [count for count in counts if count > 0]
    if not present:
        return 0
    total, logs = sum(present), {count: _log2(count) for count in set(present)}
    whole = _log2(total)
    return (1000 * sum(count * (whole - logs[count]) for count in present) // total) >> 32
