"""A Doc's sentence boundaries, in words."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.attrs import SENT_START
from spacy.tokens import Doc

from spacy_tgif.doc.words import Words
from spacy_tgif.errors import InputError

# Parsing is quadratic in a sentence's length. Real sentences stay well below this.
MAX_SENTENCE_WORDS = 500

STARTS, UNDECIDED, CONTINUES = 1, 0, -1


def token_boundaries(doc: Doc) -> NDArray[np.int64]:
    return doc.to_array(SENT_START).astype(np.int64)


def set_sentence_starts(doc: Doc, tokens: Sequence[int]) -> None:
    """These Tokens start sentences, and no others. Setting them one by one is quadratic."""
    boundaries: Any = np.full(len(doc), CONTINUES)
    boundaries[list(tokens)] = STARTS
    doc.from_array([SENT_START], boundaries.astype(np.uint64))


def word_boundaries(doc: Doc, words: Words) -> NDArray[np.int64]:
    """Return STARTS, UNDECIDED or CONTINUES for each word. Whitespace hands a start on."""
    by_token = token_boundaries(doc)
    if words.tokens == list(range(len(doc))):  # As in most Docs, each Token is one word.
        by_token[:1] = STARTS
        return by_token
    tokens = np.array(words.tokens, dtype=np.int64)
    boundaries = by_token[tokens]
    boundaries[1:][tokens[1:] == tokens[:-1]] = CONTINUES
    starts_so_far = (by_token == STARTS).cumsum()[tokens]
    boundaries[1:][starts_so_far[1:] > starts_so_far[:-1]] = STARTS
    boundaries[:1] = STARTS
    return boundaries


def sentence_ranges(doc: Doc, words: Words) -> list[range]:
    starts = (word_boundaries(doc, words) == STARTS).nonzero()[0].tolist()
    return [range(*bounds) for bounds in pairwise([*starts, len(words)])]


def given_sentences(doc: Doc, words: Words) -> list[range]:
    """Return the sentences, for a component that cannot decide them."""
    if len(words) > 1 and not doc.has_annotation("SENT_START"):
        raise InputError(
            "tgif_parser needs sentence boundaries; enable tgif_senter, or set is_sent_start"
        )
    refuse_long_sentences(doc, words, may_split=False)
    return sentence_ranges(doc, words)


def copy_boundaries(source: Doc, target: Doc) -> None:
    """`target` has the same text, with some Tokens split: no sentence starts inside those."""
    offsets = (token.idx for token in source)
    given = dict(zip(offsets, token_boundaries(source).tolist(), strict=True))
    boundaries: Any = np.array([given.get(token.idx, CONTINUES) for token in target])
    target.from_array([SENT_START], boundaries.astype(np.uint64))


def refuse_long_sentences(doc: Doc, words: Words, *, may_split: bool) -> None:
    """With `may_split`, only stretches in which the caller forbade every break count."""
    if len(words) <= MAX_SENTENCE_WORDS:
        return
    boundaries = word_boundaries(doc, words)
    starts = np.flatnonzero(boundaries != CONTINUES if may_split else boundaries == STARTS)
    lengths = np.diff(starts, append=len(words))
    if lengths.max() > MAX_SENTENCE_WORDS:
        raise InputError(
            f"the sentence at token {words.tokens[starts[lengths.argmax()]]} has {lengths.max()} "
            f"words, and the limit is {MAX_SENTENCE_WORDS}; split it, or leave is_sent_start "
            "as None for tgif_senter to decide"
        )
