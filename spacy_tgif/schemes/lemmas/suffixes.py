"""What the endings of known words suggest for a new one."""

from collections import Counter
from collections.abc import Hashable
from typing import Generic, TypeVar

_Answer = TypeVar("_Answer", bound=Hashable)

_LONGEST_SUFFIX = 5
_SMOOTHING = 2.0  # How many words' worth of weight the next shorter suffix has.


class SuffixModel(Generic[_Answer]):
    """Chances of answers, which the longer shared suffixes decide the more."""

    def __init__(self) -> None:
        self._counts: dict[str, Counter[_Answer]] = {}

    def add(self, word: str, answer: _Answer) -> None:
        for length in range(min(len(word), _LONGEST_SUFFIX) + 1):
            suffix = word[len(word) - length :]
            if suffix not in self._counts:
                self._counts[suffix] = Counter()
            self._counts[suffix][answer] += 1

    def support(self, answer: _Answer, suffix: str = "") -> int:
        """Return how many words with this suffix had this answer."""
        return self._counts[suffix][answer] if suffix in self._counts else 0

    def chance(self, word: str, answer: _Answer) -> float:
        chance = 0.0
        for length in range(min(len(word), _LONGEST_SUFFIX) + 1):
            counts = self._counts.get(word[len(word) - length :])
            if counts is None:
                break
            chance = (counts[answer] + _SMOOTHING * chance) / (counts.total() + _SMOOTHING)
        return chance
