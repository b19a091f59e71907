"""What the endings of known words suggest for a new one."""

import sys
from bisect import bisect_left, insort
from collections.abc import Hashable, Iterable, Sequence
from typing import Generic, TypeVar

_Answer = TypeVar("_Answer", bound=Hashable)

_LONGEST_SUFFIX = 5
_SMOOTHING = 2.0  # How many words' worth of weight the next shorter suffix has.
_LAST_CHARACTER = chr(sys.maxunicode)


class SuffixModel(Generic[_Answer]):
    """Chances of answers, which the longer shared suffixes decide the more.

    The words' endings are kept backwards and sorted, so that those with one suffix stand together.
    A table of counts for each suffix would take several times the memory.
    """

    def __init__(self) -> None:
        self._endings: list[str] = []
        self._by_answer: dict[_Answer, list[str]] = {}

    def add(self, word: str, answer: _Answer) -> None:
        ending = sys.intern(_backwards(word))
        insort(self._endings, ending)
        insort(self._by_answer.setdefault(answer, []), ending)

    def support(self, answer: _Answer, suffix: str = "") -> int:
        """Return how many words with this suffix had this answer."""
        own = self._by_answer.get(answer, ())
        return _count(own, _backwards(suffix)) if suffix else len(own)

    def chance(self, word: str, answer: _Answer) -> float:
        return self.chances(word, [answer])[0]

    def chances(self, word: str, answers: Iterable[_Answer]) -> list[float]:
        ending = _backwards(word)
        starts = (ending[:length] for length in range(len(ending) + 1))
        totals = [(each, total) for each in starts if (total := _count(self._endings, each))]
        chances = []
        for answer in answers:
            own = self._by_answer.get(answer, ())
            chance, count = 0.0, len(own)
            for start, total in totals if own else ():
                count = count and _count(own, start)
                chance = (count + _SMOOTHING * chance) / (total + _SMOOTHING)
            chances.append(chance)
        return chances


def _backwards(word: str) -> str:
    return word[: -_LONGEST_SUFFIX - 1 : -1]


def _count(endings: Sequence[str], start: str) -> int:
    return bisect_left(endings, start + _LAST_CHARACTER) - bisect_left(endings, start)
