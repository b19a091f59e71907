"""Trees as lists: `heads[word]` is the word's head, and index 0 stands for the root."""

from collections.abc import Sequence


def find_cycle(heads: Sequence[int]) -> list[int]:
    """The words of one cycle, each followed by its head; empty if all lead to the root."""
    first_reached_from = [0] * len(heads)
    for start in range(1, len(heads)):
        word = start
        while word and not first_reached_from[word]:
            first_reached_from[word] = start
            word = heads[word]
        if word and first_reached_from[word] == start:
            cycle = [word]
            while heads[cycle[-1]] != word:
                cycle.append(heads[cycle[-1]])
            return cycle
    return []


def lineage(heads: Sequence[int], word: int) -> list[int]:
    """Return the word and the words above it."""
    words = []
    while word:
        words.append(word)
        word = heads[word]
    return words
