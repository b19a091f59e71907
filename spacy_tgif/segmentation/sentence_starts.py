"""Sentence boundaries: from scores within a length limit, or as a guess before there are scores."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

_STOPS = frozenset({".", "!", "?", "...", "\u2026", "\u061f", "\u0964", "\u3002"})
_CLOSERS = frozenset("\"')\u00bb\u201c\u201d\u2019")
_OPENERS = frozenset('"(-\u00a1\u00ab\u00bf\u2013\u2014\u201c\u201e')
_LONGEST_INITIAL = 2  # So short a word before a stop may be an initial or an ordinal.


def sentence_starts(logits: NDArray[np.floating], max_words: int) -> list[int]:
    """The words that start a sentence: the first, and those with a positive logit.

    A longer sentence than `max_words` is cut at the likeliest word that brings its first
    part within the limit. A logit of -inf forbids a cut, if there is any other place.
    """
    if not len(logits):
        return []
    starts = [0]
    for end in [*(np.flatnonzero(logits[1:] > 0) + 1).tolist(), len(logits)]:
        while end - starts[-1] > max_words:
            latest = starts[-1] + max_words
            starts.append(latest - int(logits[latest : starts[-1] : -1].argmax()))
        starts.append(end)
    return starts[:-1]


def likely_starts(words: Sequence[str]) -> Iterator[int]:
    """Yield the words after a stop that probably ends a sentence."""
    for stop in (index for index, word in enumerate(words[:-1]) if word in _STOPS and index):
        start = stop + 1 + (words[stop + 1] in _CLOSERS)
        before, first = words[stop - 1], "".join(words[start : start + 1])[:1]
        is_opening = (first.isalpha() and not first.islower()) or first in _OPENERS
        if is_opening and (len(before) > _LONGEST_INITIAL or not before.isalnum()):
            yield start
