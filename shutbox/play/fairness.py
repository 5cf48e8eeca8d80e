"""Pearson's chi-squared test, for asking whether the dice are fair."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

FACE_WAYS = (1,) * 6
TOTAL_WAYS = (1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1)  # for the totals 2 to 12
_LEAST_EXPECTED = 5  # with fewer in any column, the test cannot be trusted


@dataclass(frozen=True)
class Fit:
    seen: tuple[int, ...]
    expected: tuple[float, ...]
    needed: int  # how many more throws there must be before the test can be made
    chi_squared: float | None
    chance: float | None  # that fair dice would stray at least this far


def fit(seen: Sequence[int], ways: Sequence[int]) -> Fit:
    expected = tuple(sum(seen) * way / sum(ways) for way in ways)
    needed = max(0, _LEAST_EXPECTED * sum(ways) // min(ways) - sum(seen))
    if needed:
        return Fit(tuple(seen), expected, needed, None, None)
    chi_squared = sum((s - e) ** 2 / e for s, e in zip(seen, expected, strict=True))
    return Fit(tuple(seen), expected, 0, chi_squared, upper_tail(chi_squared, len(ways) - 1))


def upper_tail(chi_squared: float, freedom: int) -> float:
    """The closed form: each two degrees of freedom add one term."""
    half = chi_squared / 2
    start = freedom % 2 / 2
    tail = math.erfc(math.sqrt(half)) if start else 0.0
    powers = (start + step for step in range(freedom // 2))
    return tail + sum(half**power * math.exp(-half) / math.gamma(power + 1) for power in powers)
