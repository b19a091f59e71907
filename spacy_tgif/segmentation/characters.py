"""A paragraph as the tokenizer reads it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from spacy_tgif.lang.spelling import graphemes, plain
from spacy_tgif.segmentation.paragraphs import paragraph_spans

Chunk = re.Match[str]  # What lies between two runs of whitespace.

_CHUNK = re.compile(r"\S+")


@dataclass(frozen=True)
class Characters:
    """Plainly spelt grapheme clusters, with one " " standing for each run of whitespace.

    `clusters[i]` is the text between `offsets[i]` and `offsets[i + 1]`.
    """

    clusters: list[str]
    offsets: NDArray[np.int64]


def read_characters(text: str) -> list[Characters]:
    """The characters of each paragraph of `text` that has any."""
    return [characters_of(chunks) for chunks in read_chunks(text)]


def read_chunks(text: str) -> list[list[Chunk]]:
    """The chunks of each paragraph of `text` that has any."""
    paragraphs = (list(_CHUNK.finditer(text, *span)) for span in paragraph_spans(text))
    return [chunks for chunks in paragraphs if chunks]


def characters_of(chunks: Iterable[Chunk]) -> Characters:
    """The characters of some chunks. One " " stands for all that lies between two of them."""
    clusters: list[str] = []
    offsets: list[int] = []
    for chunk in chunks:
        text, (start, end) = chunk[0], chunk.span()
        if text.isascii():
            clusters += text
            offsets += range(start, end + 1)
        else:
            own = graphemes(text)
            clusters += map(plain, own)
            offsets += accumulate(map(len, own), initial=start)
        clusters.append(" ")
    return Characters(clusters[:-1], np.array(offsets))
