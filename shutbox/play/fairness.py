"""Pearson's chi-squared test says whether the dice look fair."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

FACE_WAYS = (1,) * 6
TOTAL_WAYS = (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)  # These are for the totals 2 to 12.
_LEAST_EXPECTED = 5  # With fewer in any column, the test cannot be trusted.


@dataclass(frozen=True)
class Fit:
    seen: tuple[int, ...]
    expected: tuple[float, ...]
    needed: int  # This many more throws are needed before the test can be made.
    chi_squared: float | None
    chance: float | None  # This is the chance that fair dice would stray at least as far.


def fit(seen: Sequence[int], ways: Sequence[int]) -> Fit:
    """Test the counts seen against the number of ways to throw each outcome."""
    expected = tuple(sum(seen) * way / sum(ways) for way in ways)
    needed = max(0, _LEAST_EXPECTED * sum(ways) // min(ways) - sum(seen))
    if needed:
        return Fit(tuple(seen), expected, needed, None, None)
    chi_squared = sum((s - e) ** 2 / e for s, e in zip(seen, expected, strict=True))
    return Fit(tuple(seen), expected, 0, chi_squared, upper_tail(chi_squared, len(ways) - 1))


def upper_tail(chi_squared: float, freedom: int) -> float:
    """Return the p-value, by the closed form that has a term for each two degrees of freedom."""
    half = chi_squared / 2
    start = freedom % 2 / 2
    tail = math.erfc(math.sqrt(half)) if start else 0.0
    powers = (start + step for step in range(freedom // 2))
    return tail + sum(half**power * math.exp(-half) / math.gamma(power + 1) for power in powers)
