"""Overlapping windows over a sequence that is too long to read at once."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple


class Window(NamedTuple):
    """Read `start:end`; keep the results for `keep_start:keep_end`, where it is most central."""

    start: int
    end: int
    keep_start: int
    keep_end: int


def windows(length: int, *, size: int, stride: int) -> Iterator[Window]:
    """As few equal windows as cover `length` items, each of at most `size`.

    Neighbours overlap by at least `size - stride`.
    """
    overlap = size - stride
    steps = max(0, -(-(length - size) // stride))
    size = -(-(length + steps * overlap) // (steps + 1))
    starts = [step * (length - size) // max(steps, 1) for step in range(steps + 1)]
    cuts = [0, *((left + size + right) // 2 for left, right in pairwise(starts)), length]
    for start, (keep_start, keep_end) in zip(starts, pairwise(cuts), strict=True):
        yield Window(start, start + size, keep_start, keep_end)


def with_neighbours(indices: Iterable[int], reach: int, length: int) -> list[int]:
    """Ascending `indices` into `length` items, and all that lie within `reach` of one."""
    result: list[int] = []
    for index in indices:
        first = max(index - reach, result[-1] + 1 if result else 0)
        result += range(first, min(index + reach + 1, length))
    return result
