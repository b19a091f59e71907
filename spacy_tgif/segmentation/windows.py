"""Overlapping windows over a sequence that is too long to read at once."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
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


def sentence_windows(
    length: int, ends: Sequence[int], *, size: int, stride: int
) -> Iterator[Window]:
    """Windows that are cut at the ascending `ends`, and read a quarter of the overlap beyond them.

    A parser attaches words worse across two windows, so only too long a sentence is cut inside.
    """
    context, start = (size - stride) // 4, 0
    while start < length:
        first = max(start - context, 0)
        fitting = max(bisect(ends, first + size - context), bisect(ends, start) + 1)
        is_last = length <= first + size or fitting > len(ends)
        end = length if is_last else ends[fitting - 1]
        for own in windows(min(end + context, length) - first, size=size, stride=stride):
            begin, stop, keep_start, keep_end = (first + place for place in own)
            yield Window(begin, stop, max(keep_start, start), min(keep_end, end))
        start = end


def with_neighbours(indices: Iterable[int], reach: int, length: int) -> list[int]:
    """Ascending `indices` into `length` items, and all that lie within `reach` of one."""
    result: list[int] = []
    for index in indices:
        first = max(index - reach, result[-1] + 1 if result else 0)
        result += range(first, min(index + reach + 1, length))
    return result
