"""Sentence boundaries from scores, within a length limit."""

import numpy as np
from numpy.typing import NDArray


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
