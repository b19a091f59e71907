"""A treebank's lemmas, whose compounds may have a mark between their parts: "sähkö#auto"."""

from collections import Counter
from collections.abc import Collection

_MARKS = "#_"
_LEAST_MARKED = 0.05  # The share of lemmas that shows a mark to be the treebank's convention.
_SHORTEST_PART = 3
_SHORTEST_HEAD = 4  # A shorter lemma ends many words by chance.
_LONGEST_PART = 16


class Compounds:
    def __init__(self, pairs: Collection[tuple[str, str]]) -> None:
        """`pairs` has forms with their lemmas."""
        marks = Counter(m for form, lemma in pairs for m in _MARKS if m in lemma and m not in form)
        self._mark = next((m for m in _MARKS if marks[m] > _LEAST_MARKED * len(pairs)), "")
        lemmas = sorted({lemma for _, lemma in pairs})
        parts = [lemma.split(self._mark) if self._mark else [lemma] for lemma in lemmas]
        self._spellings = {own[-1]: own[-1] for own in parts}
        self._spellings |= {self.unmarked(lemma): lemma for lemma in lemmas}
        self._modifiers = {part for own in parts for part in own[:-1]}

    def __contains__(self, lemma: str) -> bool:
        return lemma in self._spellings

    def has_known_head(self, lemma: str) -> bool:
        return any(lemma[cut:] in self for cut in _cuts(lemma, _SHORTEST_HEAD))

    def unmarked(self, lemma: str) -> str:
        return lemma.replace(self._mark, "") or lemma

    def marked(self, lemma: str) -> str:
        """Return the lemma with the treebank's mark before a known last part, if it has one."""
        if lemma in self or not self._mark:
            return self._spellings.get(lemma, lemma)
        for cut in _cuts(lemma, _SHORTEST_PART):
            first, head = lemma[:cut], lemma[cut:]
            is_modifier = first in self._modifiers or first in self
            if head in self and (is_modifier or len(head) > _SHORTEST_HEAD):
                modifier = self._spellings.get(first, first.rstrip("-"))
                return modifier + self._mark + self._spellings[head]
        return lemma


def _cuts(lemma: str, shortest_head: int) -> range:
    return range(max(_SHORTEST_PART, len(lemma) - _LONGEST_PART), len(lemma) - shortest_head + 1)
