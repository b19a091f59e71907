"""The chunks that a treebank always cuts in one way, so that no network need read them.

A chunk is what lies between two spaces. Its shape has a symbol for each run of letters or digits
and for each other character: "(cats," has the shape "(a,".
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Any

import regex

from spacy_tgif.lang.spelling import folded, plain
from spacy_tgif.segmentation.addresses import has_address
from spacy_tgif.segmentation.characters import read_chunks
from spacy_tgif.segmentation.memo import Memo

NO_SHORTCUTS: dict[str, Any] = {"shapes": {}, "words": "", "exceptions": []}

_RUN = regex.compile(r"(\p{L}[\p{L}\p{M}]*)|(\d+)|(\p{Sc})|(\p{P})|(.)")
_LETTERS, _DIGITS, _CURRENCY, _PUNCTUATION = 1, 2, 3, 4
_LEAST_CHUNKS = 50  # Of a shape, before it is trusted.
_LEAST_AGREEMENT = 0.995
_LEAST_WORD_COUNT = 3
_LONGEST_CHUNK = 40

_Text = tuple[str, Collection[int]]  # With the offsets at which its tokens end.
_Cuts = tuple[int, ...]  # How many runs lie before the end of each token.


class ChunkShortcuts(Memo[str, tuple[int, ...]]):
    """The lengths of a chunk's tokens, or none if the network must decide."""

    def __init__(self, stored: dict[str, Any]) -> None:
        self.stored = stored
        self._words = set(stored["words"].split())
        self._exceptions = set(stored["exceptions"])

    def compute(self, key: str) -> tuple[int, ...]:
        shapes = self.stored["shapes"]
        if not shapes or key.lower() in self._exceptions:
            return ()
        shape, offsets = _shape(key, self._words)
        if shape not in shapes:
            return ()
        ends = [offsets[runs] for runs in shapes[shape]]
        return tuple(end - start for start, end in pairwise([0, *ends]))


def learn_shortcuts(texts: Sequence[_Text], abbreviations: Collection[str]) -> dict[str, Any]:
    """What `ChunkShortcuts` needs, as JSON."""
    chunks = Counter(_cut_chunks(texts))
    words = _plain_words(chunks, abbreviations)
    by_shape: dict[str, Counter[_Cuts]] = defaultdict(Counter)
    by_chunk: dict[tuple[str, str], Counter[_Cuts]] = defaultdict(Counter)
    for (chunk, ends), count in chunks.items():
        shape, offsets = _shape(chunk, words)
        fits = ends[-1:] == (len(chunk),) and ends[0] > 0 and set(ends) <= set(offsets)
        cuts = tuple(map(offsets.index, ends)) if fits else ()
        by_shape[shape][cuts] += count
        by_chunk[shape, chunk.lower()][cuts] += count
    shapes = {}
    for shape, options in sorted(by_shape.items()):
        [(cuts, count)] = options.most_common(1)
        is_regular = count >= max(_LEAST_CHUNKS, _LEAST_AGREEMENT * options.total())
        # Only the network's part of the tokenizer knows the abbreviations.
        if shape and cuts and is_regular and not (abbreviations and "a." in shape):
            shapes[shape] = cuts
    whole = {chunk for (shape, chunk), options in by_chunk.items() if shape == "a" and options[1,]}
    exceptions = {
        chunk
        for (shape, chunk), options in by_chunk.items()
        if shape in shapes
        and options.total() - options[shapes[shape]] >= max(2, options.total() / 20)
        # A real word stays whole, though it may be a slip for two: "setup", "everyday".
        and not (shape in ("a", "w.") and chunk.removesuffix(".") in whole)
    }
    return {"shapes": shapes, "words": " ".join(sorted(words)), "exceptions": sorted(exceptions)}


def _cut_chunks(texts: Sequence[_Text]) -> Iterator[tuple[str, tuple[int, ...]]]:
    """Each chunk, with where in it tokens end. An end at 0 says that it starts inside a token."""
    for text, ends in texts:
        for chunks in read_chunks(text):
            is_open = False
            for chunk in chunks:
                start, stop = chunk.span()
                own = [end - start for end in range(start + 1, stop + 1) if end in ends]
                yield chunk[0], (0, *own) if is_open else tuple(own)
                is_open = stop not in ends


def _plain_words(
    chunks: Counter[tuple[str, tuple[int, ...]]], abbreviations: Collection[str]
) -> set[str]:
    """The common words that are not abbreviations, so that a full stop after one is a token."""
    tokens: Counter[str] = Counter()
    for (chunk, ends), count in chunks.items():
        for start, end in pairwise([0, *ends]):
            tokens[folded(chunk[start:end])] += count
    return {
        word
        for word, count in tokens.items()
        if count >= _LEAST_WORD_COUNT and len(word) > 1 and word.isalpha()
        if f"{word}." not in tokens and f"{word}." not in abbreviations
    }


def _shape(chunk: str, words: Collection[str]) -> tuple[str, list[int]]:
    """The shape, in which "w." is one of `words` and a stop, and the offsets between its runs.

    A chunk that only the network should cut has the empty shape.
    """
    if chunk.isalpha():
        return "a", [0, len(chunk)]
    if len(chunk) > _LONGEST_CHUNK or has_address(chunk):
        return "", []
    shape = ""
    runs = list(_RUN.finditer(chunk))
    for run in runs:
        if run.lastindex == _LETTERS:
            shape += "w" if chunk.startswith(".", run.end()) and folded(run[0]) in words else "a"
        elif run.lastindex == _DIGITS:
            shape += "0"
        elif run.lastindex == _CURRENCY:
            shape += "$"
        elif run.lastindex == _PUNCTUATION:
            shape += plain(run[0])
        else:
            return "", []
    return shape, list(accumulate((len(run[0]) for run in runs), initial=0))
