"""Groups of sequences that can be padded together with little waste."""

from collections.abc import Iterator, Sequence

_SIMILAR_LENGTH = 0.85


def length_groups(lengths: Sequence[int], *, least: int, most: int) -> Iterator[list[int]]:
    """Indices, longest first. A padded group holds at most `most` items, or one sequence.

    Once it holds `least`, enough to use the processor well, it takes only similar lengths.
    """
    group: list[int] = []
    for index in sorted(range(len(lengths)), key=lambda index: -lengths[index]):
        longest = lengths[group[0]] if group else 0
        padded = longest * len(group)
        too_short = padded >= least and lengths[index] < _SIMILAR_LENGTH * longest
        if group and (too_short or padded + longest > most):
            yield group
            group = []
        group.append(index)
    if group:
        yield group
